"""Every way in which a call is refused: a status code, a stable reason, and a sentence."""

import logging
import traceback

from google.protobuf.any_pb2 import Any
from google.rpc import error_details_pb2, status_pb2
from grpc import StatusCode

from ginrummy_rules import IllegalMove, Malformed
from ginrummy_service.store.errors import (
    ArchiveNotGiven,
    ArchiveUnavailable,
    Corrupt,
    Damaged,
    Unavailable,
)
from ginrummy_service.store.keys import parts_of_name
from ginrummy_wire.replicas import ARCHIVE_UNAVAILABLE

log = logging.getLogger("ginrummy")

REASON_KEY = "ginrummy-reason"


class Refusal(Exception):
    """The message goes to the caller as it is, so it must hold nothing hidden."""

    def __init__(self, code: StatusCode, reason: str, message: str) -> None:
        super().__init__(message)
        self.code, self.reason, self.message = code, reason, message

    def info(self) -> error_details_pb2.ErrorInfo:
        return error_details_pb2.ErrorInfo(reason=self.reason, domain="ginrummy")

    def details(self) -> tuple[tuple[str, str | bytes], ...]:
        """The trailing metadata that carries the reason."""
        info = Any()
        info.Pack(self.info())
        status = status_pb2.Status(code=self.code.value[0], message=self.message, details=[info])
        # Twice, since most languages need another library to read the standard form.
        standard = "grpc-status-details-bin", status.SerializeToString()
        return standard, (REASON_KEY, self.reason)


def invalid(reason: str, message: str) -> Refusal:
    return Refusal(StatusCode.INVALID_ARGUMENT, reason, message)


def not_now(reason: str, message: str) -> Refusal:
    return Refusal(StatusCode.FAILED_PRECONDITION, reason, message)


def not_found(reason: str, message: str) -> Refusal:
    return Refusal(StatusCode.NOT_FOUND, reason, message)


def forbidden(reason: str, message: str) -> Refusal:
    return Refusal(StatusCode.PERMISSION_DENIED, reason, message)


def unauthenticated(reason: str, message: str) -> Refusal:
    return Refusal(StatusCode.UNAUTHENTICATED, reason, message)


def over_limit(reason: str, message: str) -> Refusal:
    return Refusal(StatusCode.RESOURCE_EXHAUSTED, reason, message)


def try_again(reason: str, message: str) -> Refusal:
    return Refusal(StatusCode.UNAVAILABLE, reason, message)


def members_only(api_level: int) -> Refusal:
    # A client of version 1.0.0 reads without its token, even once it has signed in.
    way_in = "sign in first" if api_level > 1 else "sign in first, with ginrummy 1.1 or later"
    return unauthenticated("MEMBERS_ONLY", f"This club is for its members only; {way_in}.")


def shutting_down() -> Refusal:
    return try_again("SHUTTING_DOWN", "This server is shutting down; connect again.")


def refusal_for(error: Exception) -> Refusal:
    """What the caller is told about any exception."""
    match error:
        case Refusal():
            return error
        case Malformed():
            return invalid(error.reason, error.message)
        case IllegalMove():
            return not_now(error.reason, error.message)
        case ArchiveUnavailable():
            if isinstance(error, ArchiveNotGiven):  # An archive logs its own failures.
                log.error("%s", error)
            return try_again(
                ARCHIVE_UNAVAILABLE,
                "The server cannot reach its archive of older games; try again later.",
            )
        case Unavailable():
            return try_again("STORE_UNAVAILABLE", "The server cannot use its store; try again.")
        case Corrupt():
            log.error("%s", error)
            message = "The store's file is damaged; `ginrummy admin backup` copies what is left."
            return Refusal(StatusCode.DATA_LOSS, "DAMAGED", message)
        case Damaged():
            log.error("%s", error)
            kind, name = parts_of_name(error.stream)
            message = f"The stored {kind} {name} cannot be read: entry {error.version} {error.why}."
            return Refusal(StatusCode.DATA_LOSS, "DAMAGED", message)
    log_unexpected(error)
    return Refusal(StatusCode.INTERNAL, "INTERNAL", "Something went wrong on the server.")


def log_unexpected(error: BaseException) -> None:
    # Where it happened, but never its text, which could quote a hidden card or a token.
    trace = "".join(traceback.format_tb(error.__traceback__))
    log.error("Unexpected %s.", type(error).__name__, extra={"trace": trace})
