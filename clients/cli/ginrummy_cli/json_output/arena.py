"""An arena's result."""

from typing import Any

from ginrummy_bots.arena import Tally, Timing
from ginrummy_bots.arena.tally import SIDES
from ginrummy_rules import Rules
from ginrummy_rules.presets import rules_title
from ginrummy_rules.scoring.showdown import End

_SCORING_ENDS: tuple[End, ...] = ("knock", "gin", "big_gin", "undercut")


def arena_json(tally: Tally, bots: tuple[str, str], rules: Rules, seed: int) -> dict[str, Any]:
    timings = [tally.timing(side) for side in SIDES]
    return {
        "games": tally.games,
        "wins": [tally.wins[side] for side in SIDES],
        "share": round(tally.share, 4),
        "interval": [round(bound, 4) for bound in tally.interval],
        "undecided": tally.undecided,
        "bots": list(bots),
        "rules": rules_title(rules),
        "seed": seed,
        "hands": tally.hands,
        "points_per_hand": [round(tally.points_a_hand(side), 2) for side in SIDES],
        "ends": {end: [tally.ends[end, side] for side in SIDES] for end in _SCORING_ENDS}
        | {"push": tally.ends["push", None], "dead": tally.ends["dead", None]},
        "forfeits": [tally.forfeits[side] for side in SIDES],
        "faults": [
            {"bot": side + 1, "game": game, "hand": hand, "reason": reason}
            for side, game, hand, reason in tally.faults
        ],
        "decision_ms": {
            name: [timing and round(timing[at], 4) for timing in timings]
            for at, name in enumerate(Timing._fields)
        },
    }
