"""The house bots' names, which the API, the services, the bots and the clients all use."""

# Weakest first, each with a sentence for someone who is choosing an opponent.
ABOUT_LEVELS = {
    "easy": "Makes a beginner's mistakes. A good first opponent.",
    "medium": "Plays a sound game.",
    "hard": "Learned by playing itself. It also gives the hints and the reviews.",
}
LEVELS: tuple[str, ...] = tuple(ABOUT_LEVELS)
USUAL_LEVEL = LEVELS[1]
STRONGEST_LEVEL = LEVELS[-1]
