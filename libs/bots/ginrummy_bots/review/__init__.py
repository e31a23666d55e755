"""What was luck in a match, and what was a mistake. docs/review.md gives the method."""

from ginrummy_bots.review.match import review_match
from ginrummy_rules.findings import (
    Alternative,
    Chance,
    Decision,
    HandReview,
    Loss,
    Luck,
    Mistake,
    Review,
    Summary,
)

__all__ = [
    "Alternative",
    "Chance",
    "Decision",
    "HandReview",
    "Loss",
    "Luck",
    "Mistake",
    "Review",
    "Summary",
    "review_match",
]
