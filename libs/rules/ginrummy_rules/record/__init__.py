"""Matches as `*.gin.toml` files. docs/records.md describes the format."""

from ginrummy_rules.record.fields import BadRecord
from ginrummy_rules.record.match import FORMAT, Record
from ginrummy_rules.record.reading import read_record
from ginrummy_rules.record.spreadsheet.reading import read_spreadsheet
from ginrummy_rules.record.writing import write_record

__all__ = ["FORMAT", "BadRecord", "Record", "read_record", "read_spreadsheet", "write_record"]
