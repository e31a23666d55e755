"""Players: their accounts, names, presence and standings."""
