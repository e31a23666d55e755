"""The coach: reviews, hints, lessons, puzzles and practice."""
