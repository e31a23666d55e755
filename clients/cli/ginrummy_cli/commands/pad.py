"""`ginrummy pad`: keeping the score of a match played with real cards."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from ginrummy_cli import flags
from ginrummy_cli.errors import WrongUsage
from ginrummy_cli.flag_groups import with_flag_groups
from ginrummy_cli.output import emit, say


@with_flag_groups
def pad(
    common: flags.Common,
    players: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME NAME]", help="The players. With none, the last pad goes on."),
    ] = None,
    file: Annotated[
        Path | None, typer.Option("--file", "-o", metavar="FILE", help="Where to keep its record.")
    ] = None,
    preset: flags.Preset = None,
    changes: flags.Changes = None,
) -> None:
    """Keep the score of a match played with real cards."""
    from ginrummy_cli.commands.reports import send
    from ginrummy_cli.json_output.sheet import sheet_json
    from ginrummy_cli.pad.pad_file import PadFile
    from ginrummy_cli.pad.prompt import PadPrompt
    from ginrummy_rules.seats import Pair
    from ginrummy_wire.names import name_key

    if players and (len(players) != 2 or len(set(map(name_key, players)) - {""}) != 2):
        raise WrongUsage('Name two different players, as in: ginrummy pad Ann "Bob Lee"')
    if not players and (preset or changes):
        raise WrongUsage("A pad keeps its rules; for a new one, name its two players.")
    rules = flags.chosen_rules(preset, changes)
    kept = PadFile.new(file, Pair(*players), rules) if players else PadFile.opened(file)
    prompt = PadPrompt(kept, quiet=common.as_json)
    prompt.run()
    path = str(kept.path) if kept.path.exists() else None
    if common.as_json:
        emit(sheet_json(kept.pad.sheet, None, kept.record.players) | {"file": path})
    elif path and not kept.pad.is_over:
        prompt.show_sheet()
        say(f"To go on: {shlex.join(['ginrummy', 'pad', '--file', path])}")
    elif path and not prompt.wants_sending:
        say(f"To offer it for a club's history: {shlex.join(['ginrummy', 'import', path])}")
    elif path:
        say(f"Its record is {path}")
    if prompt.wants_sending:
        send(kept.record, common.choice, common.as_json)
