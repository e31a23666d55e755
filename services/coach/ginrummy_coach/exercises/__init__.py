"""Positions to play through: lessons, puzzles, and mistakes to try again."""
