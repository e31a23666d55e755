"""`ginrummy arena`: two bots measured against each other."""

from typing import Annotated

import typer

from ginrummy_cli import flags
from ginrummy_cli.errors import Failure, WrongUsage, as_wrong_usage
from ginrummy_cli.output import emit, say
from ginrummy_wire.bot_levels import LEVELS

MOST_GAMES = 1_000_000

_BOT = f"{', '.join(LEVELS)}, or a function of your own as module:name."
Games = Annotated[
    int, typer.Option(min=1, max=MOST_GAMES, metavar="N", help="How many games to play.")
]
Seed = Annotated[int, typer.Option(metavar="S", help="The same seed gives the same games.")]
Save = Annotated[
    str | None, typer.Option(metavar="FOLDER", help="Write each game there, as a record.")
]
OnlyLosses = Annotated[
    bool, typer.Option("--only-losses", help="Save only the games that the first bot loses.")
]
TimeLimit = Annotated[
    float | None,
    typer.Option(metavar="SECONDS", help="A decision that takes longer forfeits the game."),
]
StopEarly = Annotated[
    bool, typer.Option("--stop-early", help="Stop as soon as it is clear which bot is stronger.")
]


def arena(
    first: Annotated[str, typer.Argument(metavar="BOT", help=_BOT)],
    second: Annotated[str, typer.Argument(metavar="BOT", help="Its opponent.")],
    games: Games = 1000,
    seed: Seed = 1,
    preset: flags.Preset = None,
    changes: flags.Changes = None,
    save: Save = None,
    only_losses: OnlyLosses = False,
    time_limit: TimeLimit = None,
    stop_early: StopEarly = False,
    jobs: flags.Jobs = None,
    plain: flags.Plain = False,
    as_json: flags.Json = False,
) -> None:
    """Measure two bots. Each deal is played twice, with the seats swapped."""
    from ginrummy_bots.arena import CannotSave, run_arena
    from ginrummy_cli.json_output.arena import arena_json
    from ginrummy_cli.progress import progress_bar
    from ginrummy_cli.text.arena import arena_lines
    from ginrummy_cli.text.layout.lines import Line
    from ginrummy_rules.notation.counts import counted

    rules, bots = flags.chosen_rules(preset, changes), (first, second)
    if save is not None and (not save or save.startswith("--")):
        raise WrongUsage("--save needs the name of a folder.")
    stuck = "was stuck past the time limit, at the place shown above, or " * bool(time_limit)
    lost = f"A bot {stuck}crashed, was killed, or ran out of memory."
    if only_losses and not save:
        raise WrongUsage("--only-losses needs --save FOLDER.")
    try:
        with as_wrong_usage(), progress_bar("Playing", games, plain, lost) as progress:
            tally = run_arena(
                bots,
                rules,
                games,
                seed,
                jobs=jobs,
                progress=progress,
                time_limit=time_limit,
                stop_early=stop_early,
                save=save,
                only_losses=only_losses,
            )
    except CannotSave as error:
        raise Failure(str(error)) from None
    saved = (tally.wins[1] if only_losses else tally.games) if save else 0
    if as_json:
        emit(
            arena_json(tally, bots, rules, seed)
            | {"stopped_early": tally.games < games, "saved": saved}
        )
    else:
        say(*arena_lines(tally, bots, rules, seed, games))
        if save:
            say(Line(f"Saved {counted(saved, 'game')} in {save}."))
