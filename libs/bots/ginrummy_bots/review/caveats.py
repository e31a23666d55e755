"""The options under which a review is less sure."""

from ginrummy_rules import Rules


def caveats_for(rules: Rules, unjudged_hands: int) -> tuple[str, ...]:
    bonuses = (rules.gin_bonus, rules.undercut_bonus)
    hands = "One hand has" if unjudged_hands == 1 else f"{unjudged_hands:,} hands have"
    usual = {"mixed_suit_runs": False, "ace_runs": "low", "ace_value": 1}
    unusual = [option for option, value in usual.items() if getattr(rules, option) != value]
    doubts = {
        f"{hands} no cards in the record, so nothing there is judged.": unjudged_hands,
        f"With hand_size={rules.hand_size} the verdicts are less sure: "
        "the review has had little practice at it.": rules.hand_size != 10,
        f"With {' and '.join(unusual)} the verdicts are less sure: "
        "the review has had less practice at such rules.": unusual,
        "With jokers the verdicts are less sure: "
        "the review guesses only roughly who holds them.": rules.jokers,
        "With a gin_bonus or undercut_bonus outside 10 to 50 the verdicts are less sure: "
        "the review has had little practice at it.": min(bonuses) < 10 or max(bonuses) > 50,
        "This big_gin_bonus may make it right to pass up gin and wait for big gin, "
        "which the review does not consider.": rules.big_gin_bonus > rules.gin_bonus + 15,
        "With three columns, moves and chances are weighed "
        "by the score in one column only.": rules.columns > 1,
        f"With {'a match_target' if rules.match_target else 'match_games'}, moves and chances are "
        "weighed by the game in play, not by the match's totals.": rules.adds_up_games,
        "Moves are weighed by hand points, so the extra boxes for gin and undercuts "
        "are left out.": rules.box_bonus and (rules.gin_boxes or rules.undercut_boxes),
        "With defence=manual, the defender's melds and lay-offs are not judged.": (
            rules.defence == "manual"
        ),
    }
    return tuple(sentence for sentence, applies in doubts.items() if applies)
