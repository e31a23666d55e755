"""History, the leaderboard and profiles."""
