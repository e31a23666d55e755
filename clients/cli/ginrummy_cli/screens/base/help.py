"""The page behind `?`: the keys, and then the rules in plain words."""

from collections.abc import Mapping

from rich.text import Text

from ginrummy_cli.screens.base.pages import Page
from ginrummy_cli.screens.drawing.theme import Palette
from ginrummy_cli.text.rulebook import rules_in_words
from ginrummy_rules import Rules
from ginrummy_rules.rulebook import explain

TABLE_KEYS = {
    "Space": "Draw from the stock",
    "u, p": "Take the upcard, the top of the pile; pass",
    "← →, 7h": "Choose a card by arrows, by its name, or with a click",
    "Enter": "Play what you chose; so does a second click",
    "n, g": "Knock; go gin",
    "m": "Change the melds and lay-offs that you are about to show",
    "o, v": "Sort by melds, rank or suit; show the cards seen",
    "b, i": "The score sheet; a hint, in an unrated match",
    "e": "The tutor, which stops a bad move against a house bot",
    "w, z": "Say a phrase, give time or ask for a pause; answer about a pause",
    "x": "Resign, after a question",
    "Esc, Tab": "The lobby or tournament; your next match. This one stays open",
    "l, Ctrl-C": "Light or dark; quit, leaving the match to resume",
}
EXERCISE_KEYS = {
    **dict(list(TABLE_KEYS.items())[:6]),
    "o, i": "Sort by melds, rank or suit; show the answer",
    "Esc, Ctrl-C": "Leave the exercise; quit",
}
REPLAY_KEYS = {
    "← →": "A move back or on",
    "↑ ↓": "A hand back or on",
    "PgUp PgDn": "A game back or on",
    "Home End": "The start; the end. A click on the timeline goes anywhere",
    "Space": "Play or pause; + and - change the speed",
    "v, o": "See it as either seat, or with open cards; sort the cards",
    "b, g": "The score sheet; graphs of the score and the chances",
    "r": "Review the match, and then show the summary",
    "m, p": "The next mistake; the previous one",
    "l, Esc": "Light or dark; leave",
}


def help_page(keys: Mapping[str, str], rules: Rules) -> Page:
    def write(palette: Palette) -> Text:
        text = Text()
        for key, does in keys.items():
            text.append(f"{key:>11}  ", palette.accent).append(f"{does}\n")
        return text.append("\n" if keys else "").append(rules_text(rules, palette))

    return Page("Help", write, prose=True)


def rules_text(rules: Rules, palette: Palette) -> Text:
    text = Text.assemble((f"The rules: {rules_in_words(rules)}", palette.accent))
    for subject, paragraph in explain(rules):
        text.append(f"\n\n{subject}. ", palette.accent).append(paragraph)
    return text
