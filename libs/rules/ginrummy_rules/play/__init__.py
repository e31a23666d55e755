"""A game with all its cards: `decide` turns a command into events, and `evolve` applies them."""
