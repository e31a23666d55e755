"""Painting cards and the table on a grid of cells. Nothing here knows of a screen."""
