"""An arena's result, as a table and a verdict."""

from rich.cells import cell_len

from ginrummy_bots.arena import Tally
from ginrummy_bots.arena.tally import SIDES
from ginrummy_cli.text.layout.lines import BLANK, Line, row
from ginrummy_cli.text.phrases import shown_name
from ginrummy_rules import Rules
from ginrummy_rules.notation.counts import counted
from ginrummy_rules.play.decide import MOST_HANDS
from ginrummy_rules.presets import rules_title
from ginrummy_rules.scoring.showdown import End

_WON_BY: dict[End, str] = {
    "knock": "Hands won by knock",
    "gin": "Hands won by gin",
    "big_gin": "Hands won by big gin",
    "undercut": "Hands won by undercut",
}
_LABEL = 24


def arena_lines(
    tally: Tally, bots: tuple[str, str], rules: Rules, seed: int, asked: int
) -> list[Line]:
    names, (low, high) = [shown_name(bot) for bot in bots], tally.interval
    lines = [Line(f"{names[0]} against {names[1]}: {counted(tally.games, 'game')}, seed {seed}.")]
    lines.append(Line(f"Rules: {rules_title(rules)}.", indent="  "))
    lines += [BLANK, *_table(tally, names, rules), BLANK]
    dead, pushed = tally.ends["dead", None], tally.ends["push", None]
    lines.append(Line(f"{counted(tally.hands, 'hand')}: {dead:,} dead, {pushed:,} pushed."))
    if tally.undecided:
        reached = f"{counted(tally.undecided, 'game')} reached {MOST_HANDS:,} hands"
        lines.append(Line(f"{reached} with no winner; each counts as half."))
    for side, game, hand, reason in tally.faults:
        lines.append(Line(f"{names[side]} forfeited game {game} in hand {hand}. {reason}", "  "))
    if untold := tally.forfeits.total() - len(tally.faults):
        lines.append(Line(f"And {counted(untold, 'more forfeit')}."))
    if tally.may_stop_early:
        stopped = "It stopped once the result was clear. " * (tally.games < asked)
        lines.append(Line(f"{stopped}The interval allows for stopping early, so it is wider."))
    unclear = "" if tally.is_clear else " That does not tell them apart."
    wins = f"{names[0]} wins {tally.share:.1%} of games (95% interval {low:.1%} to {high:.1%})."
    return [*lines, Line(wins + unclear)]


def _table(tally: Tally, names: list[str], rules: Rules) -> list[Line]:
    timings = [tally.timing(side) for side in SIDES]
    rows = {
        "": names if max(map(cell_len, names)) <= 26 else ["First", "Second"],
        "Games won": [f"{tally.wins[side]:,}" for side in SIDES],
        "Games forfeited": [f"{tally.forfeits[side]:,}" for side in SIDES],
        "Points a hand": [f"{tally.points_a_hand(side):.2f}" for side in SIDES],
        **{
            label: [f"{tally.ends[end, side] / max(1, tally.hands):.1%}" for side in SIDES]
            for end, label in _WON_BY.items()
            if end != "big_gin" or rules.big_gin_bonus
        },
        "A decision, mean": [f"{each.mean:.2f} ms" if each else "-" for each in timings],
        "A decision, p99": [f"{each.p99:.2f} ms" if each else "-" for each in timings],
    }
    width = 2 + max(cell_len(cell) for cells in rows.values() for cell in cells)
    return [
        row(label.ljust(_LABEL) + "".join(" " * (width - cell_len(cell)) + cell for cell in cells))
        for label, cells in rows.items()
    ]
