"""Prometheus metrics. No label ever holds a name, an id or a card."""

from prometheus_client import Counter, Gauge, Histogram

CALLS = Counter("ginrummy_calls", "Calls ended, by status code.", ["method", "code"])
CALL_SECONDS = Histogram("ginrummy_call_seconds", "Time to answer a unary call.", ["method"])
STREAMS = Gauge("ginrummy_streams", "Streams open now.", ["method"])
COMMANDS = Counter("ginrummy_commands", "Commands stored by the engine.")
TIMEOUTS = Counter("ginrummy_timeouts", "Games ended by the clock.")
MATCHES = Counter("ginrummy_matches", "Matches settled, by how they ended.", ["status"])
STORE_UP = Gauge("ginrummy_store_up", "1 while the store takes writes.")
HOUSE_MOVES = Counter("ginrummy_house_moves", "Moves made by the house bots of this process.")
SOCKETS = Gauge("ginrummy_gateway_sockets", "Open connections to the gateway.")
# With a label, it is absent on a server that has no archive, where a 0 would raise an alarm.
ARCHIVE_UP = Gauge("ginrummy_archive_up", "1 while the archive answers.", ["kind"])
ARCHIVE_SECONDS = Histogram("ginrummy_archive_seconds", "Calls to the archive.", ["operation"])
ARCHIVE_FAILURES = Counter("ginrummy_archive_failures", "Calls that failed.", ["operation"])
ARCHIVE_DAMAGE = Counter(
    "ginrummy_archive_damage", "Reads that found an object missing or damaged."
)
ARCHIVED = Counter("ginrummy_archived_streams", "Streams moved to the archive by this process.")
