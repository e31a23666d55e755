"""What a showdown, a hand, a game and a match score."""
