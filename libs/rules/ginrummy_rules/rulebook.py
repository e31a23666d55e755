"""The game explained to someone who has never played, from the options so that it cannot drift."""

from typing import NamedTuple

from ginrummy_rules.cards import pack
from ginrummy_rules.options import Rules
from ginrummy_rules.play.decide import MOST_TURNS


class Paragraph(NamedTuple):
    subject: str
    text: str

    def __str__(self) -> str:
        return f"{self.subject}. {self.text}"


def explain(rules: Rules) -> list[Paragraph]:
    """The rules, in the order in which a player needs them."""
    parts = {
        "The aim": _aim(rules),
        "Melds": _melds(rules),
        "The deal": _deal(rules),
        "A turn": _turn(),
        "Ending a hand": _knock(rules),
        "The showdown": _defence(rules),
        "Scoring a hand": _score(rules),
        "The next hand": _dead(rules),
        "The game": _game(rules),
        "Hollywood scoring": _columns(rules),
        "The match": _match(rules),
    }
    return [
        Paragraph(subject, " ".join(filter(None, sentences)))
        for subject, sentences in parts.items()
        if sentences
    ]


def _aim(rules: Rules) -> list[str]:
    return [
        "Gin rummy is for two players. By drawing and discarding, you sort your",
        f"{rules.hand_size} cards into groups called melds. Cards in no meld are your deadwood,",
        f"and you want less of it than your opponent has. An ace counts {rules.ace_value}, a jack,",
        "queen or king 10, and any other card its number.",
    ]


def _melds(rules: Rules) -> list[str]:
    run = "of any suits, like 4h 5c 6s" if rules.mixed_suit_runs else "of one suit, like 4h 5h 6h"
    jokers = "one joker (Jk), which is" if rules.jokers == 1 else "two jokers (Jk), which are"
    aces = {
        "low": "The ace is low, so A-2-3 is a run and Q-K-A is not.",
        "high": "The ace is low or high, so A-2-3 and Q-K-A are runs, but K-A-2 is not.",
        "corner": "Runs go round the corner, so A-2-3, Q-K-A and K-A-2 are all runs.",
    }[rules.ace_runs]
    return [
        "A set is three or four cards of one rank, like 9c 9d 9s (c, d, h and s are clubs,",
        "diamonds, hearts and spades; T is a ten). A run is three or more cards in sequence,",
        f"{run}. {aces} A card can be in only one meld.",
        _when(
            rules.jokers,
            f"The pack has {jokers} wild: a joker stands for any card, but a meld needs at least "
            f"two other cards. A joker in no meld counts {rules.joker_value}.",
        ),
    ]


def _deal(rules: Rules) -> list[str]:
    opening = {
        "offer": "One card, the upcard, is turned up to start the discard pile. The player who did"
        " not deal may take it or pass, and then the dealer may. If both pass, the first of them"
        " draws from the stock.",
        "stock": "The player who did not deal starts, by drawing from the stock.",
        "eleven": "The player who did not deal gets one more card, which the dealer does not see,"
        " and starts by discarding or knocking.",
    }[rules.first_draw]
    return [
        "Each player draws a card, and the higher rank deals first. Each gets",
        f"{rules.hand_size} of the {len(pack(rules.jokers))} cards, and the rest lie face down as",
        "the stock.",
        opening,
    ]


def _turn() -> list[str]:
    return [
        "Draw the top card of the stock, or take the upcard, the top of the pile. Then",
        "discard one card face up. You may not discard the card that you have just taken from the",
        "pile.",
    ]


def _knock(rules: Rules) -> list[str]:
    limit = rules.knock_limit
    ace = "only gin will do" if rules.oklahoma == "ace_gin" else "the limit is 1"
    return [
        f"If your discard leaves you with deadwood of {limit} or less, you may"
        " knock: discard, and show your melds. You never have to. A knock with no deadwood at all"
        " is called gin."
        if limit
        else "When your discard leaves you with no deadwood at all, you may knock:"
        " discard, and show your melds. That is called gin, and nothing less ends a hand.",
        _when(
            limit and rules.oklahoma != "off",
            f"If the hand's first upcard counts less than {limit}, its value is the knock limit"
            f"{' (a joker counts 10)' if rules.jokers else ''}; if it is an ace, {ace}.",
        ),
        _when(
            rules.big_gin_bonus,
            f"If all {rules.hand_size + 1} cards meld after your draw, you may declare big gin "
            "and not discard.",
        ),
    ]


def _defence(rules: Rules) -> list[str]:
    ever = rules.layoffs == "always" or (rules.layoffs == "except_gin" and rules.knock_limit)
    gin = "even against gin" if rules.layoffs == "always" else "but not against gin"
    return [
        "The other player, the defender, then shows their own melds.",
        f"They may also lay off, {gin}: get rid of deadwood by adding a fourth card to one of the"
        " knocker's sets, or cards to either end of a run."
        if ever
        else "They may not add cards to the knocker's melds.",
        "The best defence is played for you."
        if rules.defence == "auto"
        else "As defender you choose what to show, or ask for the best.",
    ]


def _score(rules: Rules) -> list[str]:
    undercuts = "less, or the same," if rules.tie == "undercut" else "less,"
    return [
        f"Gin scores {rules.gin_bonus} plus the defender's deadwood.",
        _when(rules.big_gin_bonus, f"Big gin scores {rules.big_gin_bonus} plus that deadwood."),
        _when(
            rules.knock_limit,
            "After any other knock, a knocker with less deadwood scores the difference. If the "
            f"defender has {undercuts} that is an undercut: the defender scores "
            f"{rules.undercut_bonus} plus the difference.",
        ),
        _when(rules.knock_limit and rules.tie == "push", "With equal deadwood, nobody scores."),
        _when(rules.spades_double, "If the first upcard was a spade, the hand scores double."),
    ]


def _dead(rules: Rules) -> list[str]:
    dealer = {
        "alternate": "the other player",
        "loser": "its loser",
        "winner": "its winner",
    }[rules.next_dealer]
    return [
        "If a discard without a knock leaves only two cards in the stock, or",
        f"{MOST_TURNS} turns go by, the hand is dead and nobody scores.",
        _when(
            rules.last_discard_knock,
            "When the stock runs down, the opponent may first take that last discard, but only to "
            "knock at once.",
        ),
        f"After a hand that scored, {dealer} deals; otherwise the same player deals again.",
    ]


def _game(rules: Rules) -> list[str]:
    shutout_at = min(rules.shutout_at or rules.game_target, rules.game_target)
    prizes = [
        _when(rules.shutout_bonus, f"{rules.shutout_bonus} more"),
        _when(rules.shutout_doubles, "your points from hands a second time"),
    ]
    extras = {"gin": rules.gin_boxes, "an undercut": rules.undercut_boxes}
    boxes = [f"{count} for {end}" for end, count in extras.items() if count]
    return [
        f"It ends when a player's points from hands reach {rules.game_target}.",
        _when(rules.game_bonus, f"That player then gets a game bonus of {rules.game_bonus}."),
        _when(
            rules.box_bonus,
            f"Each player gets a box bonus of {rules.box_bonus} for every hand that they won.",
        ),
        _when(
            rules.box_bonus and boxes,
            f"Extra boxes, which pay the same, are given too: {' and '.join(boxes)}."
            + " A hand that scores double doubles them." * rules.spades_double,
        ),
        _when(
            any(prizes),
            f"Reaching {shutout_at} before your opponent has won a hand is a shutout, which pays "
            f"{' and '.join(filter(None, prizes))} at the end.",
        ),
        "The higher total wins, bonuses included; equal totals go to whoever reached the target."
        if rules.winner == "tally"
        else "Whoever reached the target wins, whatever the totals.",
    ]


def _columns(rules: Rules) -> list[str]:
    if rules.columns == 1:
        return []
    return [
        "Three such games are kept side by side, in columns. Your first win",
        "goes in the first column, your second in the first two, and later ones in all three. A",
        f"column closes, with its own bonuses, when someone reaches {rules.game_target} in it, and",
        "a win then skips it. Play ends when all three are closed. Their totals are added up, and",
        "whoever closed more of them counts as having reached the target.",
        _when(rules.last_column_doubles, "The third column's totals, with bonuses, count twice."),
    ]


def _match(rules: Rules) -> list[str]:
    games = "one game" if rules.match_games <= 1 else f"{rules.match_games} games"
    return [
        f"Game totals add up until someone has {rules.match_target} or more and the"
        " totals differ. The higher total wins."
        if rules.match_target
        else f"A match is {games}.",
        _when(
            rules.match_games,
            "The totals add up, and the higher wins. While they are equal, another game is played.",
        ),
        _when(rules.match_bonus, f"Its winner gets a match bonus of {rules.match_bonus}."),
        "Resigning, or running out of time, loses the game and the match whatever the score.",
    ]


def _when(condition: object, sentence: str) -> str:
    return sentence if condition else ""
