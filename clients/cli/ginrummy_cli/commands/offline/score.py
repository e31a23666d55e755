"""`ginrummy score`: a showdown with real cards."""

from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from ginrummy_cli import flags
from ginrummy_cli.errors import Failure
from ginrummy_cli.output import emit, say

if TYPE_CHECKING:
    from ginrummy_rules import Arrangement, Rules
    from ginrummy_rules.cards import Cards

Knocker = Annotated[
    str,
    typer.Option(
        metavar="CARDS",
        help="The knocker's cards after the discard. To fix the melds shown, part them with /.",
    ),
]
Defender = Annotated[str, typer.Option(metavar="CARDS", help="The other player's cards.")]
Upcard = Annotated[
    str | None,
    typer.Option(metavar="CARD", help="The hand's first upcard, for Oklahoma and spades double."),
]


class UnquotedCards(TyperCommand):
    """Lets a player's cards follow their flag without quotes, as they do for `melds`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        joined: list[str] = []
        for word in args:
            if joined[-2:-1] in (["--knocker"], ["--defender"]) and not word.startswith("-"):
                joined[-1] += f" {word}"
            else:
                joined.append(word)
        return super().parse_args(ctx, joined)


def score(
    knocker: Knocker,
    defender: Defender,
    upcard: Upcard = None,
    preset: flags.Preset = None,
    changes: flags.Changes = None,
    plain: flags.Plain = False,
    as_json: flags.Json = False,
) -> None:
    """Score a showdown with real cards, with the best defence."""
    from ginrummy_cli.json_output.cards import arrangement_json, defence_json
    from ginrummy_cli.text.showdown import showdown_lines
    from ginrummy_rules.cards import held_of
    from ginrummy_rules.events import Defended, Knocked
    from ginrummy_rules.notation.cards import parse_card
    from ginrummy_rules.notation.moves import parse_melds
    from ginrummy_rules.pack import check_in_pack
    from ginrummy_rules.play.dealing import knock_limit, multiplier
    from ginrummy_rules.play.legality import check_limit
    from ginrummy_rules.scoring.score import HandScore
    from ginrummy_rules.scoring.showdown import best_defence, outcome
    from ginrummy_rules.seats import Pair
    from ginrummy_rules.table import Showdown

    rules, first = flags.chosen_rules(preset, changes), parse_card(upcard) if upcard else None
    groups = parse_melds(knocker.replace("|", "/"))
    knocking, defending = sum(groups, ()), sum(parse_melds(defender.replace("|", "/")), ())
    check_in_pack(knocking + defending, rules)
    check_in_pack((first,) if first else (), rules)
    _check_counts(len(knocking), len(defending), rules)
    knock, times = _knock(groups, rules), multiplier(first, rules)
    check_limit(knock.deadwood, knock_limit(first, rules), "The knocker has", rules)
    defence = best_defence(held_of(defending), knock, rules)
    big_gin = len(knocking) > rules.hand_size
    end, *points = outcome(
        knock.deadwood, defence.deadwood, rules, big_gin=big_gin, multiplier=times
    )
    if as_json:
        return emit(
            {
                "end": end,
                "points": points,
                "knocker": arrangement_json(knock),
                "defender": defence_json(defence),
            }
        )
    result = HandScore(end, Pair(*points))
    showdown = Showdown(1, times, Knocked(1, None, knock), Defended(2, defence), result)
    say(*showdown_lines(showdown, rules, Pair("Knocker", "Defender")))
    if first is None and (rules.spades_double or rules.oklahoma != "off"):
        say("The first upcard matters in these rules; name it with --upcard.")
    return None


def _check_counts(knocker: int, defender: int, rules: "Rules") -> None:
    size = rules.hand_size
    if knocker != size and not (knocker == size + 1 and rules.big_gin_bonus):
        hint = " Leave out the discard; these rules have no big gin." * (knocker == size + 1)
        raise Failure(f"The knocker must have {size} cards, not {knocker}.{hint}")
    if defender != size:
        raise Failure(f"The defender must have {size} cards, not {defender}.")


def _knock(groups: tuple["Cards", ...], rules: "Rules") -> "Arrangement":
    """The melds as grouped, or without groups the ones that the engine would show."""
    from ginrummy_rules import IllegalMove
    from ginrummy_rules.cards import held_of
    from ginrummy_rules.melds import shown
    from ginrummy_rules.play.legality import big_gin
    from ginrummy_rules.solver.arrange import KnockMelds

    cards = sum(groups, ())
    held, melds = held_of(cards), _melds_among(groups, rules) if len(groups) > 1 else None
    if len(cards) > rules.hand_size:
        try:
            return big_gin(held, melds, (), rules)
        except IllegalMove as error:
            raise Failure(f"{error} For a knock or gin, leave out the discard.") from None
    if melds is None:
        return KnockMelds(held, (), rules).discarding(None)
    return shown(held, melds, rules)


def _melds_among(groups: tuple["Cards", ...], rules: "Rules") -> tuple["Cards", ...]:
    """A group that is no meld is the loose cards, unless it counts too much for a knock."""
    from ginrummy_rules import IllegalMove
    from ginrummy_rules.cards import value_of
    from ginrummy_rules.melds import checked_meld

    melds = []
    for group in groups:
        try:
            melds.append(checked_meld(group, rules))
        except IllegalMove as error:
            if len(group) >= 3 and value_of(group, rules) > rules.knock_limit:
                raise Failure(f"{error} Put a / before the loose cards too.") from None
    return tuple(melds)
