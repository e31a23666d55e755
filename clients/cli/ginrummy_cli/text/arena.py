"""An arena's result, for people and for scripts."""

from typing import Any

from rich.cells import cell_len

from ginrummy_bots.arena import Tally, Timing
from ginrummy_cli.text.phrases import counted, shown_name, wrapped
from ginrummy_rules import Rules
from ginrummy_rules.play.decide import MOST_HANDS
from ginrummy_rules.presets import rules_title
from ginrummy_rules.scoring.showdown import End

_SIDES = (0, 1)
_WON_BY: dict[End, str] = {
    "knock": "Hands won by knock",
    "gin": "Hands won by gin",
    "big_gin": "Hands won by big gin",
    "undercut": "Hands won by undercut",
}
_LABEL = 24


def arena_lines(tally: Tally, bots: tuple[str, str], rules: Rules, seed: int) -> list[str]:
    names, (low, high) = [shown_name(bot) for bot in bots], tally.interval
    lines = wrapped(f"{names[0]} against {names[1]}: {counted(tally.games, 'game')}, seed {seed}.")
    lines += wrapped(f"Rules: {rules_title(rules)}.", indent="  ")
    lines += ["", *_table(tally, names, rules), ""]
    lines += wrapped(
        f"{counted(tally.hands, 'hand')}: {tally.ends['dead', None]:,} dead, "
        f"{tally.ends['push', None]:,} pushed."
    )
    if tally.undecided:
        lines += wrapped(
            f"{counted(tally.undecided, 'game')} reached {MOST_HANDS:,} hands with no winner; "
            "each counts as half."
        )
    for side, game, hand, reason in tally.faults:
        lines += wrapped(f"{names[side]} forfeited game {game} in hand {hand}. {reason}", "  ")
    if untold := tally.forfeits.total() - len(tally.faults):
        lines.append(f"And {counted(untold, 'more forfeit')}.")
    unclear = " That does not tell them apart." if low <= 0.5 <= high else ""
    return lines + wrapped(
        f"{names[0]} wins {tally.share:.1%} of games (95% interval {low:.1%} to {high:.1%})."
        + unclear
    )


def arena_json(tally: Tally, bots: tuple[str, str], rules: Rules, seed: int) -> dict[str, Any]:
    timings = [tally.timing(side) for side in _SIDES]
    return {
        "games": tally.games,
        "wins": [tally.wins[side] for side in _SIDES],
        "share": round(tally.share, 4),
        "interval": [round(bound, 4) for bound in tally.interval],
        "undecided": tally.undecided,
        "bots": list(bots),
        "rules": rules_title(rules),
        "seed": seed,
        "hands": tally.hands,
        "points_per_hand": [round(tally.points_a_hand(side), 2) for side in _SIDES],
        "ends": {end: [tally.ends[end, side] for side in _SIDES] for end in _WON_BY}
        | {"push": tally.ends["push", None], "dead": tally.ends["dead", None]},
        "forfeits": [tally.forfeits[side] for side in _SIDES],
        "faults": [
            {"bot": side + 1, "game": game, "hand": hand, "reason": reason}
            for side, game, hand, reason in tally.faults
        ],
        "decision_ms": {
            name: [timing and round(timing[at], 4) for timing in timings]
            for at, name in enumerate(Timing._fields)
        },
    }


def _table(tally: Tally, names: list[str], rules: Rules) -> list[str]:
    timings = [tally.timing(side) for side in _SIDES]
    rows = {
        "": names if max(map(cell_len, names)) <= 26 else ["First", "Second"],
        "Games won": [f"{tally.wins[side]:,}" for side in _SIDES],
        "Games forfeited": [f"{tally.forfeits[side]:,}" for side in _SIDES],
        "Points a hand": [f"{tally.points_a_hand(side):.2f}" for side in _SIDES],
        **{
            label: [f"{tally.ends[end, side] / max(1, tally.hands):.1%}" for side in _SIDES]
            for end, label in _WON_BY.items()
            if end != "big_gin" or rules.big_gin_bonus
        },
        "A decision, mean": [f"{each.mean:.2f} ms" if each else "-" for each in timings],
        "A decision, p99": [f"{each.p99:.2f} ms" if each else "-" for each in timings],
    }
    width = 2 + max(cell_len(cell) for cells in rows.values() for cell in cells)
    return [
        label.ljust(_LABEL) + "".join(" " * (width - cell_len(cell)) + cell for cell in cells)
        for label, cells in rows.items()
    ]
