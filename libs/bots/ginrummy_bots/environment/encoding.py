"""Views as arrays, and moves as numbers. Trained agents depend on every place in both."""

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ginrummy_bots.learned.arrays import ONE_JOKER
from ginrummy_bots.learned.observations import KNOWN, LAST, PASSED, THROWN, Shown
from ginrummy_rules import BigGin, Discard, Draw, Knock, Move, Pass, Show, Take, View, choices
from ginrummy_rules.cards import JOKER, NATURALS, held_of
from ginrummy_rules.solver.arrange import least_deadwood
from ginrummy_rules.table import Phase

Observation = dict[str, NDArray[np.float32] | NDArray[np.int8]]

_CARDS = (*NATURALS, JOKER)
MOVES: tuple[Move, ...] = (
    *map(Discard, _CARDS),
    *map(Knock, _CARDS),
    *(Draw(), Take(), Pass(), BigGin(), Show()),
)
_BITS = {move: 1 << action for action, move in enumerate(MOVES)}
_PHASES: tuple[Phase, ...] = (
    "offer",
    "first_draw",
    "draw",
    "discard",
    "last_discard",
    "last_knock",
    "defence",
)
_PHASE_BITS = {phase: 1 << at for at, phase in enumerate(_PHASES)}
# An observation starts as the bits of one integer: ten planes of cards, the phase, and two flags.
# Four numbers follow, and the mask comes from the same integer.
_PLANE = len(_CARDS) + 1  # As in a holding, two jokers are a bit of their own.
_FLAGS = 10 * _PLANE + len(_PHASES) + 2
_SIZE = _FLAGS + 4
_BYTES = (_SIZE + len(MOVES) + 7) // 8


def observation_space() -> spaces.Dict:
    return spaces.Dict(
        observation=spaces.Box(0, 1, (_SIZE,), np.float32),
        action_mask=spaces.Box(0, 1, (len(MOVES),), np.int8),
    )


def observe(view: View) -> Observation:
    """A seat's view as the environment gives it, so that a trained agent can play as a bot."""
    return encoded(view, Shown(view.table))


def encoded(view: View, shown: Shown) -> Observation:
    """`shown` has followed the view's hand."""
    table, seat, (held, _) = view
    if not seat:
        raise ValueError("A spectator's view has no observation.")
    info, own, theirs = table.setting, shown.by_side[seat - 1], shown.by_side[2 - seat]
    drawn, hand = view.drawn, info.hand
    top = 1 << table.pile[-1] if table.pile and not drawn else 0
    # A knock's discard is not among the hand's plays.
    pile = held_of(table.pile) if table.phase in ("defence", "over") else shown.pile
    planes = (
        *(held, pile, top, 1 << drawn if drawn else 0),
        *(theirs[KNOWN], theirs[THROWN], theirs[PASSED], theirs[LAST], own[KNOWN], own[THROWN]),
    )
    bits = (hand.multiplier > 1) << 1 | (hand.dealer == seat)
    bits = bits << len(_PHASES) | _PHASE_BITS.get(table.phase, 0)
    for cards in reversed(planes):
        bits = bits << _PLANE | cards >> 1
    bits |= _legal(view) << _SIZE
    both = np.unpackbits(
        np.frombuffer(bits.to_bytes(_BYTES, "little"), np.uint8), bitorder="little"
    )
    seen, mask = both[:_SIZE].astype(np.float32), both[_SIZE : _SIZE + len(MOVES)].view(np.int8)
    mine = their_points = 0
    for points, _ in info.score.columns:
        mine, their_points = mine + points[seat - 1], their_points + points[2 - seat]
    target = info.rules.game_target * info.rules.columns
    stock, limit = table.stock_count / 40, hand.knock_limit / 10
    seen[_FLAGS:] = stock, limit, min(1, mine / target), min(1, their_points / target)
    return {"observation": seen, "action_mask": mask}


def _legal(view: View) -> int:
    """A bit for each legal action."""
    table, seat, (held, _) = view
    if table.phase == "discard" and table.turn == seat and held < ONE_JOKER:
        # Far from a knock, as most hands are, no discard needs solving.
        rules = table.rules
        if least_deadwood(held, rules) - max(10, rules.ace_value) > table.hand.knock_limit:
            return (held & ~(1 << (table.just_taken or 0))) >> 1
    return sum([_BITS[choice.move] for choice in choices(view)])
