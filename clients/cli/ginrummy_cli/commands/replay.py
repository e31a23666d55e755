"""`ginrummy replay`: a match told hand by hand."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ginrummy_cli import flags
from ginrummy_cli.errors import Failure
from ginrummy_cli.flag_groups import with_flag_groups
from ginrummy_cli.output import emit, say, wants_screen, warn
from ginrummy_cli.text.layout.lines import BLANK, Line

if TYPE_CHECKING:
    from ginrummy_cli.match_source import LoadedMatch

Matches = Annotated[
    list[str],
    typer.Argument(
        metavar="ID|FILE...", help="A match's id, `last`, records, or CSV files of scores."
    ),
]
SeatSeen = Annotated[
    int | None, typer.Option(min=1, max=2, metavar="N", help="Show only what this seat saw.")
]
OneGame = Annotated[int | None, typer.Option(min=1, metavar="N", help="Tell only this game.")]
OneHand = Annotated[int | None, typer.Option(min=1, metavar="N", help="Tell only this hand.")]


@with_flag_groups
def replay(
    scoring: flags.ScoringChoice,
    common: flags.Common,
    matches: Matches,
    seat: SeatSeen = None,
    game: OneGame = None,
    hand: OneHand = None,
) -> None:
    """Step through a match, with its showdowns and score sheet."""
    from ginrummy_cli.match_source import load_match
    from ginrummy_rules import RulesError

    failed, on_screen = False, wants_screen(common.plain, common.as_json) and len(matches) == 1
    for place, argument in enumerate(matches):
        try:
            source = load_match(argument, common.choice, scoring)
            _check_narrowing(source, game, hand)
        except (Failure, RulesError) as error:
            if len(matches) == 1:
                raise
            warn(error)
            failed = True
            continue
        if common.as_json:
            emit(_json(source))
            _warn_of_unmarked_hands(source)
            continue
        if len(matches) > 1:
            say(*[""] * (place > 0), f"== {argument} ==")
        if not (on_screen and _view(source, seat, game, hand)):
            for page in _pages(source, seat, game, hand):
                say(*page)
    raise typer.Exit(failed)


def _json(source: "LoadedMatch") -> dict[str, Any]:
    from ginrummy_cli.json_output.sheet import sheet_json

    if source.match:
        from ginrummy_cli.json_output.matches import match_json

        return match_json(source.match)
    record = source.record
    more = {"bots": list(record.bots), "file": source.file}
    return sheet_json(source.sheet, record.id, record.players) | more


def _warn_of_unmarked_hands(source: "LoadedMatch") -> None:
    from ginrummy_cli.text.sheet import unmarked_lines

    for number, game in enumerate(source.sheet.games, 1):
        for line in unmarked_lines(game, source.record.rules):
            warn(f"{source.title}, game {number}: {line.text}")


def _check_narrowing(source: "LoadedMatch", game: int | None, hand: int | None) -> None:
    from ginrummy_rules.notation.counts import counted
    from ginrummy_rules.play.game import by_hand

    games = source.games
    if game and game > len(games):
        has = f"has {counted(len(games), 'game')}"
        raise Failure(f"There is no game {game}: {source.title} {has}.")
    if hand:
        most = max(map(len, map(by_hand, [games[game - 1]] if game else games)), default=0)
        if hand > most:
            which = f"Game {game or 1}" if game or len(games) == 1 else "The longest game"
            has = f"has {counted(most, 'hand')}"
            raise Failure(f"{which} of {source.title} {has}, so there is no hand {hand}.")


def _pages(
    source: "LoadedMatch", seat: int | None, game: int | None, hand: int | None
) -> Iterator[list[Line]]:
    """A page for each hand, and last the score sheet."""
    from ginrummy_cli.text.replay import hand_stories, heading_lines
    from ginrummy_cli.text.sheet import game_sheet_lines, sheet_lines

    record, sheet = replace(source.record, players=source.names), source.sheet
    opening = heading_lines(record, seat)
    for number, events in enumerate(source.games, 1):
        if game not in (None, number):
            continue
        for story in hand_stories(events, record.players, seat):
            if hand is None and story.hand == 0:
                opening += [BLANK, *story.lines]
            elif hand in (None, story.hand):
                yield [*opening, BLANK, *([Line(f"Game {number}.")] if hand else []), *story.lines]
                opening = []
    if hand is None and game is None:
        yield [*opening, BLANK, *sheet_lines(sheet, record.rules, record.players)]
    elif hand is None and game and game <= len(sheet.games):
        lines = game_sheet_lines(sheet.games[game - 1], game, record.rules, record.players)
        yield [*opening, BLANK, *lines]
    elif opening:
        yield opening


def _view(source: "LoadedMatch", seat: int | None, game: int | None, hand: int | None) -> bool:
    """Opens the viewer, unless the match has nothing to step through."""
    import asyncio

    from ginrummy_cli.screens.base.base_app import BaseApp
    from ginrummy_cli.screens.replay.screen import ReplayScreen
    from ginrummy_cli.screens.replay.timeline import Timeline

    def viewer() -> ReplayScreen:
        opened = ReplayScreen(source, seat)
        opened.timeline.open_at(game, hand)
        return opened

    if not Timeline(source.games).moments:
        return False
    asyncio.run(BaseApp(viewer).run_until_exit())
    return True
