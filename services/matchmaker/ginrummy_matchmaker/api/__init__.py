"""MatchmakerService, and the messages that it answers with."""
