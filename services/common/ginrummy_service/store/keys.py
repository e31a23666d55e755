"""The names of streams and indexes."""


def notes_index(name: str, tag: str = "{notes}") -> str:
    """An index of what the servers note for themselves, and mend as they go.

    Stores keep these apart, where `admin check` of version 1.0.0 cannot take them for mistakes.
    """
    return f"{tag}notes:{name}"


def parts_of_name(stream: str) -> tuple[str, str]:
    """A stream's kind and its id."""
    kind, _, stream_id = stream.partition("}")[2].partition(":")
    return kind, stream_id


def holds_notes(index: str) -> bool:
    return index.partition("}")[2].startswith("notes:")
