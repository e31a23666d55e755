"""A pad, kept as a record that is written again after every hand."""

from dataclasses import replace
from datetime import datetime
from pathlib import Path

from ginrummy_cli.errors import Failure
from ginrummy_cli.saving import save
from ginrummy_client.home import home
from ginrummy_rules import Rules
from ginrummy_rules.events import Dealt
from ginrummy_rules.play.commands import EnterScore
from ginrummy_rules.record import Record, read_record, write_record
from ginrummy_rules.record.pad import Pad
from ginrummy_rules.seats import Pair


class PadFile:
    def __init__(self, path: Path, heading: Record, pad: Pad) -> None:
        self.path, self._heading, self.pad = path, heading, pad

    @staticmethod
    def new(path: Path | None, players: Pair[str], rules: Rules) -> "PadFile":
        now = datetime.now().astimezone()
        if path is None:
            _folder().mkdir(parents=True, exist_ok=True)
            path = _folder() / f"{now:%Y%m%d-%H%M%S-%f}.gin.toml"
        elif path.exists():
            raise Failure(f"{path} exists already; to go on with it, leave out the names.")
        heading = Record(players, rules, (), started=now.replace(microsecond=0))
        return PadFile(path, heading, Pad(rules))

    @staticmethod
    def opened(path: Path | None) -> "PadFile":
        """With no path, the latest pad."""
        path = path or max(_folder().glob("*.gin.toml"), default=None)
        if path is None:
            raise Failure("There is no pad to go on with; start one with: ginrummy pad NAME NAME")
        record = read_record(path)
        pad = Pad(record.rules)
        has_cards = any(isinstance(event, Dealt) for game in record.games for event in game)
        if has_cards or record.sheet.status in ("forfeited", "aborted"):
            raise Failure(f"{path} holds more than each hand's score, which a pad would lose.")
        for hand in (hand for game in record.sheet.games for hand in game.hands):
            pad.add(EnterScore(hand.points, hand.end, doubled=hand.boxes_doubled))
        return PadFile(path, record, pad)

    @property
    def record(self) -> Record:
        return replace(self._heading, games=self.pad.games)

    def save(self) -> None:
        save(write_record(self.record).encode(), self.path)


def _folder() -> Path:
    return home() / "pads"
