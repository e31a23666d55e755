"""A score pad: a match at a real table, of which only each hand's score is kept."""

from ginrummy_rules.cards import pack, value
from ginrummy_rules.errors import IllegalMove
from ginrummy_rules.events import Event, Joined
from ginrummy_rules.options import Rules
from ginrummy_rules.play.commands import EnterScore
from ginrummy_rules.play.decide import create
from ginrummy_rules.play.game import result_of
from ginrummy_rules.play.legality import check_limit
from ginrummy_rules.record.hands import GameBuilder
from ginrummy_rules.scoring.settlement import GameSheet, Sheet, settle_game, settle_match
from ginrummy_rules.scoring.showdown import End, outcome
from ginrummy_rules.seats import SEATS, Pair, Seat, other

MOST_HANDS = 500


class Pad:
    """A new game begins where one ends, until the match does."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.hands = rules, list[EnterScore]()
        self._games: list[GameBuilder] = []
        self._settled: list[GameSheet] = []
        self.is_over = False

    def add(self, hand: EnterScore) -> None:
        """Raises a RulesError, and changes nothing, if the hand cannot follow."""
        if self.is_over:
            raise IllegalMove("GAME_OVER", f"The match ended with hand {len(self.hands)}.")
        if len(self.hands) == MOST_HANDS:
            raise IllegalMove("BAD_SCORE", f"A pad holds at most {MOST_HANDS} hands.")
        number = len(self._settled) + 1
        builder = self._games[-1] if len(self._games) == number else _new_game(number, self.rules)
        builder.do(hand)
        self._games[number - 1 :] = [builder]
        self.hands.append(hand)
        if builder.game.is_over:
            self._settled.append(self._sheet_of(builder))
            self.is_over = self.sheet.status != "unfinished"

    def undone(self) -> "Pad":
        """The pad without its last hand."""
        pad = Pad(self.rules)
        for hand in self.hands[:-1]:
            pad.add(hand)
        return pad

    @property
    def is_between_games(self) -> bool:
        return 0 < len(self._settled) == len(self._games)

    @property
    def games(self) -> tuple[tuple[Event, ...], ...]:
        return tuple(tuple(builder.events) for builder in self._games)

    @property
    def sheet(self) -> Sheet:
        in_play = map(self._sheet_of, self._games[len(self._settled) :])
        return settle_match(self.rules, [*self._settled, *in_play])

    def _sheet_of(self, builder: GameBuilder) -> GameSheet:
        return settle_game(self.rules, result_of(builder.game.table))


def by_points(
    seat: Seat | None, points: int, end: End | None, rules: Rules, doubled: bool = False
) -> EnterScore:
    """A hand that a seat won or, with None, that nobody did."""
    if seat is None and not points:
        return EnterScore(Pair(0, 0), end or "dead")
    if seat not in SEATS:
        raise IllegalMove("BAD_SCORE", "Say which of the two players scored.")
    bonus = max(rules.gin_bonus, rules.undercut_bonus, rules.big_gin_bonus)
    most = (bonus + _most_deadwood(rules)) * (2 if rules.spades_double else 1)
    if not 1 <= points <= most:
        raise IllegalMove("BAD_SCORE", f"A hand scores 1 to {most} in these rules, not {points}.")
    return EnterScore(Pair(0, 0).put(seat, points), end, doubled=doubled)


def by_deadwood(
    knocker: Seat, deadwood: int, defence: int, rules: Rules, big_gin: bool, doubled: bool
) -> EnterScore:
    """A hand scored from the knocker's deadwood, and the defender's after laying off."""
    if knocker not in SEATS:
        raise IllegalMove("BAD_SCORE", "Say which of the two players knocked.")
    if big_gin and (deadwood or not rules.big_gin_bonus):
        why = "Big gin leaves no deadwood." if deadwood else "These rules have no big gin."
        raise IllegalMove("NO_BIG_GIN", why)
    if defence > (most := _most_deadwood(rules)):
        raise IllegalMove("BAD_SCORE", f"A hand holds at most {most} deadwood, not {defence}.")
    check_limit(deadwood, rules.knock_limit, "The knocker has", rules)
    end, won, lost = outcome(deadwood, defence, rules, big_gin=big_gin, multiplier=1 + doubled)
    return EnterScore(Pair(won, won).put(other(knocker), lost), end, doubled=doubled)


def _new_game(number: int, rules: Rules) -> GameBuilder:
    builder = GameBuilder(create("", rules, number=number))
    builder.add(Joined(seat, b"") for seat in SEATS)
    return builder


def _most_deadwood(rules: Rules) -> int:
    values = sorted((value(card, rules) for card in pack(rules.jokers)), reverse=True)
    return sum(values[: rules.hand_size])
