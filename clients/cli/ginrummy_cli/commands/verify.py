"""`ginrummy verify`: were the deals fair?"""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

import typer

from ginrummy_cli import flags
from ginrummy_cli.errors import Failure
from ginrummy_cli.flag_groups import with_flag_groups
from ginrummy_cli.output import emit, say

if TYPE_CHECKING:
    from ginrummy_cli.match_source import LoadedMatch

Status = Literal["mismatch", "nothing_to_verify", "verified", "not_dealt"]


class Checked(NamedTuple):
    game: int
    status: Status
    hands: int
    fault: str | None
    remembered: bool  # Whether this machine saw the commitment when the game began.


@with_flag_groups
def verify(
    common: flags.Common,
    match: Annotated[
        str, typer.Argument(metavar="ID|FILE", help="A match's id, `last`, or a record's file.")
    ],
) -> None:
    """Check that a match's deals were fair. They must follow from the server's committed secret."""
    from ginrummy_cli.match_source import load_match
    from ginrummy_cli.text.layout.lines import Line

    source = load_match(match, common.choice)
    games = [_check(source, number) for number in range(1, len(source.record.games) + 1)]
    status = _status(games)
    if common.as_json:
        each = [game._asdict() for game in games]
        emit({"id": source.record.id, "status": status, "games": each})
    else:
        for sentence in [*map(_sentence, games), *_caveats(games, status)]:
            say(Line(sentence, indent="  "))
    if status != "verified":
        raise Failure(_failure(source.title, games))


def _check(source: "LoadedMatch", number: int) -> Checked:
    from ginrummy_client.verification import check_deals, check_recorded_deals
    from ginrummy_rules.play.game import by_hand

    events, match = source.record.games[number - 1], source.match
    if match and not match.at_table:
        check = check_deals(match, number, events)
    else:
        # An imported match has an id of its own, and its games keep theirs.
        check = check_recorded_deals(
            replace(source.record, id=None) if match else source.record, number
        )
    hands, fault, remembered = check.hands, check.fault, check.remembered and not check.doubt
    status: Status = "mismatch" if fault else "verified"
    if not (fault or hands):
        status = "nothing_to_verify" if by_hand(events) else "not_dealt"
    return Checked(number, status, hands, fault, remembered)


def _status(games: list[Checked]) -> Status:
    order: tuple[Status, ...] = ("mismatch", "nothing_to_verify", "verified")
    found = {game.status for game in games}
    return next((status for status in order if status in found), "nothing_to_verify")


def _sentence(game: Checked) -> str:
    from ginrummy_rules.notation.counts import counted

    findings = {
        "mismatch": f"MISMATCH. {game.fault}",
        "nothing_to_verify": "nothing to verify, as it has no commitment and secret.",
        "verified": f"verified. The secret matches the commitment, and gives the cards of "
        f"{counted(game.hands, 'hand')}.",
        "not_dealt": "no cards were dealt.",
    }
    return f"Game {game.game}: {findings[game.status]}"


def _caveats(games: list[Checked], status: Status) -> list[str]:
    if status != "verified":
        return []
    if all(game.remembered for game in games if game.hands):
        return ["Each commitment is the one that this machine saw before the deal."]
    return [
        "This machine did not see every commitment before the deal, so this shows that the match "
        "agrees with the commitments that came with it."
    ]


def _failure(match: str, games: list[Checked]) -> str:
    if unfair := next((game for game in games if game.fault), None):
        return f"The deals of {match} do NOT check out. Game {unfair.game}: {unfair.fault}"
    unproven = next((game for game in games if game.status == "nothing_to_verify"), None)
    if unproven is None:
        return f"There is nothing to verify in {match}: no game with a deal has ended."
    where = f"game {unproven.game} of {match}" if any(game.hands for game in games) else match
    return (
        f"There is nothing to verify in {where}: only a game dealt by a server has a commitment "
        "and a secret."
    )
