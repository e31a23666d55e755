"""From a command to the events that it causes."""

from typing import assert_never

from ginrummy_rules.errors import IllegalMove, Malformed
from ginrummy_rules.events import (
    Created,
    Defended,
    DrewForDeal,
    Event,
    GameEnded,
    HandEnded,
    Joined,
    Knocked,
    Played,
    Revealed,
)
from ginrummy_rules.moves import BigGin, Discard, Draw, Join, Knock, Move, Pass, Resign, Show, Take
from ginrummy_rules.options import Rules
from ginrummy_rules.play.commands import Command, Deal, EnterScore, Halt, Play, Timeout
from ginrummy_rules.play.dealing import check_layout, dealt, dealt_from
from ginrummy_rules.play.game import Game, evolve
from ginrummy_rules.play.legality import check_discard, check_turn, defence_for, knock_for
from ginrummy_rules.play.shuffle import (
    SECRET_BYTES,
    commitment_to,
    draw_for_deal,
    first_dealer,
)
from ginrummy_rules.scoring.ending import Cause, Ending
from ginrummy_rules.scoring.showdown import End, outcome
from ginrummy_rules.seats import SEATS, Pair, Seat, other
from ginrummy_rules.table import DEAD_STOCK

MOST_TURNS = 200
MOST_HANDS = 1000


def create(game_id: str, rules: Rules, secret: bytes = b"", number: int = 1) -> Created:
    """A new game. With a secret it deals itself; without, each hand waits for a `Deal`."""
    return Created(game_id, number, rules, commitment_to(secret) if secret else b"", secret)


def decide(game: Game, command: Command) -> list[Event]:
    """The events that a command causes, or a `RulesError`. A repeated join or resign has none."""
    if isinstance(command, Play):
        return _play(game, *command)
    if game.is_over:
        raise IllegalMove("GAME_OVER", "The game is over.")
    match command:
        case Timeout():
            return _timeout(game)
        case Halt():
            return _leave(game, "host", command.seat)
        case Deal():
            _check_dealer(game, command.dealer)
            check_layout(command.layout, command.dealer, game.table.rules)
            return [dealt(command.layout, command.dealer, game.table.rules)]
        case EnterScore():
            return _enter_score(game, command)
        case _:
            assert_never(command)


def _play(game: Game, seat: Seat, move: Move) -> list[Event]:
    if isinstance(move, Join):
        return _join(game, seat, move.contribution)
    if isinstance(move, Resign):
        return _resign(game, seat)
    table, view = game.table, game.view(seat)
    check_turn(view, move)
    match move:
        case Discard():
            check_discard(view, move.card)
            discarded = Played(seat, "discard", move.card)
            return [discarded, *_dead_hand(game)] if _is_last_turn(game) else [discarded]
        case Draw():
            if not (stock := game.stock):
                raise IllegalMove("UNKNOWN_CARD", "The record does not give the stock's next card.")
            return [Played(seat, "draw", stock[0])]
        case Take():
            return [Played(seat, "take", table.pile[-1])]
        case Pass():
            passed = Played(seat, "pass")
            return [passed, *_dead_hand(game)] if table.phase == "last_discard" else [passed]
        case Knock() | BigGin():
            discard = move.card if isinstance(move, Knock) else None
            knocked = Knocked(seat, discard, knock_for(view, move))
            if table.rules.defence == "manual":
                return [knocked]
            return [knocked, *_defend(evolve(game, knocked), other(seat), Show())]
        case Show():
            return _defend(game, seat, move)
        case _:
            assert_never(move)


def _join(game: Game, seat: Seat, contribution: bytes) -> list[Event]:
    if len(contribution) not in (0, SECRET_BYTES):
        raise Malformed(
            "BAD_CONTRIBUTION", f"A contribution is {SECRET_BYTES} random bytes, or none."
        )
    if game.table.setting.joined.of(seat):
        if contribution and contribution != game.seed.contributions.of(seat):
            raise IllegalMove("ALREADY_JOINED", "This seat has joined with another contribution.")
        return []
    if game.is_over:
        raise IllegalMove("GAME_OVER", "The game is over.")
    joined = Joined(seat, contribution)
    game = evolve(game, joined)
    if game.table.phase == "joining" or not game.seed.secret:
        return [joined]
    draws, rules = draw_for_deal(game.seed), game.table.rules
    dealer = first_dealer(draws)
    return [joined, DrewForDeal(draws, dealer), dealt_from(game.seed, 1, dealer, rules)]


def _resign(game: Game, seat: Seat) -> list[Event]:
    ending = game.table.setting.ending
    if ending is None:
        return _leave(game, "resigned", seat)
    if ending.cause == "resigned" and ending.seat in (seat, None):
        return []
    raise IllegalMove("GAME_OVER", "The game is over.")


def _timeout(game: Game) -> list[Event]:
    table = game.table
    if table.phase != "joining":
        return _leave(game, "timeout", table.turn)
    absent = [seat for seat in SEATS if not table.setting.joined.of(seat)]
    return _leave(game, "absent", absent[0] if len(absent) == 1 else None)


def _leave(game: Game, cause: Cause, seat: Seat | None) -> list[Event]:
    """A forfeit, unless the match has yet to see its first deal."""
    info = game.table.setting
    begun = info.number > 1 or info.hand.number or info.score.hands
    return _end_game(game, Ending(cause, seat if begun else None))


def _end_game(game: Game, ending: Ending) -> list[Event]:
    _, secret, contributions = game.seed
    return [GameEnded(ending), *([Revealed(secret, contributions)] if secret else [])]


def _is_last_turn(game: Game) -> bool:
    """Whether the discard about to be made kills the hand."""
    table = game.table
    if table.stock_count <= DEAD_STOCK and not table.rules.last_discard_knock:
        return True
    return (
        len(table.history) >= MOST_TURNS
        and sum(play.action == "discard" for play in table.history) + 1 >= MOST_TURNS
    )


def _dead_hand(game: Game) -> list[Event]:
    return _end_hand(game, "dead", Pair(0, 0), game.table.hand.dealer)


def _defend(game: Game, seat: Seat, move: Show) -> list[Event]:
    table = game.table
    defence = defence_for(game.view(seat), move)
    assert table.setting.showdown and table.setting.showdown.knock
    knock = table.setting.showdown.knock
    end, knocker_points, defender_points = outcome(
        knock.shown.deadwood,
        defence.deadwood,
        table.rules,
        big_gin=knock.discard is None,
        multiplier=table.hand.multiplier,
    )
    points = Pair(knocker_points, knocker_points).put(seat, defender_points)
    ended = _end_hand(game, end, points, table.hand.dealer, table.hand.multiplier > 1)
    return [Defended(seat, defence), *ended]


def _end_hand(
    game: Game, end: End | None, points: Pair[int], dealer: Seat | None, doubled: bool = False
) -> list[Event]:
    rules = game.table.rules
    line = game.table.score.line_for(end, points, rules, doubled=doubled)
    dealer = _next_dealer(dealer, line.winner, rules)
    ended = HandEnded(line, dealer)
    score = game.table.score.adding(line)
    if closer := score.reached_target(rules):
        return [ended, *_end_game(game, Ending("target", closer))]
    if len(score.hands) >= MOST_HANDS:
        return [ended, *_end_game(game, Ending("hand_limit", None))]
    if not game.seed.secret:
        return [ended]
    assert dealer
    return [ended, dealt_from(game.seed, len(score.hands) + 1, dealer, rules)]


def _next_dealer(dealer: Seat | None, winner: Seat | None, rules: Rules) -> Seat | None:
    if winner is None:
        return dealer
    if rules.next_dealer == "alternate":
        return other(dealer) if dealer else None
    return winner if rules.next_dealer == "winner" else other(winner)


def _check_dealer(game: Game, dealer: Seat | None) -> None:
    if game.table.phase != "dealing":
        raise IllegalMove("WRONG_PHASE", "The hand before this one has not ended.")
    due = game.table.setting.next_dealer
    if dealer and due and dealer != due:
        hint = " The option next_dealer says who deals." if game.table.score.hands else ""
        raise IllegalMove("BAD_DEAL", f"It is seat {due}'s deal, not seat {dealer}'s.{hint}")


def _enter_score(game: Game, entered: EnterScore) -> list[Event]:
    _check_dealer(game, entered.dealer)
    if min(entered.points) != 0:
        raise IllegalMove("BAD_SCORE", "Only one player scores in a hand, and never below 0.")
    if entered.end and (entered.end in ("push", "dead")) == any(entered.points):
        scores = "scores nothing" if any(entered.points) else "scores for one player"
        raise IllegalMove("BAD_SCORE", f"A hand whose end is {entered.end} {scores}.")
    if entered.doubled and not game.table.rules.spades_double:
        raise IllegalMove("BAD_SCORE", "No hand scores double in these rules.")
    dealer = entered.dealer or game.table.setting.next_dealer
    return _end_hand(game, entered.end, entered.points, dealer, entered.doubled)
