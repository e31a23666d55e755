"""Moves and choices."""

from collections.abc import Iterable
from typing import assert_never

from ginrummy.v1 import moves_pb2
from ginrummy_rules import (
    BigGin,
    Choice,
    Discard,
    Draw,
    Join,
    Knock,
    Malformed,
    Move,
    Pass,
    Resign,
    Show,
    Take,
)
from ginrummy_rules.melds import Melds
from ginrummy_wire.cards import (
    read_card,
    read_cards,
    read_layoffs,
    read_melds,
    write_card,
    write_cards,
    write_layoffs,
    write_melds,
)

_Move = moves_pb2.Move
_BARE: dict[str | None, Move] = {"pass": Pass(), "draw": Draw(), "take": Take(), "resign": Resign()}


def read_move(message: moves_pb2.Move) -> Move:
    match kind := message.WhichOneof("kind"):
        case "discard":
            return Discard(read_card(message.discard.card))
        case "knock":
            return Knock(read_card(message.knock.card), _read_named(message.knock))
        case "big_gin":
            return BigGin(_read_named(message.big_gin))
        case "show":
            return Show(_read_named(message.show), read_cards(message.show.layoffs))
        case "join":
            return Join(message.join.contribution)
        case None:
            raise Malformed("BAD_MOVE", "The move is empty; set one of its kinds.")
        case _:
            return _BARE[kind]


def write_move(move: Move) -> moves_pb2.Move:
    match move:
        case Discard(card):
            return _Move(discard=_Move.Discard(card=write_card(card)))
        case Draw():
            return _Move(draw=_Move.Draw())
        case Take():
            return _Move(take=_Move.Take())
        case Pass():
            message = _Move()
            getattr(message, "pass").SetInParent()  # A keyword in Python.
            return message
        case Knock(card, melds):
            return _Move(knock=_Move.Knock(card=write_card(card), melds=_write_named(melds)))
        case BigGin(melds):
            return _Move(big_gin=_Move.BigGin(melds=_write_named(melds)))
        case Show(melds, layoffs):
            return _Move(show=_Move.Show(melds=_write_named(melds), layoffs=write_cards(layoffs)))
        case Join(contribution):
            return _Move(join=_Move.Join(contribution=contribution))
        case Resign():
            return _Move(resign=_Move.Resign())
        case _:
            assert_never(move)


def write_choice(choice: Choice) -> moves_pb2.Choice:
    move, deadwood, melds, layoffs = choice
    return moves_pb2.Choice(
        move=write_move(move),
        deadwood=deadwood,
        melds=write_melds(melds),
        layoffs=write_layoffs(layoffs),
    )


def read_choices(messages: Iterable[moves_pb2.Choice]) -> tuple[Choice, ...]:
    """The choices, less any whose kind of move a newer server added."""
    return tuple(
        Choice(
            read_move(each.move),
            each.deadwood if each.HasField("deadwood") else None,
            read_melds(each.melds),
            read_layoffs(each.layoffs),
        )
        for each in messages
        if each.move.WhichOneof("kind")
    )


def _read_named(move: _Move.Knock | _Move.BigGin | _Move.Show) -> Melds | None:
    return read_melds(move.melds.melds) if move.HasField("melds") else None


def _write_named(melds: Melds | None) -> _Move.Melds | None:
    return None if melds is None else _Move.Melds(melds=write_melds(melds))
