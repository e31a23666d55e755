"""`ginrummy learn`, `puzzle`, `practice` and `progress`."""

from dataclasses import asdict
from typing import Annotated

import typer

from ginrummy_cli import flags
from ginrummy_cli.output import emit, say

_PATIENCE_SECONDS = 30


def learn(
    context: typer.Context,
    lesson: Annotated[
        str, typer.Argument(metavar="[LESSON]", help="Default: your first hand.")
    ] = flags.FIRST_LESSON,
    only_list: Annotated[bool, typer.Option("--list", help="List the lessons.")] = False,
    server: flags.Server = None,
    name: flags.Name = None,
    ca: flags.Authority = None,
    plain: flags.Plain = False,
    as_json: flags.Json = False,
) -> None:
    """Learn to play, from a guided first hand."""
    from ginrummy_cli.intents import Intent
    from ginrummy_cli.launch import launch
    from ginrummy_cli.session import opened, run
    from ginrummy_cli.text.coach import lesson_lines

    choice = flags.ServerChoice(context.obj, server, name, ca)

    async def list_lessons() -> None:
        async with opened(choice) as session:
            lessons = await session.client.coach.lessons()
        if as_json:
            for each in lessons:
                emit(asdict(each))
        else:
            say(*lesson_lines(lessons))

    if only_list:
        run(list_lessons())
    else:
        launch(Intent("exercise", lesson), choice, plain, as_json)


def puzzle(
    context: typer.Context,
    number: Annotated[
        int | None, typer.Argument(metavar="[NUMBER]", help="Default: today's puzzle.")
    ] = None,
    server: flags.Server = None,
    name: flags.Name = None,
    ca: flags.Authority = None,
    plain: flags.Plain = False,
    as_json: flags.Json = False,
) -> None:
    """Solve the puzzle of the day. It is the same for everyone."""
    from ginrummy_cli.intents import Intent
    from ginrummy_cli.launch import launch

    intent = Intent("exercise", f"puzzle-{'today' if number is None else number}")
    launch(intent, flags.ServerChoice(context.obj, server, name, ca), plain, as_json)


def practice(
    context: typer.Context,
    server: flags.Server = None,
    name: flags.Name = None,
    ca: flags.Authority = None,
    plain: flags.Plain = False,
    as_json: flags.Json = False,
) -> None:
    """Try your own mistakes again. Those that you miss come back sooner."""
    from ginrummy_cli.intents import Intent
    from ginrummy_cli.launch import launch

    launch(Intent("practice"), flags.ServerChoice(context.obj, server, name, ca), plain, as_json)


def progress(
    context: typer.Context,
    server: flags.Server = None,
    name: flags.Name = None,
    ca: flags.Authority = None,
    plain: flags.Plain = False,
    as_json: flags.Json = False,
) -> None:
    """See your level, and your commonest mistakes."""
    from ginrummy_cli.intents import require_player
    from ginrummy_cli.json_output.coach import progress_json
    from ginrummy_cli.progress import progress_bar
    from ginrummy_cli.session import opened, run
    from ginrummy_cli.text.coach import progress_lines

    async def show() -> None:
        choice = flags.ServerChoice(context.obj, server, name, ca)
        async with opened(choice, patience=_PATIENCE_SECONDS) as session:
            await require_player(session)
            with progress_bar("Reviewing your matches", hidden=plain) as working:
                found = await session.client.coach.progress(working)
        if as_json:
            emit(progress_json(found))
        else:
            say(*progress_lines(found))

    run(show())
