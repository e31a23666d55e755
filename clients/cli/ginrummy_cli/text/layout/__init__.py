"""Lines, columns and escapes, whatever the words are."""
