"""`ginrummy learn`, `puzzle`, `practice` and `progress`."""

from dataclasses import asdict
from typing import Annotated

import typer

from ginrummy_cli import flags
from ginrummy_cli.flag_groups import with_flag_groups
from ginrummy_cli.output import emit, say

_PATIENCE_SECONDS = 30


@with_flag_groups
def learn(
    common: flags.Common,
    lesson: Annotated[
        str, typer.Argument(metavar="[LESSON]", help="Default: your first hand.")
    ] = flags.FIRST_LESSON,
    only_list: Annotated[bool, typer.Option("--list", help="List the lessons.")] = False,
) -> None:
    """Learn to play, from a guided first hand."""
    from ginrummy_cli.intents import Intent
    from ginrummy_cli.launch import launch
    from ginrummy_cli.running import run
    from ginrummy_cli.session import opened
    from ginrummy_cli.text.coach import lesson_lines

    async def list_lessons() -> None:
        async with opened(common.choice) as session:
            lessons = await session.client.coach.lessons()
        if common.as_json:
            for each in lessons:
                emit(asdict(each))
        else:
            say(*lesson_lines(lessons))

    if only_list:
        run(list_lessons())
    else:
        launch(Intent("exercise", lesson), common)


@with_flag_groups
def puzzle(
    common: flags.Common,
    number: Annotated[
        int | None, typer.Argument(metavar="[NUMBER]", help="Default: today's puzzle.")
    ] = None,
) -> None:
    """Solve the puzzle of the day. It is the same for everyone."""
    from ginrummy_cli.intents import Intent
    from ginrummy_cli.launch import launch

    intent = Intent("exercise", f"puzzle-{'today' if number is None else number}")
    launch(intent, common)


@with_flag_groups
def practice(common: flags.Common) -> None:
    """Try your own mistakes again. Those that you miss come back sooner."""
    from ginrummy_cli.intents import Intent
    from ginrummy_cli.launch import launch

    launch(Intent("practice"), common)


@with_flag_groups
def progress(common: flags.Common) -> None:
    """See your level, and your commonest mistakes."""
    from ginrummy_cli.intents import require_player
    from ginrummy_cli.json_output.coach import progress_json
    from ginrummy_cli.progress import progress_bar
    from ginrummy_cli.running import run
    from ginrummy_cli.session import opened
    from ginrummy_cli.text.coach import progress_lines

    async def show() -> None:
        async with opened(common.choice, patience=_PATIENCE_SECONDS) as session:
            await require_player(session)
            with progress_bar("Reviewing your matches", hidden=common.plain) as working:
                found = await session.client.coach.progress(on_progress=working)
        if common.as_json:
            emit(progress_json(found))
        else:
            say(*progress_lines(found))

    run(show())
