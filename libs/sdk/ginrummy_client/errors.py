"""What can go wrong for a client. Each message is a sentence fit to show a player."""


class ClientError(Exception):
    pass


class Refused(ClientError):
    """The server said no. `reason` is stable, such as NAME_TAKEN."""

    reason: str

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason


class Unreachable(ClientError):
    """No replica answered in time. The request may or may not have been carried out."""


class BotFailed(ClientError):
    """A bot raised an exception, or chose a move that is not legal."""
