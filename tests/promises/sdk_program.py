"""A program written from the docs of the first release. It must run on every later one.

python sdk_program.py SERVER NAME PRESET
"""

import asyncio
import json
import sys

from ginrummy_bots import bot_named
from ginrummy_client import Client, Clock, DealCheck, Terms, Update
from ginrummy_rules import preset
from ginrummy_rules.record import read_record, write_record


def promised_parts(view):
    table, hand = view.table, view.table.hand
    return [
        (view.seat, view.rules.game_target, view.phase, view.cards, view.drawn),
        (table.turn, table.stock_count, table.pile, table.taken_by(1)),
        [(seat, action, card) for seat, action, card in table.history],
        (hand.number, hand.dealer, hand.knock_limit, hand.multiplier),
        [(column.points.of(1), column.boxes.of(2)) for column in table.score.columns],
    ]


async def main(server, name, rules):
    checks, events = [], set()
    async with Client(server) as client:
        await client.register(name, bot=True)
        ticket = await client.challenge("easy", Terms(preset(rules, game_target=10), Clock(60, 60)))
        async with client.sit(ticket.match_id) as sitting:
            async for news in sitting:
                if isinstance(news, Update):
                    events.update(type(event).__name__ for event in news.events)
                    json.dumps(promised_parts(news.view))
                    if news.choices:
                        await sitting.move(bot_named("medium")(news.view))
                elif isinstance(news, DealCheck):
                    checks.append([news.fault, news.doubt, news.remembered])
        match, record, _ = await client.replay(ticket.match_id)
        assert read_record(write_record(record)).sheet == match.sheet == sitting.match.sheet
        assert await client.history() == [match]
        profile = await client.profile()
        assert profile.wins + profile.losses == len(await client.head_to_head()) == 1
    print(json.dumps({"status": match.sheet.status, "checks": checks, "events": sorted(events)}))


asyncio.run(main(*sys.argv[1:]))
