"""A count with its noun."""


def counted(count: int, noun: str) -> str:
    plural = f"{noun}es" if noun.endswith(("ch", "x")) else f"{noun}s"
    return f"{count:,} {noun if count == 1 else plural}"
