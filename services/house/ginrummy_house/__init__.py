"""The house bots: the opponents that every server offers."""
