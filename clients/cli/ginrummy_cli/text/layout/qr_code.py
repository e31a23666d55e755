"""A link as a QR code, for a phone to read off the terminal."""

import io
import sys


def qr_lines(link: str) -> list[str]:
    """None where the terminal cannot draw it."""
    import segno

    if sys.stdout.encoding.lower() != "utf-8":
        return []
    drawn = io.StringIO()
    segno.make_qr(link).terminal(drawn, border=2, compact=True)
    return drawn.getvalue().splitlines()
