"""Keeping other people's text from acting on the terminal."""

# Joiners are part of ordinary spelling in Persian, Indic scripts and emoji.
_KEPT = "\u200c\u200d\u00a0\u3000"


def as_text(text: object) -> str:
    """Someone's words with control characters made visible, so that no escape takes effect."""
    return "".join(c if c.isprintable() or c in _KEPT else repr(c)[1:-1] for c in str(text))
