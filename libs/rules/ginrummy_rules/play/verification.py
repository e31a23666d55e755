"""Checking a finished game against the secret that its server revealed."""

from collections.abc import Sequence
from typing import NamedTuple

from ginrummy_rules.cards import spell
from ginrummy_rules.errors import RulesError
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
from ginrummy_rules.moves import Join, Resign, Show
from ginrummy_rules.play.commands import Command, Halt, Play, Timeout
from ginrummy_rules.play.dealing import dealt_from
from ginrummy_rules.play.decide import create, decide
from ginrummy_rules.play.game import Game, evolve, play_from_event
from ginrummy_rules.play.legality import defence_for
from ginrummy_rules.play.shuffle import Seed, commitment_to
from ginrummy_rules.seats import SEATS, Pair


class Verification(NamedTuple):
    """`hands` were found to be fair. With no hands and no fault, there was nothing to check."""

    hands: int
    fault: str | None = None  # A sentence that says what differs.


def verify_game(
    events: Sequence[Event],
    commitment: bytes | None = None,
    contributions: Pair[bytes | None] = Pair(None, None),  # noqa: B008
    deals_only: bool = False,
) -> Verification:
    """Deals and plays a game again from its secret, and compares that with its open events.

    `commitment` and `contributions` are what the caller saw or gave when the game began, or None.
    Without them, this shows only that the game agrees with the commitment that it carries.
    With `deals_only`, the play is not checked, so events may be missing from it.
    """
    created = events[0] if events else None
    if not isinstance(created, Created):
        return Verification(0, "The game's events do not start at its beginning.")
    revealed = next((event for event in events if isinstance(event, Revealed)), None)
    if commitment is not None and commitment != created.commitment:
        return Verification(0, "The commitment is not the one that was shown when the game began.")
    if revealed is None:
        if created.commitment and any(isinstance(event, GameEnded) for event in events):
            return Verification(
                0, "The game has a commitment and is over, but its secret is missing."
            )
        if not (created.secret and created.commitment):
            return Verification(0)
        # A record that stops in the middle of a game can still carry its secret.
        revealed = Revealed(created.secret, _given(events))
    if not created.commitment:
        return Verification(0, "The game has a secret, but no commitment to check it against.")
    if commitment_to(revealed.secret) != created.commitment:
        return Verification(0, "The revealed secret does not match the commitment.")
    joined = [event.seat for event in events if isinstance(event, Joined)]
    for seat in SEATS:
        if seat in joined and contributions.of(seat) not in (None, revealed.contributions.of(seat)):
            return Verification(0, f"Seat {seat}'s contribution is not the one that it gave.")
    compare = _compare_deals if deals_only else _compare_replay
    return compare(created, events[1:], revealed)


def _given(events: Sequence[Event]) -> Pair[bytes]:
    given = {event.seat: event.contribution for event in events if isinstance(event, Joined)}
    return Pair(given.get(1, b""), given.get(2, b""))


def _compare_deals(created: Created, events: Sequence[Event], revealed: Revealed) -> Verification:
    seed, rules = Seed(created.game_id, revealed.secret, revealed.contributions), created.rules
    deals = [event for event in events if isinstance(event, Dealt)]
    for number, found in enumerate(deals, 1):
        due = dealt_from(seed, number, found.dealer, rules)
        if difference := _deal_difference(due, found):
            return Verification(number - 1, f"Hand {number}: {difference}.")
    return Verification(len(deals))


def _compare_replay(created: Created, events: Sequence[Event], revealed: Revealed) -> Verification:
    game = Game.opened(create(created.game_id, created.rules, revealed.secret, created.number))
    due: list[Event] = []
    hands = 0
    for event in events:
        place = f"Hand {len(game.table.score.hands) + 1}" if hands else "Before the first hand"
        try:
            due = due or decide(game, _command_from_event(event, revealed))
            expected = due.pop(0) if due else None
            if isinstance(expected, DrewForDeal) and isinstance(event, Dealt):
                # A record may leave out the draw; who deals is still checked.
                game, expected = evolve(game, expected), due.pop(0)
            difference = _difference(game, expected, event)
        except RulesError as error:
            return Verification(hands, f"{place}: the play breaks the rules. {error}")
        if difference:
            place = f"Hand {hands + 1}" if isinstance(event, Dealt) else place
            return Verification(hands, f"{place}: {difference}.")
        assert expected
        game = evolve(game, expected)
        hands += isinstance(event, Dealt)
    return Verification(hands)


def _command_from_event(event: Event, revealed: Revealed) -> Command:
    match event:
        case Played() | Knocked() | Defended():
            return play_from_event(event)
        case Joined(seat):
            return Play(seat, Join(revealed.contributions.of(seat)))
        case GameEnded(("resigned", seat)):
            return Play(seat or 1, Resign())
        case GameEnded(("host", seat)):
            return Halt(seat)
        case GameEnded(("timeout" | "absent", _)):
            return Timeout()
        case _:
            raise RulesError("BAD_EVENT", "No move leads to what happens next.")


def _difference(game: Game, expected: Event | None, found: Event) -> str | None:
    match expected, found:
        case _ if expected == found:
            return None
        case Dealt() as dealt, Dealt():
            return _deal_difference(dealt, found)
        case DrewForDeal(draws), DrewForDeal():
            cards = ", ".join(map(spell, draws))
            return f"the draw for deal is not the one that the secret gives ({cards})"
        case Played(seat, "draw", card), Played():
            return f"seat {seat} drew {found.card}, but the secret gives {card}"
        case Joined(seat), Joined(_, contribution):
            # A seat's contribution may be left out here, since the end of the game reveals it.
            return f"seat {seat}'s contribution is not the one revealed" if contribution else None
        case Defended(seat, best), Defended(defender, defence) if seat == defender:
            # Any defence as good as the best will do, so that a later solver accepts old games.
            laid_off = tuple(card for card, _ in defence.layoffs)
            checked = defence_for(game.view(seat), Show(defence.melds, laid_off))
            fair = checked.deadwood == defence.deadwood == best.deadwood
            return None if fair else f"seat {seat}'s deadwood should be {best.deadwood}"
        case HandEnded(score), HandEnded() if score != found.score:
            boxes = ", with its extra boxes doubled" * score.boxes_doubled
            return f"the rules score it {list(score.points)} ({score.end}){boxes}"
        case _:
            return "what happened is not what the rules give"


def _deal_difference(due: Dealt, found: Dealt) -> str | None:
    for seat in SEATS:
        cards, fair = sorted(found.hands.of(seat)), sorted(due.hands.of(seat))
        if cards != fair:
            return f"seat {seat} was dealt {spell(cards)}, but the secret gives {spell(fair)}"
    if found.upcard != due.upcard:
        return f"the upcard was {found.upcard}, but the secret gives {due.upcard}"
    for place, (card, fair_card) in enumerate(zip(found.stock, due.stock, strict=False), 1):
        if card != fair_card:
            return f"card {place} of the stock was {card}, but the secret gives {fair_card}"
    if found.dealer != due.dealer:
        return f"seat {found.dealer} dealt, but it was seat {due.dealer}'s deal"
    terms = (found.stock_count, found.knock_limit, found.multiplier)
    if terms != (due.stock_count, due.knock_limit, due.multiplier):
        return "the stock's size, the knock limit or the doubling is not what the rules give"
    return None
