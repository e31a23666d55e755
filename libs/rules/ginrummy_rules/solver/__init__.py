"""Finding the melds that leave the least deadwood."""
