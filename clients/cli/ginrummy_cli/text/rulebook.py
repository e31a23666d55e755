"""The rules as pages of text."""

from ginrummy_cli.text.layout.lines import BLANK, Line, row
from ginrummy_rules.options import OPTIONS, Rules, spell_value
from ginrummy_rules.presets import PRESETS, nearest_preset
from ginrummy_rules.rulebook import explain


def rules_in_words(rules: Rules) -> str:
    """For a screen, where nobody types an option's name: `house; game target: 50`."""
    name, changes = nearest_preset(rules)
    said = (
        f"{OPTIONS[key].title}: {OPTIONS[key].title_of(given)}" for key, given in changes.items()
    )
    return "; ".join([name, *said]).lower()


def preset_lines() -> list[Line]:
    width = max(map(len, PRESETS)) + 2
    lines = [Line(f"{name:<{width}}{about}", " " * width) for name, (about, _) in PRESETS.items()]
    hint = "`ginrummy rules PRESET` explains one, and `--options` lists what --set changes."
    return [*lines, BLANK, Line(hint)]


def explanation_lines(rules: Rules, preset: str) -> list[Line]:
    base = PRESETS[preset].rules.as_dict()
    changes = [
        f"{name}={spell_value(given)}"
        for name, given in rules.as_dict().items()
        if given != base[name]
    ]
    lines = [
        Line(f"Gin rummy: the {preset} rules{', with ' if changes else ''}{', '.join(changes)}")
    ]
    for paragraph in explain(rules):
        lines += [BLANK, Line(str(paragraph))]
    return lines


def option_lines(rules: Rules) -> list[Line]:
    lines = []
    for name, given in rules.as_dict().items():
        lines.append(row(f"{name} = {spell_value(given)}  ({OPTIONS[name].values})"))
        lines.append(Line(f"    {OPTIONS[name].about}", indent="    "))
    return lines
