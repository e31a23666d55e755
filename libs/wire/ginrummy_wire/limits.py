"""A limit that a client checks too, since gRPC would refuse a larger message without a sentence."""

LONGEST_REPORT = 60_000
REPORT_TOO_LONG = (
    f"A record to report is at most {LONGEST_REPORT:,} bytes; keep only each hand's points."
)
