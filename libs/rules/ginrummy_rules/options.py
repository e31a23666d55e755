"""The rule options. Each is declared once, here; parsing, checking and the API follow from it."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, NamedTuple

from ginrummy_rules.errors import Malformed, quoted, suggestion

OptionValue = bool | int | str
Allowed = range | tuple[OptionValue, ...]

_YES_NO = (False, True)
_BONUS = range(1001)
_NUMBER = re.compile(r"\d{1,9}|\d{1,3},\d{3}")
_TRUTHS = {"true": True, "yes": True, "on": True, "1": True}
_TRUTHS |= {"false": False, "no": False, "off": False, "0": False}


def _option(
    default: OptionValue,
    allowed: Allowed | dict[str, str],
    about: str,
    level: int = 1,
    later_values: tuple[tuple[str, int], ...] = (),
) -> Any:
    """`level` is the API level that added the option. Its default must be the play before that.

    Values that are words come with what a menu calls them. `later_values` are those that a later
    level added, each with that level.
    """
    described: dict[str, object] = {"default": default, "allowed": allowed, "about": about}
    described |= {"level": level, "later_values": later_values}
    if isinstance(allowed, dict):
        described |= {"allowed": tuple(allowed), "titles": tuple(allowed.values())}
    return field(default=default, metadata=described)


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """A table's rules, fully resolved. The defaults are the `house` preset."""

    hand_size: int = _option(10, (7, 10, 13), "How many cards each player holds.")
    jokers: int = _option(0, range(3), "How many wild jokers are in the pack.")
    joker_value: int = _option(15, range(51), "What a joker counts when it is in no meld.")
    mixed_suit_runs: bool = _option(False, _YES_NO, "Whether a run may mix suits.")
    ace_runs: Literal["low", "high", "corner"] = _option(
        "low",
        {"low": "Low only", "high": "Low or high", "corner": "Round the corner"},
        "Whether A-2-3 is an ace's only run, or Q-K-A is one too, or also K-A-2.",
        level=2,
    )
    ace_value: int = _option(1, range(1, 16), "What an ace counts when it is in no meld.", level=2)
    first_draw: Literal["offer", "stock", "eleven"] = _option(
        "offer",
        {"offer": "A card is offered", "stock": "From the stock", "eleven": "An extra card"},
        "Whether a hand opens with a card turned up and offered, with a draw from the stock, or "
        "with an extra card dealt to the player who starts.",
        later_values=(("eleven", 2),),
    )
    knock_limit: int = _option(
        9, range(11), "The most deadwood that you may knock with; 0 means gin only."
    )
    oklahoma: Literal["off", "ace_gin", "ace_one"] = _option(
        "off",
        {"off": "No", "ace_gin": "Yes; an ace means gin", "ace_one": "Yes; an ace means 1"},
        "Whether the first upcard lowers the knock limit, and whether an ace means gin or 1.",
    )
    spades_double: bool = _option(
        False, _YES_NO, "Whether a spade as first upcard doubles the hand's score."
    )
    last_discard_knock: bool = _option(
        False, _YES_NO, "Whether the last discard of a hand may be taken to knock at once."
    )
    layoffs: Literal["never", "except_gin", "always"] = _option(
        "except_gin",
        {"never": "Never", "except_gin": "Except against gin", "always": "Always"},
        "When the defender may add cards to the knocker's melds.",
    )
    defence: Literal["auto", "manual"] = _option(
        "auto",
        {"auto": "Played for you", "manual": "Played by you"},
        "Whether the best defence is played for you, or by you.",
    )
    tie: Literal["push", "undercut"] = _option(
        "push",
        {"push": "Nobody scores", "undercut": "It is an undercut"},
        "Whether equal deadwood scores nothing or undercuts.",
    )
    gin_bonus: int = _option(25, _BONUS[1:], "The bonus for going out with no deadwood.")
    undercut_bonus: int = _option(25, _BONUS[1:], "The bonus for beating the knocker.")
    big_gin_bonus: int = _option(
        0, _BONUS, "The bonus for melding every card after the draw; 0 means no big gin."
    )
    game_target: int = _option(100, _BONUS[1:], "The hand points that end a game.")
    columns: int = _option(1, (1, 3), "How many games are scored side by side; 3 is Hollywood.")
    last_column_doubles: bool = _option(
        False, _YES_NO, "Whether the third of three columns counts twice.", level=2
    )
    next_dealer: Literal["alternate", "loser", "winner"] = _option(
        "alternate",
        {"alternate": "The other player", "loser": "The loser", "winner": "The winner"},
        "Who deals after a hand that scored.",
    )
    game_bonus: int = _option(100, _BONUS, "The bonus for reaching the game target.")
    box_bonus: int = _option(25, _BONUS, "The bonus for each hand won, paid after the game.")
    gin_boxes: int = _option(0, range(6), "The extra boxes for gin or big gin.", level=2)
    undercut_boxes: int = _option(0, range(6), "The extra boxes for an undercut.", level=2)
    shutout_bonus: int = _option(100, _BONUS, "The bonus for a shutout.")
    shutout_doubles: bool = _option(
        False, _YES_NO, "Whether a shutout pays the player's hand points a second time."
    )
    shutout_at: int = _option(
        0, _BONUS, "The unanswered points that make a shutout; 0 means the game target."
    )
    winner: Literal["tally", "target"] = _option(
        "tally",
        {"tally": "The higher total", "target": "First to the target"},
        "Whether a game goes to the higher total with bonuses, or to whoever reached the target.",
    )
    match_target: int = _option(
        0, range(10_001), "The total over several games that ends a match; 0 means none."
    )
    match_games: int = _option(
        0, range(100), "How many games are added up to make a match; 0 means none.", level=2
    )
    match_bonus: int = _option(0, _BONUS, "The bonus for winning the match.")

    def __post_init__(self) -> None:
        for option in OPTIONS.values():
            option.check(getattr(self, option.name))
        if clash := _clash(self):
            raise Malformed("BAD_RULES", clash)

    @property
    def adds_up_games(self) -> bool:
        """Whether a match goes to the higher total of its games, and not to one game's winner."""
        return bool(self.match_target or self.match_games)

    def changed(self, changes: Mapping[str, object]) -> "Rules":
        """These rules with some options changed. Names and values may be as people type them."""
        read: dict[str, Any] = {}
        for name, given in changes.items():
            option = option_named(name)
            read[option.name] = option.read(given)
        return replace(self, **read)

    def as_dict(self) -> dict[str, OptionValue]:
        return {name: getattr(self, name) for name in OPTIONS}


def _clash(rules: Rules) -> str | None:
    if rules.first_draw != "offer" and (rules.oklahoma != "off" or rules.spades_double):
        name = "spades_double" if rules.oklahoma == "off" else "oklahoma"
        return (
            f"The option {name} needs a first upcard, so first_draw must be offer, "
            f"not {rules.first_draw}."
        )
    if rules.ace_runs != "low" and (rules.jokers or rules.mixed_suit_runs):
        name = "jokers" if rules.jokers else "mixed_suit_runs"
        return f"With the option {name}, ace_runs must be low, not {rules.ace_runs}."
    if rules.match_target and rules.match_games:
        return "A match ends by match_target or by match_games, so one of them must be 0."
    return None


class Option(NamedTuple):
    name: str
    default: OptionValue
    allowed: Allowed
    about: str
    level: int
    later_values: tuple[tuple[str, int], ...]
    titles: tuple[str, ...] = ()

    def level_of(self, value: OptionValue) -> int:
        return next((level for each, level in self.later_values if each == value), self.level)

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").capitalize()

    def title_of(self, value: OptionValue) -> str:
        """A value as a menu shows it."""
        if isinstance(value, bool):
            return "Yes" if value else "No"
        return dict(zip(self.allowed, self.titles, strict=False)).get(value, str(value))

    @property
    def values(self) -> str:
        """The allowed values, in words."""
        if isinstance(self.allowed, range):
            return f"{self.allowed[0]} to {self.allowed[-1]}"
        *most, last = map(spell_value, self.allowed)
        return f"{', '.join(most)} or {last}"

    def read(self, given: object) -> object:
        """The value that a person meant by `given`; what cannot be read is left for `check`."""
        kind = type(self.allowed[0])
        if given is False and "off" in self.allowed:
            return "off"
        if not isinstance(given, str):
            return given
        word = as_name(given.strip().strip("\"'"))
        if kind is bool:
            return _TRUTHS.get(word, given)
        if kind is int:
            digits = given.strip().strip("\"'").removeprefix("+")
            return int(digits.replace(",", "")) if _NUMBER.fullmatch(digits) else given
        return word if word in self.allowed else given

    def check(self, given: object) -> None:
        if type(given) is not type(self.allowed[0]) or given not in self.allowed:
            raise Malformed(
                "BAD_RULES",
                f"The option {self.name} must be {self.values}, not {quoted(spell_value(given))}.",
            )


OPTIONS = {each.name: Option(each.name, **each.metadata) for each in fields(Rules)}


def stated_options(rules: Rules) -> dict[str, OptionValue]:
    """The options to store or send. One above level 1 is left out while it is at its default."""
    return {
        name: given
        for name, given in rules.as_dict().items()
        if OPTIONS[name].level == 1 or given != OPTIONS[name].default
    }


def spelled_options(rules: Rules) -> dict[str, str]:
    """The stated options as text, which is how the services store them."""
    return {name: spell_value(given) for name, given in stated_options(rules).items()}


def level_of(rules: Rules) -> int:
    """The lowest API level that knows these rules."""
    return max(OPTIONS[name].level_of(given) for name, given in stated_options(rules).items())


def as_name(text: str) -> str:
    return "_".join(unicodedata.normalize("NFKC", text).lower().replace("-", " ").split())


def spell_value(given: object) -> str:
    return str(given).lower() if isinstance(given, bool) else str(given)


def option_named(name: str) -> Option:
    key = as_name(name)
    if key not in OPTIONS:
        raise Malformed(
            "BAD_RULES", f"There is no rule option {quoted(name)}. {suggestion(key, OPTIONS)}"
        )
    return OPTIONS[key]
