import re
from dataclasses import replace

import pytest

from ginrummy_rules import Malformed, Rules, preset
from ginrummy_rules.options import OPTIONS, level_of, spell_value
from ginrummy_rules.presets import PRESETS, rules_title
from ginrummy_rules.rulebook import explain
from tests.support.processes import ROOT


@pytest.mark.parametrize("option", OPTIONS.values(), ids=OPTIONS)
def test_each_option_takes_its_range_and_refuses_the_rest_by_name(option):
    lowest, highest = option.allowed[0], option.allowed[-1]
    for given in (lowest, highest):
        assert getattr(preset(**{option.name: f" {given} ".upper()}), option.name) == given
    wrong = [lowest - 1, highest + 1, True, 1.0] if type(lowest) is int else [2]
    for given in [*wrong, "", "maybe", None, [lowest]]:
        with pytest.raises(Malformed, match=f"The option {option.name} must be"):
            preset(**{option.name: given})


@pytest.mark.parametrize(
    ("name", "given", "meant"),
    [
        ("Game-Target", "1,000", {"game_target": 1000}),
        ("spades double", "yes", {"spades_double": True}),
        ("oklahoma", "Ace Gin", {"oklahoma": "ace_gin"}),
        ("oklahoma", False, {"oklahoma": "off"}),
        ("defence", "ｍａｎｕａｌ", {"defence": "manual"}),
    ],
)
def test_options_are_read_as_people_type_them(name, given, meant):
    assert preset(**{name: given}) == Rules(**meant)


def test_an_unknown_name_gets_the_nearest():
    with pytest.raises(Malformed, match=r"no rule option 'defense'. Did you mean 'defence'\?"):
        preset(defense="auto")
    with pytest.raises(Malformed, match=r"no preset 'oklahome'. Did you mean 'oklahoma'\?"):
        preset("oklahome")
    with pytest.raises(Malformed, match="Choose from house, jokers"):
        preset("xyzzy")


@pytest.mark.parametrize("change", [{"oklahoma": "ace_one"}, {"spades_double": True}])
@pytest.mark.parametrize("first_draw", ["stock", "eleven"])
def test_what_needs_an_upcard_is_refused_without_one(change, first_draw):
    with pytest.raises(Malformed, match=f"{next(iter(change))} needs a first upcard"):
        preset(first_draw=first_draw, **change)


@pytest.mark.parametrize(
    "both",
    [
        {"ace_runs": "high", "jokers": 1},
        {"ace_runs": "corner", "mixed_suit_runs": True},
        {"match_games": 2, "match_target": 500},
    ],
)
def test_options_that_exclude_each_other_are_refused_by_name(both):
    with pytest.raises(Malformed) as refused:
        preset(**both)
    assert all(name in refused.value.message for name in both)


def test_only_what_the_first_release_lacks_needs_level_2():
    assert [name for name in PRESETS if level_of(preset(name)) > 1] == ["corner"]
    assert [level_of(preset(first_draw=each)) for each in ("stock", "eleven")] == [1, 2]


@pytest.mark.parametrize("name", PRESETS)
def test_any_preset_can_be_shortened_and_is_still_known_by_its_name(name):
    assert rules_title(preset(name)) == name
    assert rules_title(preset(name, game_target=7)) == f"{name}, game_target=7"


@pytest.mark.parametrize("option", OPTIONS.values(), ids=OPTIONS)
def test_the_explanation_follows_every_option(option):
    base = preset(jokers=int(option.name != "ace_runs"), columns=3)
    values = option.allowed if len(option.allowed) < 12 else option.allowed[1:4]
    told = {tuple(explain(replace(base, **{option.name: given}))) for given in values}
    assert len(told) == len(values)


def documented(heading):
    """The rows of a table in docs/rules.md, by the name in their first cell."""
    page = (ROOT / "docs/rules.md").read_text(encoding="utf-8")
    section = page.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    rows = [line.split("|")[1:-1] for line in section.splitlines() if line.startswith("| `")]
    return {name.strip(" `"): [cell.strip() for cell in rest] for name, *rest in rows}


def test_the_docs_list_every_option_and_preset_as_it_is():
    assert documented("Options") == {
        name: [option.values, spell_value(getattr(Rules(), name)), option.about]
        for name, option in OPTIONS.items()
    }
    assert {
        name: (about, preset(**dict(re.findall(r"(\w+)=(\w+)", changes))))
        for name, (about, changes) in documented("Presets").items()
    } == PRESETS
