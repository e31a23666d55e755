"""The club's commands, against one real server."""

import socket
import stat
import subprocess

import pytest
import trustme

from ginrummy_client.keyring import Keyring
from tests.support.processes import GINRUMMY, User, free_port, wait_until

SHORT = ("--set", "game_target=5")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    host = User(folder / "host")
    yield host.serve("--store", folder / "club.db").address
    host.leave()


@pytest.fixture
def member(users, server):
    return lambda name: users(name, GINRUMMY_SERVER=server, GINRUMMY_NAME=name)


def test_login_remembers_and_a_token_is_carried_and_replaced(users, server):
    laptop, desktop = users("laptop"), users("desktop")
    token = laptop.run("login", "Zoë", "--server", server, "--show-token").stdout
    kept = [path for path in laptop.home.rglob("*") if path.is_file()]
    assert {stat.S_IMODE(path.stat().st_mode) for path in kept} == {0o600}
    assert "is taken" in desktop.refusal("login", "ZOË", "--server", server)
    desktop.run("login", "zoë", "--server", server, "--token", "-", typed=token)
    assert desktop.lines("login", "--new-token")[0]["name"] == "Zoë"
    complaint = laptop.refusal("play")
    assert "does not accept the token" in complaint
    assert token.strip() not in complaint


def test_an_invite_is_played_exported_and_verified(member, tmp_path):
    ann, bob = member("ann"), member("bob")
    hosting = ann.start("play", "--invite", "--autoplay", "easy", "--json", *SHORT).says("\n")
    code = hosting.lines[0]["code"]
    guest = bob.run("play", "--join", code.upper(), "--autoplay", "easy").stdout
    assert guest.startswith("ann (1500 ±350) offers a match. Rules: house, game_target=5;")
    assert "Fair deal" in guest
    assert hosting.wait() == 0
    assert "has been taken" in member("cat").refusal("play", "--join", code)
    result, file = hosting.lines[1], tmp_path / "match.gin.toml"
    bob.run("export", "last", "-o", file)
    assert bob.lines("replay", file)[0]["games"] == result["games"]
    assert bob.lines("verify", result["id"])[0]["games"][0]["remembered"]
    assert bob.lines("verify", file)[0]["games"][0]["remembered"]
    assert not member("cat").lines("verify", file)[0]["games"][0]["remembered"]
    assert bob.lines("profile", "ANN")[0]["head_to_head"][0]["name"] == "bob"


def test_a_challenge_is_declined_then_accepted_watched_and_rated(member):
    dan, eve = member("dan"), member("[b]eve")
    eve.run("login", "--bot")

    def challenge():
        waiting = dan.start("play", "--challenge", "[B]EVE", "--rated", "--clock", "300+5")
        return waiting, waiting.says("to accept").stdout.split("challenge ")[1][:8]

    waiting, ticket = challenge()
    assert f"{ticket}  dan  1500 ±350  house, 300+5, rated" in eve.run("lobby").stdout
    eve.run("decline", ticket)
    assert (waiting.wait(), waiting.stderr) == (1, "[b]eve (bot) declined the challenge.\n")
    playing, ticket = challenge()
    assert "rated" in eve.refusal("accept", ticket, "--autoplay", "easy")
    seats = [playing.says("Waiting"), eve.start("accept", ticket)]
    for seat in seats:
        seat.says("Hand 1")
    watching = dan.start("watch", "last").says("Hand 1")
    wait_until(lambda: any("or pass?" in seat.stdout for seat in seats), "a turn")
    (idle,) = [seat for seat in seats if "or pass?" not in seat.stdout]
    idle.type("pass")
    idle.says("It is not your turn.")
    playing.type("resign\ny")
    assert [each.wait() for each in (*seats, watching)] == [0, 0, 0]
    assert "Deadwood" not in watching.stdout
    assert "dan is now rated" in playing.stdout
    # A forfeit in the first hand is a rated match for the leaver alone.
    assert [(each["name"], each["losses"]) for each in dan.lines("leaderboard")] == [("dan", 1)]


def test_waiting_offers_a_house_bot_and_withdraws_the_ticket(member):
    fay = member("fay")
    waiting = fay.start("play", "--queue", "--rules", "jokers").says("Type bot to play a house bot")
    waiting.type("bot")
    waiting.says("you against medium (bot). Rules: jokers")
    assert [each["kind"] for each in fay.lines("lobby") if each["yours"]] == ["match"]


def test_a_command_that_is_terminated_withdraws_its_ticket(member):
    hal = member("hal")
    waiting = hal.start("play", "--queue", "--rules", "straight").says("Type bot")
    waiting.popen.terminate()
    assert (waiting.wait(), waiting.stderr) == (143, "")
    assert not any(each["yours"] for each in hal.lines("lobby"))


@pytest.mark.parametrize(("redirection", "status"), [("<&-", 0), (">&-", 0), ("1</dev/null", 1)])
def test_a_closed_or_failing_stream_gives_no_traceback(users, redirection, status):
    command = ["sh", "-c", f'"$0" play --bot easy {redirection}', GINRUMMY]
    result = subprocess.run(command, env=users("me").env, input=b"", capture_output=True)
    assert (result.returncode, len(result.stderr.splitlines())) == (status, status)


def test_someone_who_has_played_alone_keeps_their_name_when_they_host(users, monkeypatch):
    me = users("me")
    me.run("login", "gus")
    server = me.serve()
    assert me.run("login", "--server", server.address).stdout.startswith("You are gus at")
    me.run("login", "sam")
    server.kill()
    assert "--server local" in me.refusal("history")
    assert me.lines("login", "--server", "local")[0]["name"] == "gus"
    monkeypatch.setenv("GINRUMMY_HOME", str(me.home))
    assert Keyring("local").tokens("gus")
    assert not Keyring(server.address).tokens("gus")  # Whatever listens there next gets none.


def test_a_host_playing_alone_does_not_take_a_friends_account(users):
    me, friend = users("me"), users("friend")
    server = me.serve()
    friend.run("login", "pi", "--server", server.address)
    me.run("login", "own", "--server", server.address)
    assert "someone who registered" in me.refusal("play", "--server", "local", "--name", "pi")
    assert friend.lines("history") == []
    me.run("play", "--server", "local", "--name", "own")
    assert len(me.lines("history")) == 1


def test_a_record_keeps_a_bots_label(users, tmp_path):
    me, file = users("me"), tmp_path / "match.gin.toml"
    me.run("play", "--bot", "easy", "--autoplay", "easy", *SHORT)
    me.run("export", "last", "-o", file)
    assert "against easy (bot)" in me.run("replay", file).stdout
    assert me.lines("replay", file)[0]["bots"] == [False, True]


def test_a_script_hears_of_a_refused_line_in_json(users):
    lines = users("me").lines("play", "--bot", "easy", typed="dance\n")
    (refusal,) = [line for line in lines if line.get("kind") == "refusal"]
    position = lines[lines.index(refusal) - 1]
    assert "dance" in refusal["message"] and position["choices"]
    assert (position["knock_limit"], position["points"]) == (9, [0, 0])


def test_an_untrusted_certificate_is_named_and_an_authority_stays_with_its_server(users, tmp_path):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    issued = authority.issue_cert("127.0.0.1")
    issued.cert_chain_pems[0].write_to_path(tmp_path / "cert.pem")
    issued.private_key_pem.write_to_path(tmp_path / "key.pem")
    tls = ("--tls-cert", tmp_path / "cert.pem", "--tls-key", tmp_path / "key.pem")
    server = f"tls://127.0.0.1:{users('host').serve(*tls).address.rpartition(':')[2]}"
    me = users("me")
    assert "not trusted" in me.refusal("login", "tia", "--server", server)
    me.run("login", "tia", "--server", server, "--ca", tmp_path / "ca.pem")
    me.run("login", "--server", "local")
    assert me.lines("login", "--server", server)[0]["name"] == "tia"


def test_an_invitation_for_a_mistyped_store_says_that_the_store_is_new(users, tmp_path):
    words = ("admin", "invite", "--store", tmp_path / "typo.db")
    assert "new store" in users("me").run(*words).stderr
    assert users("me").run(*words).stderr == ""


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ("play --server {dead}", 1, "nothing is listening"),
        ("play --server a:b:c", 2, "not an address"),
        ("play --bot expert", 2, "no house bot"),
        ("play --clock 0", 2, "--clock takes"),
        ("play --queue --rated --autoplay easy", 2, "never rated"),
        ("play --name \udcff", 2, "UTF-8"),
        ("replay nosuchid", 1, "no such match"),
        ("accept Bill", 1, "no offer 'Bill'"),
        ("watch lost", 1, "no match 'lost'"),
        ("--json history", 2, "Put --json after the command"),
        ("serve --listen {taken}", 1, "already in use"),
        ("serve --store redis://:hunter2@{dead}", 1, "Cannot use Redis"),
        ("serve --listen 0.0.0.0:1", 2, "--plaintext"),
        ("serve engine", 2, "GINRUMMY_SECRET"),
    ],
)
def test_bad_input_gets_one_sentence(users, words, status, cause):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        places = {"dead": f"127.0.0.1:{free_port()}", "taken": f":{taken.getsockname()[1]}"}
        sentence = users("me").refusal(*words.format(**places).split(), status=status)
    assert cause in sentence
    assert "hunter2" not in sentence
