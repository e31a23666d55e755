"""A record taken apart into decisions and hands, and the review put together from them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from typing import Any, NamedTuple

from ginrummy_bots.process_pool import Progress, run_all
from ginrummy_bots.review.caveats import caveats_for
from ginrummy_bots.review.chances import Estimate, chances_in
from ginrummy_bots.review.judging import judge
from ginrummy_bots.review.luck import luck_in
from ginrummy_bots.review.replaying import ReplayedEvent, replay_by_hand
from ginrummy_rules.events import Dealt, HandEnded, Played
from ginrummy_rules.findings import Decision, HandReview, Review
from ginrummy_rules.record import Record
from ginrummy_rules.seats import SEATS, Seat

_Key = tuple[str, int, int]  # What is found, in which game, and for which hand or event.


class ReplayedHand(NamedTuple):
    game: int
    number: int
    replay: list[ReplayedEvent]
    judged: bool


def review_match(
    record: Record,
    *,
    seat: Seat | None = None,
    game: int | None = None,
    hand: int | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Review:
    """Reviews a match, or only one seat, game or hand of it, with the same findings for that part.

    It blocks while `jobs` processes work, one a core by default. `progress` is called on the
    caller's thread, and stops the review by raising.
    """
    if seat not in (None, *SEATS):
        raise ValueError(f"A seat is 1 or 2, not {seat!r}.")
    seats = (seat,) if seat else SEATS
    hands = [h for h in hands_of(record) if game in (None, h.game) and hand in (None, h.number)]
    tasks = {key: task for each in hands for key, task in _tasks(each, seats).items()}
    done = count(1)
    results = run_all(
        list(tasks.values()), jobs, lambda _: progress(next(done), len(tasks)) if progress else None
    )
    found = dict(zip(tasks, results, strict=True))
    unjudged = sum(not each.judged for each in hands)
    return Review(
        seats,
        tuple(_reviewed(each, found, record) for each in hands),
        caveats_for(record.rules, unjudged),
    )


def review_hand(hand: ReplayedHand, record: Record) -> HandReview:
    """One hand of `review_match`, in this process."""
    return _reviewed(hand, {key: task() for key, task in _tasks(hand, SEATS).items()}, record)


def _tasks(hand: ReplayedHand, seats: Sequence[Seat]) -> dict[_Key, Callable[[], Any]]:
    if not hand.judged:
        return {}
    tasks: dict[_Key, Callable[[], Any]] = {
        ("luck", hand.game, hand.number): partial(luck_in, hand.replay)
    }
    for replayed in hand.replay:
        # A verdict is made from the player's view and the move; nothing else is sent.
        if (choice := replayed.choice) and choice.view.seat in seats:
            tasks["move", hand.game, replayed.at] = partial(judge, *choice)
    return tasks


def hands_of(record: Record) -> Iterator[ReplayedHand]:
    for game, events in enumerate(record.games, 1):
        for number, replay in enumerate(replay_by_hand(events), 1):
            deal = replay[0].event
            is_open = isinstance(deal, Dealt) and all(deal.hands)
            yield ReplayedHand(game, number, replay, is_open)


def _reviewed(hand: ReplayedHand, found: dict[_Key, Any], record: Record) -> HandReview:
    game, number, replay, _ = hand
    estimates: list[Estimate]
    luck, estimates = found.get(("luck", game, number), (None, []))
    decisions = []
    for replayed in replay:
        if (verdict := found.get(("move", game, replayed.at))) and (choice := replayed.choice):
            (table, seat, _), view = choice.view, choice.view
            assert seat
            turn = 1 + sum(play == Played(seat, "discard", play.card) for play in table.history)
            upcard = None if table.is_discarding else table.pile[-1]
            place = (game, number, replayed.at, turn, seat)
            decisions.append(Decision(*place, view.cards, upcard, choice.move, *verdict))
    last = replay[-1].event
    points = last.score.points if isinstance(last, HandEnded) else None
    chances = chances_in(game, number, replay, estimates, record)
    return HandReview(game, number, points, luck, tuple(decisions), chances)
