"""What lies beside the cards: the score, the aim, the cards seen, the moves, the arithmetic."""

from collections.abc import Mapping

from rich.style import Style
from rich.text import Text

from ginrummy_cli.screens.drawing.canvas import Canvas
from ginrummy_cli.screens.drawing.styler import Styler
from ginrummy_cli.screens.drawing.theme import SUITS, Palette
from ginrummy_cli.text.showdown import END_WORDS, result_clause
from ginrummy_rules import JOKER, Card, View
from ginrummy_rules.cards import RANK_LETTERS, card_of, spell
from ginrummy_rules.seats import SEATS, Pair, Seat, other
from ginrummy_rules.table import Showdown, Table

BOLD = Style(bold=True)


def paint_score(
    canvas: Canvas, styler: Styler, table: Table, near: Seat, carried: Pair[int] | None
) -> None:
    """Hand points in each column; `carried` is the match's total from earlier games."""
    palette, rules, columns = styler.palette, table.rules, table.score.columns
    start = canvas.width - 4 * len(columns)
    canvas.put(0, 0, f"Score, to {rules.game_target}", palette.muted)
    for row, seat in enumerate((other(near), near), 1):
        canvas.put(0, row, styler.name(seat, start - 1))
        for place, column in enumerate(columns):
            style = palette.muted + Style(strike=True) if column.closed_by(rules) else BOLD
            points = str(column.points.of(seat))
            canvas.put(start + 4 * place + 4 - len(points), row, points, style)
    if len(columns) > 1:
        canvas.right(0, "   I  II III", palette.muted)
    if carried and rules.adds_up_games:
        totals = f"{carried.of(near)}-{carried.of(other(near))}"
        length = f"to {rules.match_target}" if rules.match_target else f"of {rules.match_games}"
        canvas.put(0, 3, f"Match {totals}, {length}", palette.muted)


def paint_limit(canvas: Canvas, palette: Palette, table: Table) -> None:
    limit, doubled = table.hand.knock_limit, table.hand.multiplier > 1
    x = canvas.put(0, 0, f"Knock limit {limit}" if limit else "Gin only", BOLD)
    canvas.put(x, 0, " · scores ×2" if doubled else "", palette.accent)


def paint_aim(canvas: Canvas, styler: Styler, table: Table) -> None:
    limit = table.hand.knock_limit
    end = f"Knock when the rest, your deadwood, is {limit} or less." if limit else "Meld them all."
    aim = styler.says("Make runs like 4h 5h 6h and sets like 9c 9d 9s.", end)
    canvas.wrap(0, aim, styler.palette.muted)


def paint_seen(canvas: Canvas, palette: Palette, view: View) -> None:
    """Every card of the pack by where it is known to be. What is left plain is unseen."""
    table = view.table
    theirs = [card for seat in SEATS if seat != view.seat for card in table.taken_by(seat)]
    own, taken = Style(reverse=True), palette.accent + Style(underline=True)
    for row, suit in enumerate(reversed(range(4))):
        canvas.put(0, row, SUITS[suit], palette.suits[suit])
        for rank, letter in enumerate(RANK_LETTERS, 1):
            card = card_of(rank, suit)
            if card in table.pile:
                canvas.put(2 * rank, row, "·", palette.muted)
            else:
                style = own if card in view.cards else taken if card in theirs else None
                canvas.put(2 * rank, row, letter, style)
    jokers = [("★", own)] * view.cards.count(JOKER) + [("★", taken)] * theirs.count(JOKER)
    jokers += [("·", palette.muted)] * table.pile.count(JOKER) + [("★", Style())] * 2
    for place, (glyph, style) in enumerate(jokers[: view.rules.jokers]):
        canvas.put(2 * place, 4, glyph, style)
    key = Text.assemble(("held", own), " ", ("taken", taken), (" · discarded", palette.muted))
    canvas.put(5, 4, key)


def paint_holds(canvas: Canvas, palette: Palette, holds: Mapping[Card, float]) -> None:
    """The pack, with each card marked by how likely the opponent is to hold it."""
    likely, maybe = palette.accent + Style(reverse=True), palette.accent + Style(underline=True)
    for row, suit in enumerate(reversed(range(4))):
        canvas.put(0, row, SUITS[suit], palette.suits[suit])
        for rank, letter in enumerate(RANK_LETTERS, 1):
            chance = holds.get(card_of(rank, suit))
            if chance is None:
                canvas.put(2 * rank, row, "·", palette.muted)
            else:
                style = likely if chance > 0.5 else maybe if chance > 0.3 else palette.muted
                canvas.put(2 * rank, row, letter, style)
    canvas.put(0, 4, Text.assemble("They hold: ", ("likely", likely), " ", ("maybe", maybe)))


def working_bar(palette: Palette, share: float) -> Text:
    done = round(30 * share)
    bar = ("█" * done, palette.accent), ("░" * (30 - done), palette.muted)
    return Text.assemble("Reviewing ", *bar, f" {share:4.0%}")


def paint_moves(canvas: Canvas, styler: Styler, table: Table) -> None:
    """This hand's latest plays, oldest first."""
    plays = table.history[-canvas.height :] if canvas.height else ()
    for row, play in enumerate(plays):
        style = None if row >= len(plays) - 2 else styler.palette.muted
        canvas.put(0, row, styler.tells(play, table), style)


def paint_hands_won(canvas: Canvas, styler: Styler, table: Table) -> None:
    hands = list(enumerate(table.score.hands, 1))[-canvas.height :]
    for row, (number, hand) in enumerate(hands):
        canvas.put(0, row, f"{number:>2} {END_WORDS.get(hand.end or '', '')}", styler.palette.muted)
        if hand.winner:
            canvas.right(row, f"{styler.name(hand.winner, 16)} {sum(hand.points):>+4}")


def paint_arithmetic(canvas: Canvas, styler: Styler, showdown: Showdown, table: Table) -> None:
    palette, players, score = styler.palette, styler.players, showdown.score
    assert score
    won = palette.good if score.winner == styler.you else palette.bad
    style = won if styler.you and score.winner else palette.accent
    title = END_WORDS[score.end].upper() if score.end else f"HAND {showdown.hand_number}"
    y = max(0, (canvas.height - 4) // 2)
    canvas.centre(y, f"  {' '.join(title)}  ", style + Style(reverse=True))
    sentence = result_clause(showdown, score, table.rules, players)
    sentence = sentence[0].upper() + sentence[1:]
    y = canvas.wrap(y + 1, styler.says(sentence), BOLD, centred=True)
    if showdown.knock and showdown.defence:
        knock, defence = showdown.knock, showdown.defence.defence
        deadwood = Pair(defence.deadwood, defence.deadwood).put(knock.seat, knock.shown.deadwood)
        lines = [f"Deadwood: {players.each(deadwood)}."]
        for index, meld in enumerate(knock.shown.melds):
            if cards := [card for card, onto in defence.layoffs if onto == index]:
                lines.append(f"{spell(cards)} laid off on {spell(meld)}.")
        canvas.wrap(y, styler.styled("\n".join(lines)), palette.muted, centred=True)
    elif score.end == "dead":
        canvas.wrap(y, "The hand ran out before anyone knocked.", palette.muted, centred=True)
