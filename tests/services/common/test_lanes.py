"""Callers take turns in rotation, however much one of them asks for."""

import asyncio

from ginrummy_service.lanes import Caller, Lane, Semaphores


async def order_of_turns(callers, subjects=None):
    lane, order = Lane(share=1), []

    async def fetch():
        await asyncio.sleep(0)

    def turn(caller):
        return lane.turn(
            caller, (subjects or {}).get(caller, ""), fetch, lambda _: order.append(caller)
        )

    await asyncio.gather(*map(turn, callers))
    return order


async def test_a_caller_with_many_connections_holds_up_another_by_one_turn():
    greedy = [Caller("greedy", str(connection)) for connection in range(50)]
    assert (await order_of_turns([*greedy, Caller("modest")])).index(Caller("modest")) == 1


async def test_connections_that_share_an_address_take_turns_too():
    greedy, modest = Caller("club", "first"), Caller("club", "second")
    assert (await order_of_turns([*[greedy] * 50, modest])).index(modest) == 1


async def test_many_connections_at_one_game_hold_up_a_neighbour_at_another_by_one_turn():
    greedy, modest = [Caller("club", str(number)) for number in range(50)], Caller("club", "modest")
    assert (await order_of_turns([*greedy, modest], {modest: "another"})).index(modest) == 1


async def test_a_key_leaves_nothing_behind_even_when_its_waiter_gives_up():
    semaphores = Semaphores(1)
    async with semaphores.holding("key"):
        waiting = asyncio.create_task(semaphores.acquire("key"))
        await asyncio.sleep(0)
        waiting.cancel()
        await asyncio.wait([waiting])
    assert not (semaphores._semaphores or semaphores._users)
