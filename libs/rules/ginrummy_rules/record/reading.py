"""Reading a record: the match, and each game's beginning and end."""

import re
from dataclasses import replace
from datetime import date, datetime, time
from os import PathLike
from pathlib import Path

from ginrummy_rules.errors import Malformed, quoted
from ginrummy_rules.events import DrewForDeal, Event, Joined, Revealed
from ginrummy_rules.moves import Resign
from ginrummy_rules.options import Rules, as_name, option_named
from ginrummy_rules.play.commands import Command, Halt, Play, Timeout
from ginrummy_rules.play.decide import create
from ginrummy_rules.play.game import result_of
from ginrummy_rules.play.shuffle import first_dealer
from ginrummy_rules.presets import DEFAULT_PRESET, preset
from ginrummy_rules.record import fields
from ginrummy_rules.record.document import bytes_at, parse_document
from ginrummy_rules.record.fields import Fields, at, fault, field
from ginrummy_rules.record.hands import GameBuilder, read_hand
from ginrummy_rules.record.match import FORMAT, FORMAT_VERSION, Record
from ginrummy_rules.scoring.ending import Cause, Ending
from ginrummy_rules.scoring.settlement import GameSheet, settle_game, settle_match
from ginrummy_rules.seats import SEATS, Pair, Seat, other

_CUT_SHORT: tuple[Cause, ...] = ("resigned", "timeout", "absent", "host")


def read_record(source: str | PathLike[str] | bytes) -> Record:
    """Reads a record, playing every move through the rules. Raises `BadRecord`.

    `source` is a file's path, its bytes, or its text, which a line break tells from a path.
    """
    if isinstance(source, str) and "\n" in source:
        source = source.encode(errors="replace")
    with at("The record" if isinstance(source, bytes) else str(source)):
        data = source if isinstance(source, bytes) else bytes_at(Path(source))
        match = fields.table(parse_document(data))
        if field(match, "format", _format) is None:
            raise fault(f'This is not a record: it lacks the line format = "{FORMAT}".')
        players = field(match, "players", fields.pair(fields.text)) or Pair("Seat 1", "Seat 2")
        rules = field(match, "rules", _rules) or preset()
        games = _games(field(match, "games", fields.tables("games")) or [], rules)
        started, ended = _moment(match.get("started")), _moment(match.get("ended"))
        match_id, bots = _label(match.get("id")), _bots(match.get("bots"))
        return Record(players, rules, games, match_id, started, ended, bots)


def _format(given: object) -> str:
    name = "".join(fields.text(given).lower().split())
    if name == FORMAT:
        return name
    version = re.fullmatch(r"ginrummy/(\d{1,9}(?:\.\d{1,9})?)", name)
    if version and float(version[1]) > FORMAT_VERSION:
        raise fault(f"{quoted(given)} is newer than {FORMAT}; upgrade ginrummy to read it.")
    raise fault(f"{quoted(given)} is not a record's format, which is {FORMAT}.")


def _rules(given: object) -> Rules:
    base = field(fields.table(given), "preset", fields.text)
    assert isinstance(given, dict)
    changes: dict[str, object] = {}
    for key, value in given.items():
        if as_name(key) == "preset":
            continue
        name = _option_name(key)
        if name in changes:
            raise fault(f"The option {name} is given twice.")
        changes[name] = value
    return preset(DEFAULT_PRESET if base is None else base, **changes)


def _option_name(key: str) -> str:
    try:
        return option_named(key).name
    except Malformed as error:
        raise fault(f"{error} If it is a new option, this needs a newer ginrummy.") from None


def _label(given: object) -> str | None:
    return given if isinstance(given, str) else None


def _bots(given: object) -> Pair[bool]:
    both = given if isinstance(given, list) and len(given) == 2 else [False, False]
    return Pair(*(each is True for each in both))


def _moment(given: object) -> datetime | None:
    """A time, if it is one. Anything else is somebody's note, and is ignored like unknown keys."""
    if isinstance(given, date):
        return given if isinstance(given, datetime) else datetime.combine(given, time())
    return None


def _games(games: list[object], rules: Rules) -> tuple[tuple[Event, ...], ...]:
    read: list[tuple[Event, ...]] = []
    # The games so far as one line, so that settling after each does not add them all up again.
    earlier = GameSheet((), None)
    objection = None
    for number, given in enumerate(games, 1):
        with at(f"game {number}"):
            if objection:
                raise fault(objection)
            builder = _game(fields.table(given), number, rules)
        read.append(tuple(builder.events))
        last = settle_game(rules, result_of(builder.game.table))
        sheet = settle_match(rules, [earlier, last])
        earlier = earlier._replace(totals=sheet.carried)
        if last.ending is None:
            objection = f"Game {number} has not ended, so no game can follow it."
        elif sheet.status != "unfinished":
            single = sheet.status == "finished" and not rules.match_target
            hint = " For several games, set match_target under [rules]." if single else ""
            objection = f"The match ended with game {number}.{hint}"
    return tuple(read)


def _game(game: Fields, number: int, rules: Rules) -> GameBuilder:
    commitment = field(game, "commitment", fields.hexadecimal) or b""
    secret = field(game, "secret", fields.hexadecimal) or b""
    contributions = field(game, "contributions", fields.pair(fields.hexadecimal)) or Pair(b"", b"")
    cut_short = field(game, "cut_short", fields.one_of(_CUT_SHORT))
    forfeiter = field(game, "forfeited_by", fields.seat)
    ending = Ending(cut_short or "resigned", forfeiter) if cut_short or forfeiter else None

    # The cards are the record's, not the secret's: comparing the two is `verify_game`'s job.
    created = create(_label(game.get("id")) or "", rules, number=number)
    builder = GameBuilder(created)
    joined = field(game, "seats_joined", _seats)
    for seat in _usual_joins(ending) if joined is None else joined:
        builder.add([Joined(seat, contributions.of(seat))])
    if drew := field(game, "draw_for_deal", _draw_for_deal):
        builder.add([drew])
    for place, hand in enumerate(field(game, "hands", fields.tables("games.hands")) or [], 1):
        with at(f"hand {place}"):
            read_hand(builder, fields.table(hand))
    if ending:
        with at("cut_short" if cut_short else "forfeited_by"):
            _cut_short(builder, ending)

    builder.events[0] = replace(created, commitment=commitment, secret=secret)
    if secret and builder.game.is_over:
        builder.add([Revealed(secret, builder.game.seed.contributions)])
    return builder


def _seats(given: object) -> list[Seat]:
    return list(dict.fromkeys(map(fields.seat, fields.listed(given))))


def _usual_joins(ending: Ending | None) -> list[Seat]:
    if ending and ending.cause == "absent":
        return [other(ending.seat)] if ending.seat else []
    return list(SEATS)


def _draw_for_deal(given: object) -> DrewForDeal | None:
    parts = given if isinstance(given, list) else [given]
    cards = [card for part in parts for card in fields.cards(part)]
    if not cards:
        return None
    if len(cards) % 2 or not all(card.rank for card in cards):
        raise fault("Each draw is two cards, seat 1's and then seat 2's, and neither is a joker.")
    draws = tuple(map(Pair, cards[::2], cards[1::2]))
    equal = [first.rank == second.rank for first, second in draws]
    if equal[-1] or not all(equal[:-1]):
        raise fault("The players draw again exactly when their ranks are equal.")
    return DrewForDeal(draws, first_dealer(draws))


def _cut_short(builder: GameBuilder, ending: Ending) -> None:
    cause, seat = ending
    if builder.game.table.setting.ending == ending:
        return
    command: Command = Timeout()
    if cause == "resigned":
        command = Play(seat or 1, Resign())
    elif cause == "host":
        command = Halt(seat)
    builder.do(command)
    found = builder.game.table.setting.ending
    if found and found != ending:
        result = f"a forfeit by seat {found.seat}" if found.seat else "an abort"
        raise fault(f"At this point the rules make that {result} ({found.cause}).")
