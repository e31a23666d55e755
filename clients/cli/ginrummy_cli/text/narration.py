"""Each event in a sentence or two. It tells what the event holds, so project it first."""

from typing import assert_never

from ginrummy_cli.text.phrases import SeatNames, ending_sentence, wrapped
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


def narrate(event: Event, table_after: Table, names: Pair[str], you: Seat | None) -> list[str]:
    """The lines for one event. A defence has none: the showdown is told when the hand ends."""
    seat_names = SeatNames(names, you)
    match event:
        case Played():
            return [_play(event, seat_names)]
        case Created():
            return [f"Game {event.number}, to {event.rules.game_target} points."]
        case DrewForDeal():
            return [
                line
                for first, second in event.draws
                for line in wrapped(
                    f"For the deal: {seat_names.does(1, 'draw')} {first}, "
                    f"{seat_names.does(2, 'draw')} {second}."
                )
            ]
        case Dealt():
            return _deal(event, table_after, seat_names)
        case Knocked():
            return _knock(event, table_after, seat_names)
        case HandEnded():
            return _hand_end(table_after, seat_names)
        case GameEnded():
            return wrapped(ending_sentence(event.ending, seat_names))
        case Joined() | Defended() | Revealed():
            return []
        case _:
            assert_never(event)


def score_lines(table: Table, names: Pair[str], you: Seat | None) -> list[str]:
    """The hand points so far, a line for each column."""
    seat_names, columns = SeatNames(names, you), table.score.columns
    if len(columns) == 1:
        return wrapped(f"Score: {seat_names.each(columns[0].points)}.")
    return [
        line
        for number, column in enumerate(columns, 1)
        for line in wrapped(
            f"Column {number}: {seat_names.each(column.points)}"
            f"{' (closed)' if column.closed_by(table.rules) else ''}."
        )
    ]


def _play(play: Played, seat_names: SeatNames) -> str:
    does = seat_names.does(play.seat, play.action)
    if play.card:
        return f"{does} {play.card}."
    return f"{does} from the stock." if play.action == "draw" else f"{does}."


def _deal(deal: Dealt, table: Table, seat_names: SeatNames) -> list[str]:
    sentences = [f"Hand {table.hand.number}.", f"{seat_names.does(deal.dealer, 'deal')}."]
    if deal.upcard:
        sentences.append(f"The upcard is {deal.upcard}.")
    limit = deal.knock_limit
    sentences.append(f"The knock limit is {limit}." if limit else "Only gin ends this hand.")
    if deal.multiplier > 1:
        sentences.append("Spades: this hand scores double.")
    lines = wrapped(" ".join(sentences))
    for seat in SEATS:
        if cards := deal.hands.of(seat):
            lines += wrapped(
                f"{seat_names.does(seat, 'hold')} {spell(sorted(cards))}.", indent="  "
            )
    return lines


def _knock(knock: Knocked, table: Table, seat_names: SeatNames) -> list[str]:
    seat, (melds, loose, deadwood) = knock.seat, knock.shown
    if knock.discard is None:
        sentence = f"{seat_names.does(seat, 'declare')} big gin."
    elif deadwood:
        sentence = f"{seat_names.does(seat, 'knock')} with {deadwood} deadwood, discarding {knock.discard}."
    else:
        sentence = f"{seat_names.does(seat, 'go')} gin, discarding {knock.discard}."
    # A defender who plays their own defence needs the melds now.
    shown = arrangement_lines(melds, loose, table.rules) if table.rules.defence == "manual" else []
    return wrapped(sentence) + shown


def _hand_end(table: Table, seat_names: SeatNames) -> list[str]:
    showdown = table.setting.showdown
    assert showdown
    lines = showdown_lines(showdown, table.rules, *seat_names)
    if table.hand.number < showdown.hand_number:
        # Only the points were kept, so no deal has announced this hand.
        lines = wrapped(f"Hand {showdown.hand_number}. {' '.join(lines)}")
    return lines + score_lines(table, *seat_names)
