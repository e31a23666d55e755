"""A match in plain lines of text. Nothing here prints, or knows of a server or a screen."""
