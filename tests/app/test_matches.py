"""Whole matches, through the command and real server processes."""

from tests.support.processes import wait_until
from tests.support.redis_servers import with_prefix

QUICK = ("--set", "game_target=30")


def test_a_private_match_replays_to_the_same_result_in_a_new_process(users):
    me = users("me")
    (result,) = me.lines("play", "--bot", "easy", "--autoplay", "easy")
    assert result["status"] == "finished"
    assert me.lines("replay", "last") == [result] == me.lines("history")


def test_two_people_in_the_queue_play_a_match_to_500_and_get_the_same_sheet(users, redis_url):
    server = users("host").serve("--store", redis_url)
    words = ["play", "--queue", "--autoplay", "medium", "--json", "--server", server.address]
    words += ["--set", "match_target=500", "--set", "match_bonus=100"]
    north, south = (users(name).start(*words, "--name", name) for name in ("north", "south"))
    assert (north.wait(), south.wait()) == (0, 0)
    (sheet,) = north.lines
    assert south.lines == [sheet]
    assert sorted(sheet["players"]) == ["north", "south"]
    assert [(each["kind"], each["points"]) for each in sheet["bonuses"]] == [("match", 100)]
    assert sheet["totals"][sheet["winner"] - 1] >= 600


def test_both_players_carry_on_after_the_engine_is_killed_in_mid_hand(users, redis_url):
    host = users("host", GINRUMMY_STORE=redis_url)
    engine = host.serve("engine")
    matchmaker = host.serve("matchmaker", "--engine", engine.address)
    words = ["play", "--queue", "--autoplay", "easy", "--server", matchmaker.address]
    words += ["--set", "game_target=200"]
    north, south = (users(name).start(*words, "--name", name) for name in ("north", "south"))
    wait_until(lambda: "You discard" in north.stdout, "a hand to begin")
    engine.kill()
    north.says("Trying again")
    assert "the match" not in north.stdout
    engine.start()
    assert (north.wait(), south.wait()) == (0, 0)
    for player in (north, south):
        assert "Fair deal" in player.stdout
        assert "wins the match" in player.stdout
    assert host.lines("admin", "check")[0]["faults"] == []


def test_a_match_is_played_through_separate_parts_on_a_cluster(users, redis_cluster):
    host = users("host", GINRUMMY_STORE=with_prefix(redis_cluster.url))
    engine = host.serve("engine", "--workers", 2)
    matchmaker = host.serve("matchmaker", "--engine", engine.address)
    host.serve("bots", "--server", matchmaker.address)
    me = users("me", GINRUMMY_SERVER=matchmaker.address)
    (result,) = me.lines("play", "--autoplay", "easy", *QUICK, "--set", "match_target=300")
    assert result["status"] == "finished"
    assert me.lines("replay", "last") == [result]
    (audit,) = host.lines("admin", "check")
    assert (audit["matches"], audit["games"]) == (1, len(result["games"]))
    engine.popen.terminate()
    assert engine.wait() == 0
