"""The coach: lessons, puzzles, practice and progress."""
