"""`ginrummy arena`: two bots measured against each other."""

from typing import Annotated

import typer

from ginrummy_cli import flags
from ginrummy_cli.errors import as_wrong_usage
from ginrummy_cli.output import emit, say, warn
from ginrummy_wire.bot_levels import LEVELS, bot_caveat

MOST_GAMES = 1_000_000

_BOT = f"{', '.join(LEVELS)}, or a function of your own as module:name."
Games = Annotated[
    int, typer.Option(min=1, max=MOST_GAMES, metavar="N", help="How many games to play.")
]
Seed = Annotated[int, typer.Option(metavar="S", help="The same seed gives the same games.")]


def arena(
    first: Annotated[str, typer.Argument(metavar="BOT", help=_BOT)],
    second: Annotated[str, typer.Argument(metavar="BOT", help="Its opponent.")],
    games: Games = 1000,
    seed: Seed = 1,
    preset: flags.Preset = None,
    changes: flags.Changes = None,
    jobs: flags.Jobs = None,
    plain: flags.Plain = False,
    as_json: flags.Json = False,
) -> None:
    """Measure two bots. Each deal is played twice, with the seats swapped."""
    from ginrummy_bots.arena import run_arena
    from ginrummy_cli.json_output.arena import arena_json
    from ginrummy_cli.progress import progress_bar
    from ginrummy_cli.text.arena import arena_lines

    rules, bots = flags.chosen_rules(preset, changes), (first, second)
    with as_wrong_usage(), progress_bar("Playing", games, hidden=plain) as progress:
        tally = run_arena(bots, rules, games, seed, jobs=jobs, progress=progress)
    if as_json:
        emit(arena_json(tally, bots, rules, seed))
        if caveat := bot_caveat(bots, rules):
            warn(caveat)
    else:
        say(*arena_lines(tally, bots, rules, seed))
