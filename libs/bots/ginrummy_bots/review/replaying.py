"""A game's events, each with the position that it came in."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ginrummy_rules import BigGin, Knock, Move, View, legal_moves
from ginrummy_rules.events import Created, Dealt, Event, HandEnded, Knocked, Played
from ginrummy_rules.play.game import Game, evolve, play_from_event
from ginrummy_rules.play.shuffle import Seed


class Chosen(NamedTuple):
    view: View
    move: Move  # Without melds.


class ReplayedEvent(NamedTuple):
    at: int  # In the game's events.
    event: Event
    after: Game
    choice: Chosen | None  # Where the event is a move, and another was legal.


def replay_by_hand(events: Sequence[Event]) -> list[list[ReplayedEvent]]:
    created = events[0]
    assert isinstance(created, Created)
    hands: list[list[ReplayedEvent]] = []
    game = Game.opened(created)._replace(seed=Seed(created.game_id, b""))
    for at, event in enumerate(events):
        choice, game = _choice(game, event), evolve(game, event)
        if isinstance(event, Dealt | Played | Knocked | HandEnded):
            if not hands or isinstance(hands[-1][-1].event, HandEnded):
                hands.append([])
            hands[-1].append(ReplayedEvent(at, event, game, choice))
    return hands


def _choice(game: Game, event: Event) -> Chosen | None:
    if not isinstance(event, Played | Knocked):
        return None
    view, move = game.view(event.seat), play_from_event(event).move
    if view.phase == "first_draw":
        return None
    if view.phase in ("last_discard", "last_knock") and len(legal_moves(view)) < 2:
        return None
    return Chosen(view, replace(move, melds=None) if isinstance(move, Knock | BigGin) else move)
