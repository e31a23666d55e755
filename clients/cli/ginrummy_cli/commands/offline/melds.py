"""`ginrummy melds`: the best melds of some cards."""

import io
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from ginrummy_cli import flags
from ginrummy_cli.errors import Failure
from ginrummy_cli.output import emit, say, warn
from ginrummy_cli.text.layout.lines import Line

if TYPE_CHECKING:
    from ginrummy_rules import Rules

LONGEST_LINE = 1000


def melds(
    cards: Annotated[
        list[str],
        typer.Argument(metavar="CARDS|-", help="Like 4h 5h 6h; - reads one hand a line."),
    ],
    preset: flags.Preset = None,
    changes: flags.Changes = None,
    plain: flags.Plain = False,
    as_json: flags.Json = False,
) -> None:
    """Find the best melds. With one card too many, also the best discard."""
    from ginrummy_rules import RulesError

    rules = flags.chosen_rules(preset, changes)
    if cards != ["-"]:
        return _answer(" ".join(cards), rules, as_json)
    failed = False
    for number, line in _hands_from_input():
        try:
            _answer(line, rules, as_json, number)
        except (RulesError, Failure) as error:
            warn(f"Line {number}: {error}")
            failed = True
    raise typer.Exit(failed)


def _answer(text: str, rules: "Rules", as_json: bool, line: int | None = None) -> None:
    from ginrummy_cli.json_output.cards import arrangement_json
    from ginrummy_cli.text.showdown import arrangement_lines
    from ginrummy_rules.cards import held_of
    from ginrummy_rules.notation.cards import parse_cards
    from ginrummy_rules.pack import check_in_pack
    from ginrummy_rules.play.legality import has_big_gin
    from ginrummy_rules.solver.arrange import arrange, best_discard

    if len(text) > LONGEST_LINE:
        raise Failure(f"A hand is at most {LONGEST_LINE:,} characters long.")
    cards = parse_cards(text.replace("/", " "))
    if not cards:
        raise Failure("Name some cards, like 4h 5h 6h.")
    if len(cards) > rules.hand_size + 1:
        hint = " Add --set hand_size=13 for larger hands." if rules.hand_size < 13 else ""
        raise Failure(
            f"That is {len(cards)} cards, but a hand is {rules.hand_size}, "
            f"or {rules.hand_size + 1} after the draw.{hint}"
        )
    check_in_pack(cards, rules)
    discard, big_gin = None, False
    if len(cards) > rules.hand_size:
        discard, best = best_discard(held_of(cards), rules)
        big_gin = has_big_gin(held_of(cards), rules)
    else:
        best = arrange(cards, rules)
    if as_json:
        extras = {"discard": discard and str(discard), "big_gin": big_gin, "line": line}
        return emit(arrangement_json(best) | {key: v for key, v in extras.items() if v})
    lines = [Line(f"  Discard:  {discard}")] if discard else []
    lines += arrangement_lines(best.melds, best.loose, rules)
    if big_gin:
        lines.append(Line("  Every card melds, so you could declare big gin and not discard."))
    if line:
        return say(f"Line {line}:", *lines)
    return say(*(Line(each.text[2:], each.indent[2:]) for each in lines))


def _hands_from_input() -> Iterator[tuple[int, str]]:
    """Numbered lines as they arrive, less blank ones and comments."""
    from ginrummy_rules.record.encodings import MARKED, encoding_of

    stream = sys.stdin.buffer
    start = stream.peek(4)[:4] if isinstance(stream, io.BufferedReader) else b""
    text = io.TextIOWrapper(stream, encoding_of(start, MARKED), errors="replace")
    for number, line in enumerate(text, 1):
        # UTF-16 with no mark reads as its letters with a zero between each two.
        if hand := line.replace("\0", "").partition("#")[0].strip('\ufeff" \t\n'):
            yield number, hand
