"""Reading a record: the match, and each game's beginning and end."""

import re
from collections.abc import Callable
from dataclasses import replace

from ginrummy_rules.errors import Malformed, quoted
from ginrummy_rules.events import DrewForDeal, Event, Joined, Revealed
from ginrummy_rules.moves import Resign
from ginrummy_rules.options import OPTIONS, Option, Rules, as_name, option_named
from ginrummy_rules.play.commands import Command, Halt, Play, Timeout
from ginrummy_rules.play.decide import create
from ginrummy_rules.play.game import result_of
from ginrummy_rules.play.shuffle import first_dealer
from ginrummy_rules.presets import DEFAULT_PRESET, preset
from ginrummy_rules.record import fields
from ginrummy_rules.record.document import Document, parse_document
from ginrummy_rules.record.fields import Fields, at, fault, field
from ginrummy_rules.record.hands import GameBuilder, read_hand
from ginrummy_rules.record.match import FORMAT, FORMAT_VERSION, Record
from ginrummy_rules.record.spreadsheet.cells import is_spreadsheet
from ginrummy_rules.record.stray_keys import check_keys
from ginrummy_rules.record.text import Source, opened
from ginrummy_rules.scoring.ending import Cause, Ending
from ginrummy_rules.scoring.settlement import match_winner, settle_game
from ginrummy_rules.seats import SEATS, Pair, Seat, added, other

_CUT_SHORT: tuple[Cause, ...] = ("resigned", "timeout", "absent", "host")


def read_record(source: Source) -> Record:
    """Reads a record, playing every move through the rules. Raises `BadRecord`.

    `source` is a file's path, its bytes, or its text, which a line break tells from a path.
    """
    with opened(source) as text:
        return record_in(text)


def record_in(text: str, change_rules: Callable[[Rules], Rules] = lambda rules: rules) -> Record:
    if is_spreadsheet(text):
        raise fault(
            "This is not a record. If it is a spreadsheet's scores, `ginrummy replay` and "
            "`ginrummy import` read it."
        )
    document = parse_document(text)
    match = fields.table(document.tables)
    has_format = field(match, "format", _format)
    check_keys(document)
    if not has_format:
        raise fault(f'This is not a record: it lacks the line format = "{FORMAT}".')
    keys = {as_name(key): key for key in document.tables}
    players = field(match, "players", fields.pair(fields.text)) or Pair("Seat 1", "Seat 2")
    rules = change_rules(_rules(document, keys["rules"]) if "rules" in keys else preset())
    games = _games(field(match, "games", fields.tables("games")) or [], rules)
    moments = []
    for name in ("started", "ended"):
        with document.at_key((keys.get(name, name),)):
            moments.append(field(match, name, fields.moment))
    match_id, bots = _label(match.get("id")), _bots(match.get("bots"))
    return Record(players, rules, games, match_id, moments[0], moments[1], bots)


def _format(given: object) -> str:
    name = "".join(fields.text(given).lower().split())
    if name == FORMAT:
        return name
    version = re.fullmatch(r"ginrummy/(\d{1,9}(?:\.\d{1,9})?)", name)
    if version and float(version[1]) > FORMAT_VERSION:
        raise fault(f"{quoted(given)} is newer than {FORMAT}; upgrade ginrummy to read it.")
    raise fault(f"{quoted(given)} is not a record's format, which is {FORMAT}.")


def _rules(document: Document, heading: str) -> Rules:
    with at(heading):
        fields.table(document.tables[heading])
    base, changes = DEFAULT_PRESET, {}
    for key, given in document.tables[heading].items():
        with document.at_key((heading, key)), at("rules"):
            if as_name(key) == "preset":
                preset(base := fields.text(given))
            else:
                option = _option(key)
                option.check(option.read(given))
                changes[option.name] = given
    with at("rules"):
        return preset(base, **changes)


def _option(key: str) -> Option:
    try:
        return option_named(key)
    except Malformed as error:
        raise fault(
            f"{error} A note goes above [rules], and a new option needs a newer ginrummy."
        ) from None


def _label(given: object) -> str | None:
    return given if isinstance(given, str) else None


def _bots(given: object) -> Pair[bool]:
    both = given if isinstance(given, list) and len(given) == 2 else [False, False]
    return Pair(*(each is True for each in both))


def _games(games: list[object], rules: Rules) -> tuple[tuple[Event, ...], ...]:
    read: list[tuple[Event, ...]] = []
    carried, objection = Pair(0, 0), None
    for number, given in enumerate(games, 1):
        with at(f"game {number}"):
            if objection:
                raise fault(objection)
            builder = _game(fields.table(given), number, rules)
        read.append(tuple(builder.events))
        last = settle_game(rules, result_of(builder.game.table))
        carried = added([carried, last.totals or Pair(0, 0)])
        if last.ending is None:
            objection = f"Game {number} has not ended, so no game can follow it."
        elif last.winner is None or match_winner(rules, last, number, carried):
            objection = f"The match ended with game {number}."
            if last.ending.cause == "target" and not rules.match_target:
                objection += _how_to_add_up(len(games))
    return tuple(read)


def _how_to_add_up(games: int) -> str:
    if games not in OPTIONS["match_games"].allowed:
        return " For so many games, set match_target under [rules]."
    return f" To add up the {games} games, put match_games = {games} under [rules]."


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
