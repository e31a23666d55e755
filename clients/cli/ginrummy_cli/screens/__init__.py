"""The full-screen client. A screen draws a view, and sends moves that the server listed."""
