import pytest


def test_legal_moves_and_scores_agree_with_openspiel_over_whole_hands():
    pytest.importorskip("pyspiel", reason="OpenSpiel has no wheel for this Python or machine.")
    from tests.libs.rules.openspiel import compare_hands

    seen = compare_hands(300)
    for each in (
        "knock",
        "gin",
        "undercut",
        "push",
        "dead",
        "last-discard knocks",
        "cards laid off",
    ):
        assert seen[each], each
