"""Matches with known mistakes in them."""

from ginrummy_client import Terms, Update
from ginrummy_rules import Resign, preset
from ginrummy_rules.notation.moves import parse_move
from tests.support.club import seated
from tests.support.screens import stack

# Seat 1 opens. Taking 3c and discarding Kd leaves 2 deadwood; after that, drawing 7h is gin.
DEAL = "Ac 2c 4h 5h 6h 9c 9d 9s 2d Kd", "Ts Js Qs 9h 3h 5c 6d 8c Qd Kh", "3c 7h 8d"
# North passes up the card that makes a meld, and then breaks up another.
BLUNDERS = ("1 pass", "2 pass", "1 draw", "1 discard 9s", "2 draw", "2 discard Kh")


def stack_the_deal(monkeypatch):
    stack(monkeypatch, *DEAL, preset("house"))


async def play_moves(match_id, north, south, moves, resign=True):
    """Makes these moves, each written with its seat, and then north resigns."""
    async with north.sit(match_id) as one, south.sit(match_id) as two:
        seats = {"1": (one, aiter(one)), "2": (two, aiter(two))}
        for _, news in seats.values():
            await anext(news)

        async def turn_of(seat):
            sitting, news = seats[seat]
            while not (isinstance(update := await anext(news), Update) and update.choices):
                pass
            return sitting

        for move in moves:
            await (await turn_of(move[0])).move(parse_move(move[1:]).move)
        await turn_of("1")
        if resign:
            await one.move(Resign())
            async for _ in seats["1"][1]:
                pass
    return match_id


async def blundered(monkeypatch, north, south, terms=None):
    """The id of a finished match in which north made two mistakes."""
    stack_the_deal(monkeypatch)
    return await play_moves(await seated(north, south, terms or Terms()), north, south, BLUNDERS)


def move(words):
    return parse_move(words).move
