"""What anyone in the room can see: the fold of a game's events as a spectator gets them."""

from typing import Literal, NamedTuple, assert_never

from ginrummy_rules.cards import Card, Cards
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
from ginrummy_rules.options import Rules
from ginrummy_rules.scoring.ending import Ending
from ginrummy_rules.scoring.score import HandScore, Score
from ginrummy_rules.seats import Pair, Seat, other

Phase = Literal[
    "joining",  # Waiting for both seats.
    "dealing",  # Between hands. Only a game dealt by hand rests here.
    "offer",  # Take the first upcard, or pass.
    "first_draw",  # Draw from the stock; there is no discard to take.
    "draw",  # Draw or take.
    "discard",  # Discard or knock.
    "last_discard",  # Take the last discard in order to knock, or pass.
    "last_knock",  # The last discard was taken, so knock.
    "defence",  # Show melds and lay off.
    "over",
]

DEAD_STOCK = 2
_FIRST_PHASES: dict[str, Phase] = {"offer": "offer", "stock": "first_draw", "eleven": "discard"}


class Showdown(NamedTuple):
    """How a hand ended. The parts fill in as they are shown; a dead hand has only its score."""

    hand_number: int
    multiplier: int = 1
    knock: Knocked | None = None
    defence: Defended | None = None
    score: HandScore | None = None


class Hand(NamedTuple):
    """What is fixed for one deal."""

    number: int = 0
    dealer: Seat | None = None
    first_upcard: Card | None = None
    knock_limit: int = 0
    multiplier: int = 1


class GameInfo(NamedTuple):
    """All of a game that an ordinary play leaves unchanged."""

    game_id: str
    number: int
    rules: Rules
    commitment: bytes
    score: Score
    joined: Pair[bool] = Pair(False, False)
    draw_for_deal: tuple[Pair[Card], ...] = ()
    hand: Hand = Hand()
    next_dealer: Seat | None = None
    showdown: Showdown | None = None  # The latest; it stays while the next hand is played.
    ending: Ending | None = None
    revealed: Revealed | None = None


class Table(NamedTuple):
    setting: GameInfo
    phase: Phase = "joining"
    turn: Seat | None = None
    stock_count: int = 0
    pile: Cards = ()  # The discards, top last.
    history: tuple[Played, ...] = ()  # This hand's plays.

    @staticmethod
    def opened(event: Created) -> "Table":
        score = Score.of(event.rules)
        return Table(GameInfo(event.game_id, event.number, event.rules, event.commitment, score))

    @property
    def rules(self) -> Rules:
        return self.setting.rules

    @property
    def hand(self) -> Hand:
        return self.setting.hand

    @property
    def score(self) -> Score:
        return self.setting.score

    @property
    def is_discarding(self) -> bool:
        """Whether the player to move holds an extra card."""
        return self.phase in ("discard", "last_knock")

    @property
    def just_taken(self) -> Card | None:
        """The card taken from the pile this turn, which may not go straight back."""
        history = self.history
        return history[-1].card if history and history[-1].action == "take" else None

    def taken_by(self, seat: Seat) -> Cards:
        """The cards that a seat took from the pile and is known to hold still."""
        known: list[Card] = []
        for player, action, card in self.history:
            if player == seat and action == "take" and card:
                known.append(card)
            elif player == seat and action == "discard" and card in known:
                known.remove(card)
        return tuple(known)


def advance(table: Table, event: Event) -> Table:
    """The table after an event, which must be projected for a spectator."""
    if isinstance(event, Played):
        return _after_play(table, event)
    info = table.setting
    match event:
        case Created():
            return Table.opened(event)
        case Joined():
            joined = info.joined.put(event.seat, True)
            return Table(info._replace(joined=joined), "dealing" if all(joined) else "joining")
        case DrewForDeal():
            info = info._replace(draw_for_deal=event.draws, next_dealer=event.dealer)
            return table._replace(setting=info)
        case Dealt():
            return _after_deal(info, event)
        case Knocked():
            showdown = Showdown(info.hand.number, info.hand.multiplier, event)
            return table._replace(
                setting=info._replace(showdown=showdown),
                phase="defence",
                turn=other(event.seat),
                pile=(*table.pile, event.discard) if event.discard else table.pile,
            )
        case Defended():
            shown = info.showdown and info.showdown._replace(defence=event)
            return table._replace(setting=info._replace(showdown=shown))
        case HandEnded():
            return table._replace(setting=_after_hand(info, event), phase="dealing", turn=None)
        case GameEnded():
            info = info._replace(ending=event.ending)
            return table._replace(setting=info, phase="over", turn=None)
        case Revealed():
            return table._replace(setting=info._replace(revealed=event))
        case _:
            assert_never(event)


def _after_deal(info: GameInfo, event: Dealt) -> Table:
    number = len(info.score.hands) + 1
    hand = Hand(number, event.dealer, event.upcard, event.knock_limit, event.multiplier)
    return Table(
        info._replace(hand=hand, next_dealer=None),
        _FIRST_PHASES[info.rules.first_draw],
        other(event.dealer),
        event.stock_count,
        (event.upcard,) if event.upcard else (),
    )


def _after_play(table: Table, play: Played) -> Table:
    info, phase, _, stock_count, pile, history = table
    seat, action, card = play
    history += (play,)
    if action == "draw":
        return Table(info, "discard", seat, stock_count - 1, pile, history)
    if action == "take":
        phase = "last_knock" if phase == "last_discard" else "discard"
        return Table(info, phase, seat, stock_count, pile[:-1], history)
    if action == "discard" and card:
        phase = "last_discard" if stock_count <= DEAD_STOCK else "draw"
        return Table(info, phase, other(seat), stock_count, (*pile, card), history)
    phase = "first_draw" if seat == info.hand.dealer else "offer"
    return Table(info, phase, other(seat), stock_count, pile, history)


def _after_hand(info: GameInfo, event: HandEnded) -> GameInfo:
    number = len(info.score.hands) + 1
    showdown = info.showdown
    if showdown is None or showdown.hand_number != number:
        showdown = Showdown(number)
    return info._replace(
        score=info.score.adding(event.score),
        showdown=showdown._replace(score=event.score),
        next_dealer=event.next_dealer,
    )
