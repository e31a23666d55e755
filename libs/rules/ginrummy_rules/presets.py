"""Named sets of rules."""

from dataclasses import replace
from typing import NamedTuple

from ginrummy_rules.errors import Malformed, quoted, suggestion
from ginrummy_rules.options import OptionValue, Rules, as_name, spell_value

DEFAULT_PRESET = "house"


class Preset(NamedTuple):
    about: str
    rules: Rules


_STANDARD = Rules(
    knock_limit=10,
    tie="undercut",
    big_gin_bonus=31,
    shutout_bonus=0,
    shutout_doubles=True,
    winner="target",
)

PRESETS = {
    "house": Preset("The default: knock with fewer than ten, and play to 100.", Rules()),
    "jokers": Preset(
        "Two wild jokers, played to 500.",
        Rules(
            jokers=2,
            layoffs="always",
            game_target=500,
            game_bonus=0,
            box_bonus=0,
            shutout_at=100,
            winner="target",
            match_bonus=100,
        ),
    ),
    "simple": Preset(
        "For beginners: no first upcard, no lay-offs, no shutouts.",
        Rules(first_draw="stock", layoffs="never", shutout_bonus=0),
    ),
    "standard": Preset("As most people play today: knock with ten, and big gin.", _STANDARD),
    "traditional": Preset(
        "The older scoring: 20 for gin, 10 for an undercut, 20 a box.",
        Rules(
            knock_limit=10,
            tie="undercut",
            gin_bonus=20,
            undercut_bonus=10,
            box_bonus=20,
            next_dealer="loser",
            winner="target",
        ),
    ),
    "oklahoma": Preset(
        "The first upcard sets the knock limit, and spades score double.",
        replace(_STANDARD, oklahoma="ace_gin", spades_double=True, game_target=150),
    ),
    "straight": Preset("No knocking: only gin ends a hand.", replace(_STANDARD, knock_limit=0)),
    "hollywood": Preset(
        "Three games scored side by side.", replace(_STANDARD, columns=3, winner="tally")
    ),
    "corner": Preset(
        "Runs go round the corner, as in K-A-2, and a loose ace counts 15.",
        replace(_STANDARD, ace_runs="corner", ace_value=15, game_target=125),
    ),
    "eaai": Preset(
        "The rules of the EAAI-21 bot challenge: first to 100, no bonuses after the game.",
        Rules(
            knock_limit=10,
            tie="undercut",
            game_bonus=0,
            box_bonus=0,
            shutout_bonus=0,
            winner="target",
        ),
    ),
}


def preset(name: str = DEFAULT_PRESET, /, **changes: object) -> Rules:
    """A preset's rules, with any options changed: `preset("oklahoma", game_target=200)`."""
    key = as_name(name)
    if key not in PRESETS:
        raise Malformed(
            "BAD_RULES", f"There is no preset {quoted(name)}. {suggestion(key, PRESETS)}"
        )
    return PRESETS[key].rules.changed(changes)


def as_rules(rules: Rules | str) -> Rules:
    """These rules, or the preset so named."""
    if not isinstance(rules, Rules | str):
        raise TypeError(f"The rules are a preset's name or a Rules, not {quoted(rules)}.")
    return preset(rules) if isinstance(rules, str) else rules


def one_game_of(rules: Rules | str) -> Rules:
    """For a game that stands alone, so that its record is a whole match."""
    rules = as_rules(rules)
    return replace(rules, match_target=0, match_games=0) if rules.adds_up_games else rules


def nearest_preset(rules: Rules) -> tuple[str, dict[str, OptionValue]]:
    """The preset that needs the fewest changes to give these rules, and those changes."""
    options = rules.as_dict().items()
    changes = {
        name: {option: given for option, given in options if getattr(base, option) != given}
        for name, (_, base) in PRESETS.items()
    }
    return min(changes.items(), key=lambda item: len(item[1]))


def rules_title(rules: Rules) -> str:
    """Rules in a few words: `house, game_target=50`."""
    name, changes = nearest_preset(rules)
    return ", ".join([name, *(f"{key}={spell_value(given)}" for key, given in changes.items())])
