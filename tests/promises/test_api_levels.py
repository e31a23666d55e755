"""Today's clients and replicas, and the last release's, beside a version with one more option."""

import asyncio
from functools import partial

import grpc
import pytest
from google.protobuf import descriptor_pool
from google.protobuf.descriptor_pb2 import FileDescriptorSet

from ginrummy.v1 import engine_pb2, matchmaker_pb2
from ginrummy_client import Client, Refused, Update
from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.matches.match import Match
from ginrummy_rules import Resign
from ginrummy_rules.options import OPTIONS
from ginrummy_wire.api_level import API_LEVEL, BONUS_LEVELS, LEVEL_KEY
from ginrummy_wire.methods import ENGINE, MATCHMAKER
from ginrummy_wire.replicas import Replicas
from ginrummy_wire.transport import Address
from tests.support import next_version
from tests.support.bare_game import BareGame
from tests.support.club import eventually, read_to_the_end, refusal, seated
from tests.support.entries import append
from tests.support.next_version import NEW_OPTION
from tests.support.processes import ROOT

UPGRADE = "needs a newer ginrummy"
REFUSED = ("FAILED_PRECONDITION", "UPGRADE_NEEDED")
SHORT = ("--set", "game_target=10")
AUTOPLAY = ("play", "--bot", "easy", "--autoplay", "medium", *SHORT)


@pytest.fixture(scope="session")
def next_packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("next")
    next_version.build(folder)
    return str(folder)


@pytest.fixture
def next_users(users, next_packages):
    return partial(users, PYTHONPATH=next_packages)


@pytest.fixture
def next_server(next_users, redis_url):
    return next_users("host").serve("--store", redis_url)


@pytest.fixture(params=["users", pytest.param("released_users", marks=pytest.mark.outside)])
def older_users(request):
    return request.getfixturevalue(request.param)


def left_open(user, *words):
    """The id of a match against a house bot that the user has walked away from."""
    user.run("play", "--bot", "easy", *words, typed="quit\n")
    return user.lines("history")[0]["id"]


def test_no_option_is_above_the_level_that_clients_state():
    assert max(option.level for option in OPTIONS.values()) <= API_LEVEL


def test_a_released_enum_gains_only_values_that_have_a_level_and_no_kind_of_move_is_new():
    """A released client may raise on either, so either must be kept from it by a level."""
    released = FileDescriptorSet.FromString((ROOT / "protos/released.binpb").read_bytes())
    added = []
    for file in released.file:
        today = descriptor_pool.Default().FindFileByName(file.name)
        for enum in file.enum_type:
            names = {each.name for each in enum.value}
            added += set(today.enum_types_by_name[enum.name].values_by_name) - names
        for move in (each for each in file.message_type if each.name == "Move"):
            names = {each.name for each in move.field}
            added += set(today.message_types_by_name["Move"].fields_by_name) - names
    levelled = {f"BONUS_KIND_{word}" for word in BONUS_LEVELS}
    levelled |= {f"{o.name}_{word}" for o in OPTIONS.values() for word, _ in o.later_values}
    assert released.file and set(added) <= set(map(str.upper, levelled))


def test_an_older_client_plays_and_verifies_on_a_newer_server(next_server, older_users):
    old = older_users("old", GINRUMMY_SERVER=next_server.address)
    assert "Fair deal" in old.run(*AUTOPLAY).stdout
    assert old.lines("verify", "last")[0]["status"] == "verified"


def test_an_older_client_is_told_to_upgrade_for_a_newer_match(next_server, next_users, older_users):
    new = next_users("new", GINRUMMY_SERVER=next_server.address)
    old = older_users("old", GINRUMMY_SERVER=next_server.address)
    (plain,) = new.lines(*AUTOPLAY, "--name", "new")
    assert "Fair deal" in new.run(*AUTOPLAY, *NEW_OPTION).stdout
    finished, live = new.lines("history")[0]["id"], left_open(new, *NEW_OPTION)
    assert [each["id"] for each in old.lines("history", "new")] == [plain["id"]]
    for words in [
        ("verify", finished),
        ("replay", finished),
        ("export", finished),
        ("watch", live),
    ]:
        assert UPGRADE in old.refusal(*words)


def test_an_older_client_is_never_seated_under_newer_terms(next_server, next_users, older_users):
    new = next_users("new", GINRUMMY_SERVER=next_server.address)
    old = older_users("old", GINRUMMY_SERVER=next_server.address)
    old.run("login", "old")
    new.run("login", "new")
    ways = [("--queue",), ("--invite",), ("--challenge", "old")]
    waiting = [new.start("play", *way, *NEW_OPTION) for way in ways]
    for each in waiting:
        each.says("Waiting")
    tickets = {each["id"] for each in new.lines("lobby") if "id" in each}
    assert len(tickets) == len(waiting)
    assert old.lines("lobby") == []
    for ticket in tickets:
        assert UPGRADE in old.refusal("accept", ticket)
    assert old.lines("history") == []


async def test_every_call_about_a_newer_match_is_refused(next_server, next_users):
    new = next_users("new", GINRUMMY_SERVER=next_server.address)
    match_id = await asyncio.to_thread(left_open, new, *NEW_OPTION)
    async with Client(next_server.address) as client:
        await client.register("old")
    replicas, game = Replicas([Address.parse(next_server.address)]), {"game_id": f"{match_id}-1"}

    def ask(name, **fields):
        methods, module = (ENGINE, engine_pb2) if name in ENGINE else (MATCHMAKER, matchmaker_pb2)
        request = getattr(module, f"{name}Request")(**fields)
        return replicas.start(methods[name], request, "" if name in ENGINE else client.token)

    play = replicas.start(ENGINE["Play"], None)
    await play.write(engine_pb2.PlayRequest(start=game))
    for call in [
        read_to_the_end(play),
        read_to_the_end(ask("WatchGame", **game)),
        *(ask(name, **game) for name in ("GetUpdate", "ListUpdates", "SubmitMove")),
        ask("GetMatch", match_id=match_id),
        ask("CreateTicket", rematch_of=match_id),
        ask("CreateTicket", challenge="easy", terms={"preset": "keen"}),
    ]:
        assert await refusal(call) == REFUSED
    catalogue = await ask("GetCatalogue")
    assert catalogue.api_level == API_LEVEL + 1
    assert "keen" not in [each.name for each in catalogue.presets]
    assert not (await ask("ListLiveMatches")).matches
    await replicas.close()


def test_a_newer_client_never_has_its_option_dropped(next_users, older_users, redis_url):
    server = older_users("host").serve("--store", redis_url).address
    new = next_users("new", GINRUMMY_SERVER=server)
    assert "newer ginrummy on the server" in new.refusal(*AUTOPLAY, *NEW_OPTION)
    assert "Fair deal" in new.run(*AUTOPLAY).stdout


def test_what_a_newer_version_stores_under_old_rules_opens_in_an_older(
    next_users, older_users, tmp_path
):
    new, old = next_users("home"), older_users("home")
    (match,) = new.lines(*AUTOPLAY)
    new.run("export", "last", "-o", tmp_path / "match.gin.toml")
    (listed,) = old.lines("history")
    added_since_release = {"voided": False, "at_table": False, "tournament": None}
    assert added_since_release | listed == match
    assert old.lines("verify", tmp_path / "match.gin.toml")[0]["status"] == "verified"
    assert old.lines("admin", "check")[0]["faults"] == []


def test_a_record_with_a_newer_option_is_refused(next_users, users, tmp_path):
    new = next_users("new")
    new.run(*AUTOPLAY, *NEW_OPTION)
    new.run("export", "last", "-o", tmp_path / "match.gin.toml")
    assert UPGRADE in users("old").refusal("verify", tmp_path / "match.gin.toml")


async def test_an_older_replica_refuses_one_match_and_goes_on(club, next_server, next_users):
    new = next_users("new", GINRUMMY_SERVER=next_server.address)
    (account,) = await asyncio.to_thread(new.lines, "login", "new", "--show-token")
    newer = await asyncio.to_thread(left_open, new, *NEW_OPTION)
    known = await asyncio.to_thread(left_open, new)
    await asyncio.to_thread(new.start("play", "--queue", *NEW_OPTION).says, "Waiting")
    next_server.kill()

    me = await club.client(token=account["token"])
    inbox = await anext(me.inbox())
    for listed in (await me.history(), await me.live_matches(), inbox.matches):
        assert [each.id for each in listed] == [known]
    assert not (await me.open_tickets() or inbox.tickets)
    with pytest.raises(Refused, match=UPGRADE):
        await me.match(newer)
    request = engine_pb2.GetUpdateRequest(game_id=f"{newer}-1")
    assert await refusal(club.raw()("GetUpdate", request)) == ("DATA_LOSS", "DAMAGED")

    # Nobody asks about this later match again, so only the sweep can settle it.
    game = await BareGame.made(club)
    await game.submit(1, 0, Resign())
    await eventually(lambda: has_won(game.players[1]))


async def test_a_matchmaker_sweeps_on_past_a_match_that_its_older_engine_refuses(
    club, next_users, users, redis_url
):
    engine = users("engine").serve("engine", "--store", redis_url).address
    separate = ("--store", redis_url, "--engine", engine, "--advertise", engine)
    server = next_users("host").serve("matchmaker", *separate).address
    new = next_users("new", GINRUMMY_SERVER=server)
    assert UPGRADE in new.refusal("play", "--bot", "easy", *NEW_OPTION)

    north, south = [await club.enter_async_context(Client(server)) for _ in range(2)]
    await north.register("north")
    await south.register("south")
    async with north.sit(await seated(north, south)) as one, south.sit(one.match.id) as two:
        updates = [aiter(one), aiter(two)]
        await asyncio.gather(*map(dealt, updates))
        await one.move(Resign())
        while not getattr(await anext(updates[0]), "last", False):
            pass
    await eventually(lambda: has_won(south))


async def dealt(news):
    while not (isinstance(update := await anext(news), Update) and update.view.cards):
        pass


async def has_won(player):
    return (await player.profile()).wins == 1


@pytest.mark.parametrize("word", ["cause", "match_status", "end", "bonus"])
async def test_a_match_settled_with_a_newer_word_is_left_out_of_lists(club, word):
    north, south = await club.player("north"), await club.player("south")
    newer, known = await seated(north, south), await seated(north, south)
    words = {"cause": "target", "match_status": "finished", "end": "gin", "bonus": "game"}
    words[word] = "newer"
    settled = stored.GameSettled(
        hands=[{"end": words.pop("end"), "points": [5, 0]}],
        game={"bonuses": [{"kind": words.pop("bonus")}]},
        **words,
    )
    store, stream = club.hosts[0].matchmaker.store, Match(newer).name
    entry = stored.Entry(game_settled=settled).SerializeToString()
    await append(store, stream, entry, after=(await store.last(stream)).tip)
    assert [each.id for each in await north.history()] == [known]


@pytest.mark.parametrize("stated", ["0", "-1", "two", "1.5", "9" * 5000])
async def test_a_level_that_is_no_number_is_refused(club, stated):
    async with grpc.aio.insecure_channel(str((await club.host()).address)) as channel:
        call = channel.unary_unary("/ginrummy.v1.MatchmakerService/GetCatalogue")
        failed = await refusal(call(b"", metadata=[(LEVEL_KEY, stated)]))
    assert failed == ("INVALID_ARGUMENT", "BAD_REQUEST")


async def test_an_unknown_option_in_a_request_is_refused_and_not_dropped(club):
    me, request = await club.player("me"), matchmaker_pb2.CreateTicketRequest(challenge="easy")
    request.terms.rules.MergeFromString(b"\xb8\x3e\x07")
    failed = await refusal(club.raw()("CreateTicket", request, me.token))
    assert failed == ("INVALID_ARGUMENT", "BAD_RULES")
