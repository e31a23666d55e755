"""Each event in a sentence or two. It tells what the event holds, so project it first."""

from typing import assert_never

from ginrummy_cli.text.layout.lines import Line
from ginrummy_cli.text.phrases import SeatNames, ending_sentence
from ginrummy_cli.text.showdown import arrangement_lines, showdown_lines
from ginrummy_rules.cards import spell
from ginrummy_rules.events import (
    Created,
    Dealt,
    Defended,
    DrewForDeal,
    Event,
    GameEnded,
    HandEnded,
    Joined,
    Knocked,
    Played,
    Revealed,
)
from ginrummy_rules.seats import SEATS, Pair, Seat
from ginrummy_rules.table import Table


def narrate(event: Event, table_after: Table, names: Pair[str], you: Seat | None) -> list[Line]:
    """The lines for one event. A defence has none: the showdown is told when the hand ends."""
    players = SeatNames(names, you)
    match event:
        case Played():
            return [Line(_play(event, players))]
        case Created():
            return [Line(f"Game {event.number}, to {event.rules.game_target} points.")]
        case DrewForDeal():
            one, two = (players.does(seat, "draw") for seat in SEATS)
            return [Line(f"For the deal: {one} {a}, {two} {b}.") for a, b in event.draws]
        case Dealt():
            return _deal(event, table_after, players)
        case Knocked():
            return _knock(event, table_after, players)
        case HandEnded():
            return _hand_end(table_after, players)
        case GameEnded():
            return [Line(ending_sentence(event.ending, players))]
        case Joined() | Defended() | Revealed():
            return []
        case _:
            assert_never(event)


def score_lines(table: Table, names: Pair[str], you: Seat | None) -> list[Line]:
    """The hand points so far, a line for each column."""
    players, columns = SeatNames(names, you), table.score.columns
    if len(columns) == 1:
        return [Line(f"Score: {players.each(columns[0].points)}.")]
    lines = []
    for number, column in enumerate(columns, 1):
        closed = " (closed)" if column.closed_by(table.rules) else ""
        lines.append(Line(f"Column {number}: {players.each(column.points)}{closed}."))
    return lines


def _play(play: Played, players: SeatNames) -> str:
    does = players.does(play.seat, play.action)
    if play.card:
        return f"{does} {play.card}."
    return f"{does} from the stock." if play.action == "draw" else f"{does}."


def _deal(deal: Dealt, table: Table, players: SeatNames) -> list[Line]:
    sentences = [f"Hand {table.hand.number}.", f"{players.does(deal.dealer, 'deal')}."]
    if deal.upcard:
        sentences.append(f"The upcard is {deal.upcard}.")
    if table.is_discarding and table.turn:
        sentences.append(f"{players.does(table.turn, 'start')}, with an extra card.")
    limit = deal.knock_limit
    sentences.append(f"The knock limit is {limit}." if limit else "Only gin ends this hand.")
    if deal.multiplier > 1:
        sentences.append("Spades: this hand scores double.")
    lines = [Line(" ".join(sentences))]
    for seat in SEATS:
        if cards := deal.hands.of(seat):
            lines += [Line(f"{players.does(seat, 'hold')} {spell(sorted(cards))}.", indent="  ")]
    return lines


def _knock(knock: Knocked, table: Table, players: SeatNames) -> list[Line]:
    seat, (melds, loose, deadwood) = knock.seat, knock.shown
    if knock.discard is None:
        sentence = f"{players.does(seat, 'declare')} big gin."
    elif deadwood:
        sentence = (
            f"{players.does(seat, 'knock')} with {deadwood} deadwood, discarding {knock.discard}."
        )
    else:
        sentence = f"{players.does(seat, 'go')} gin, discarding {knock.discard}."
    # A defender who plays their own defence needs the melds now.
    shown = arrangement_lines(melds, loose, table.rules) if table.rules.defence == "manual" else []
    return [Line(sentence), *shown]


def _hand_end(table: Table, players: SeatNames) -> list[Line]:
    showdown = table.setting.showdown
    assert showdown
    lines = showdown_lines(showdown, table.rules, *players)
    if table.hand.number < showdown.hand_number:
        # Only the points were kept, so no deal has announced this hand.
        lines = [Line(f"Hand {showdown.hand_number}. {lines[0].text}")]
    return lines + score_lines(table, *players)
