"""What lies beside the cards: the score, the aim, the cards seen, the moves, the arithmetic."""

from rich.style import Style
from rich.text import Text

from ginrummy_cli.screens.drawing.canvas import Canvas
from ginrummy_cli.screens.drawing.styler import Speaker
from ginrummy_cli.screens.drawing.theme import SUITS, Look
from ginrummy_cli.text.showdown import END_WORDS, result_sentence
from ginrummy_rules import JOKER, View
from ginrummy_rules.cards import RANK_LETTERS, card_of, spell
from ginrummy_rules.seats import SEATS, Pair, Seat, other
from ginrummy_rules.table import Showdown, Table

BOLD = Style(bold=True)


def paint_score(
    canvas: Canvas, speaker: Speaker, table: Table, near: Seat, carried: Pair[int] | None
) -> None:
    """Hand points in each column; `carried` is the match's total from earlier games."""
    look, rules, columns = speaker.look, table.rules, table.score.columns
    start = canvas.width - 4 * len(columns)
    canvas.put(0, 0, f"Score, to {rules.game_target}", look.muted)
    for row, seat in enumerate((other(near), near), 1):
        canvas.put(0, row, speaker.name(seat, start - 1))
        for place, column in enumerate(columns):
            style = look.muted + Style(strike=True) if column.closed_by(rules) else BOLD
            points = str(column.points.of(seat))
            canvas.put(start + 4 * place + 4 - len(points), row, points, style)
    if len(columns) > 1:
        canvas.right(0, "   I  II III", look.muted)
    if carried and rules.match_target:
        totals = f"{carried.of(near)}-{carried.of(other(near))}"
        canvas.put(0, 3, f"Match {totals}, to {rules.match_target}", look.muted)


def paint_limit(canvas: Canvas, look: Look, table: Table) -> None:
    limit, doubled = table.hand.knock_limit, table.hand.multiplier > 1
    x = canvas.put(0, 0, f"Knock limit {limit}" if limit else "Gin only", BOLD)
    canvas.put(x, 0, " · scores ×2" if doubled else "", look.accent)


def paint_aim(canvas: Canvas, speaker: Speaker, table: Table) -> None:
    limit = table.hand.knock_limit
    end = f"Knock when the rest, your deadwood, is {limit} or less." if limit else "Meld them all."
    aim = speaker.says("Make runs like 4h 5h 6h and sets like 9c 9d 9s.", end)
    canvas.wrap(0, aim, speaker.look.muted)


def paint_seen(canvas: Canvas, look: Look, view: View) -> None:
    """Every card of the pack by where it is known to be. What is left plain is unseen."""
    table = view.table
    theirs = [card for seat in SEATS if seat != view.seat for card in table.taken_by(seat)]
    own, taken = Style(reverse=True), look.accent + Style(underline=True)
    for row, suit in enumerate(reversed(range(4))):
        canvas.put(0, row, SUITS[suit], look.suits[suit])
        for rank, letter in enumerate(RANK_LETTERS, 1):
            card = card_of(rank, suit)
            if card in table.pile:
                canvas.put(2 * rank, row, "·", look.muted)
            else:
                style = own if card in view.cards else taken if card in theirs else None
                canvas.put(2 * rank, row, letter, style)
    jokers = [("★", own)] * view.cards.count(JOKER) + [("★", taken)] * theirs.count(JOKER)
    jokers += [("·", look.muted)] * table.pile.count(JOKER) + [("★", Style())] * 2
    for place, (glyph, style) in enumerate(jokers[: view.rules.jokers]):
        canvas.put(2 * place, 4, glyph, style)
    key = Text.assemble(("held", own), " ", ("taken", taken), (" · discarded", look.muted))
    canvas.put(5, 4, key)


def paint_moves(canvas: Canvas, speaker: Speaker, table: Table) -> None:
    """This hand's latest plays, oldest first."""
    plays = table.history[-canvas.height :] if canvas.height else ()
    for row, play in enumerate(plays):
        style = None if row >= len(plays) - 2 else speaker.look.muted
        canvas.put(0, row, speaker.tells(play, table), style)


def paint_hands_won(canvas: Canvas, speaker: Speaker, table: Table) -> None:
    hands = list(enumerate(table.score.hands, 1))[-canvas.height :]
    for row, (number, hand) in enumerate(hands):
        canvas.put(0, row, f"{number:>2} {END_WORDS.get(hand.end or '', '')}", speaker.look.muted)
        if hand.winner:
            canvas.right(row, f"{speaker.name(hand.winner, 16)} {sum(hand.points):>+4}")


def paint_arithmetic(canvas: Canvas, speaker: Speaker, showdown: Showdown, table: Table) -> None:
    look, voice, score = speaker.look, speaker.voice, showdown.score
    assert score
    won = look.good if score.winner == speaker.you else look.bad
    style = won if speaker.you and score.winner else look.accent
    title = END_WORDS[score.end].upper() if score.end else f"HAND {showdown.hand_number}"
    y = max(0, (canvas.height - 4) // 2)
    canvas.centre(y, f"  {' '.join(title)}  ", style + Style(reverse=True))
    sentence = result_sentence(showdown, score, table.rules, voice)
    sentence = sentence.removeprefix(f"{title.capitalize()}: ")
    sentence = sentence[0].upper() + sentence[1:]
    y = canvas.wrap(y + 1, speaker.says(sentence), BOLD, centred=True)
    if showdown.knock and showdown.defence:
        knock, defence = showdown.knock, showdown.defence.defence
        deadwood = Pair(defence.deadwood, defence.deadwood).put(knock.seat, knock.shown.deadwood)
        lines = [f"Deadwood: {voice.each(deadwood)}."]
        for index, meld in enumerate(knock.shown.melds):
            if cards := [card for card, onto in defence.layoffs if onto == index]:
                lines.append(f"{spell(cards)} laid off on {spell(meld)}.")
        canvas.wrap(y, speaker.dress("\n".join(lines)), look.muted, centred=True)
    elif score.end == "dead":
        canvas.wrap(y, "The hand ran out before anyone knocked.", look.muted, centred=True)
