"""The store's times, which are milliseconds, as the API's."""

from google.protobuf.timestamp_pb2 import Timestamp

DAY_MS = 24 * 3600 * 1000


def write_time(ms: int) -> Timestamp:
    return Timestamp(seconds=ms // 1000, nanos=ms % 1000 * 1_000_000)
