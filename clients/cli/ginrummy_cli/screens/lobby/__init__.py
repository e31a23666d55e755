"""The lobby, and its page for choosing the rules and the clock."""
