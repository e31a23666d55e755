"""`ginrummy play`, and the other ways to a table: `resume`, `accept` and `watch`."""

from typing import Annotated

import typer

from ginrummy_cli import flags
from ginrummy_cli.errors import WrongUsage
from ginrummy_cli.flag_groups import with_flag_groups
from ginrummy_wire.bot_levels import LEVELS, USUAL_LEVEL

_HOUSE_BOT = f"Play a house bot: {', '.join(LEVELS)}. Default: {USUAL_LEVEL}."


@with_flag_groups
def play(
    asked: flags.TermsChoice,
    common: flags.Common,
    bot: Annotated[str | None, typer.Option(metavar="LEVEL", help=_HOUSE_BOT)] = None,
    queue: Annotated[bool, typer.Option("--queue", help="Play whoever wants the same.")] = False,
    challenge: Annotated[str | None, typer.Option(metavar="NAME", help="Play them.")] = None,
    invite: Annotated[bool, typer.Option("--invite", help="Get a code for a friend.")] = False,
    join: Annotated[str | None, typer.Option(metavar="CODE", help="Take an invite.")] = None,
    tutor: flags.Tutor = False,
    autoplay: flags.Autoplay = None,
) -> None:
    """Play a match, against a house bot or a person."""
    from ginrummy_cli.intents import Intent
    from ginrummy_cli.launch import launch
    from ginrummy_rules.errors import quoted

    if sum(way not in (None, False) for way in (bot, queue, challenge, invite, join)) > 1:
        raise WrongUsage("Choose one of --bot, --queue, --challenge, --invite and --join.")
    if asked.rated and autoplay:
        raise WrongUsage("A match played with --autoplay is never rated; leave out --rated.")
    if join is not None and any(asked):
        raise WrongUsage("An invite brings its own rules, clock and rating; give only --join CODE.")
    terms = asked.terms()
    if join is not None:
        intent = Intent("join", join)
    elif queue or invite:
        intent = Intent("queue" if queue else "invite", terms=terms)
    elif challenge is not None:
        intent = Intent("challenge", challenge, terms)
    elif (level := (bot or USUAL_LEVEL).strip().lower()) not in LEVELS:
        raise WrongUsage(f"There is no house bot {quoted(level)}; choose {', '.join(LEVELS)}.")
    elif asked.rated:
        raise WrongUsage("A match against a house bot is never rated; try --queue --rated.")
    else:
        intent = Intent("challenge", level, terms)
    if tutor and (asked.from_memory or autoplay or intent.target.strip().lower() not in LEVELS):
        raise WrongUsage("--tutor is for playing a house bot yourself, and not from memory.")
    intent = intent._replace(tutor=tutor)
    launch(intent, common, autoplay)


@with_flag_groups
def resume(
    common: flags.Common,
    match: Annotated[
        str, typer.Argument(metavar="[ID]", help="Default: your latest unfinished match.")
    ] = "",
    tutor: flags.Tutor = False,
    autoplay: flags.Autoplay = None,
) -> None:
    """Go back to an unfinished match."""
    from ginrummy_cli.intents import Intent
    from ginrummy_cli.launch import launch

    launch(Intent("resume", match, tutor=tutor), common, autoplay)


@with_flag_groups
def accept(common: flags.Common, ticket: flags.TicketId, autoplay: flags.Autoplay = None) -> None:
    """Take a challenge or an open offer, and play."""
    from ginrummy_cli.intents import Intent
    from ginrummy_cli.launch import launch

    launch(Intent("accept", ticket), common, autoplay)


@with_flag_groups
def watch(
    common: flags.Common,
    match: Annotated[str, typer.Argument(metavar="ID", help="`ginrummy lobby` lists them.")],
) -> None:
    """Follow a live match, seeing only what is public."""
    from ginrummy_cli.intents import Intent
    from ginrummy_cli.launch import launch

    launch(Intent("watch", match), common)
