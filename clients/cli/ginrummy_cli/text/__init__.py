"""Sentences and tables for people. Nothing here prints, wraps a line, or knows of a screen."""
