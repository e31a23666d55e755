"""The examples in the README and the guides are run as they are written."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from google.protobuf import json_format

from ginrummy.v1 import moves_pb2
from ginrummy_rules.play.commands import Play
from ginrummy_rules.presets import PRESETS
from ginrummy_wire.moves import read_move
from tests.support.positions import after_draw
from tests.support.processes import ROOT, Process, free_port, wait_until

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)


@pytest.fixture
def server(users, tmp_path):
    return users("host").serve("--store", tmp_path / "club.db").address


def test_the_readmes_commands_print_what_it_shows(users, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    me = users("me")
    examples = re.findall(
        r"^\$ ginrummy (.*)\n([^$]*)", "".join(blocks("README.md", "console")), re.M
    )
    assert len(examples) > 3
    for command, shown in examples:
        pattern = re.escape(shown).replace(re.escape("..."), ".*")
        assert re.fullmatch(pattern, me.run(*shlex.split(command)).stdout, re.S), command


def test_the_score_pads_example_prints_what_it_shows(users, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (example,) = blocks("docs/club.md", "console")
    typed, command, shown = re.fullmatch(
        r"\$ printf '(.*?)' \| ginrummy (.*?)\n(.*)", example, re.S
    ).groups()
    printed = users("me").run(*command.split(), typed=typed.replace("\\n", "\n")).stdout
    assert re.fullmatch(re.escape(shown).replace(re.escape("..."), ".*"), printed, re.S)


def test_the_tournaments_example_prints_what_it_shows(users):
    me, (example,) = users("me"), blocks("docs/tournaments.md", "console")
    made = written = "k3v9x2m1qa"
    for command, shown in re.findall(r"^\$ ginrummy (.*)\n([^$]*)", example, re.M):
        printed = me.run(*shlex.split(command.replace(written, made))).stdout
        made = re.search(r"\((\w+)\)", printed)[1] if made == written else made
        pattern = re.escape(shown.replace(written, made)).replace(re.escape("..."), ".*")
        assert re.fullmatch(pattern, printed, re.S), command


def test_the_python_client_plays_a_match(server):
    (program,) = blocks("docs/python.md", "python")
    printed = subprocess.check_output([sys.executable, "-c", program, server], text=True)
    assert printed.startswith("The deals were fair.\nPair(")


def test_the_example_bot_plays_in_the_arena_and_on_a_server(users, server, tmp_path):
    example, me = ROOT / "examples/bot.py", users("me", GINRUMMY_SERVER=server)
    assert len(example.read_text().splitlines()) <= 20
    arena = me.run("arena", f"{example}:decide", "easy", "--games", 2, "--jobs", 1)
    assert re.search(r"Games forfeited +0 +0", arena.stdout)
    bot = Process([sys.executable, example, "robot", server], tmp_path, "bot", users("bot").env)
    try:
        bot.start()
        wait_until(lambda: me.lines("lobby"), "the bot to queue")
        words = ("--challenge", "robot", "--autoplay", "easy", "--set", "game_target=5")
        (result,) = me.lines("play", *words)
        assert (result["status"], result["bots"]) == ("finished", [False, True])
        bot.says(f"Match {result['id']} finished")
    finally:
        bot.kill()


def test_the_example_bot_says_in_a_sentence_why_it_cannot_start(users, server):
    users("owner").run("login", "taken", "--server", server)
    for words, cause in (
        (["taken", server], "taken"),
        (["robot", f"127.0.0.1:{free_port()}"], "nothing is listening"),
        (["robot", "127.0.0.1:port"], "HOST:PORT"),
    ):
        command = [sys.executable, ROOT / "examples/bot.py", *words]
        ended = subprocess.run(command, env=users("bot").env, capture_output=True, text=True)
        (sentence,) = ended.stderr.splitlines()
        assert ended.returncode == 1 and cause in sentence


def test_the_programs_for_bot_builders_run_in_order(tmp_path):
    programs = blocks("docs/building-bots.md", "python")
    ending = "print(play(OfflineGame(seed=2).view()))"
    command = [sys.executable, "-c", "\n".join([*programs, ending])]
    won, searched, *differences, reward, agent = subprocess.check_output(
        command, cwd=tmp_path, text=True
    ).splitlines()
    assert re.fullmatch(r"Seat [12] wins\.", won) and reward == "The last reward was -1"
    assert {searched, agent} <= {"Take()", "Pass()"}
    assert differences and all("where hard plays" in line for line in differences)


def test_the_stubs_are_generated_as_the_guide_says(tmp_path):
    (script,) = blocks("docs/api.md", "shell")
    (tmp_path / "protos").symlink_to(ROOT / "protos")
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=env, check=True)
    assert "EngineServiceStub" in (tmp_path / "stubs/ginrummy/v1/engine_pb2_grpc.py").read_text()


def test_the_guide_names_every_preset_and_its_knock_shows_its_melds():
    guide = (ROOT / "docs/api.md").read_text()
    named = re.search(r"`terms.preset` names the rules:(.*?)\. ", guide, re.S)[1]
    assert re.findall(r"`(\w+)`", named) == list(PRESETS)
    knock = read_move(json_format.Parse(*blocks("docs/api.md", "json"), moves_pb2.Move()))
    playing = after_draw("4h 5h 6h 7h 9c 9d 9h 9s 2c 3d Kd", "2d 3c 8c Td Qh Ks 5s 7d Jh Ah")
    shown = playing.do(Play(1, knock)).table.setting.showdown.knock.shown
    assert (shown.melds, shown.deadwood) == (knock.melds, 5)


@pytest.mark.outside
def test_the_grpcurl_calls_play_a_match(server):
    script, env = "".join(blocks("docs/api.md", "sh")), os.environ | {"SERVER": server}
    env["no_proxy"] = "127.0.0.1"
    printed = subprocess.check_output(["bash", "-eo", "pipefail", "-c", script], env=env, text=True)
    assert "STATUS_FINISHED" in printed
    assert '"stock":["CARD_' in printed


@pytest.mark.outside
def test_the_curl_call_registers(users, tmp_path):
    port = free_port()
    users("host").serve("--store", tmp_path / "club.db", "--web", port)
    env = os.environ | {"WEB": f"http://127.0.0.1:{port}", "no_proxy": "127.0.0.1"}
    (script,) = blocks("docs/api.md", "bash")
    printed = subprocess.check_output(["bash", "-ec", script], env=env)
    assert json.loads(printed)["player"]["kind"] == "PLAYER_KIND_BOT"


def test_the_guide_explains_every_reason_that_a_server_can_give():
    sources = [*ROOT.glob("services/**/*.py"), *ROOT.glob("libs/wire/ginrummy_wire/*.py")]
    sources += ROOT.glob("libs/rules/**/*.py")
    raising = r"(?:invalid|not_now|not_found|forbidden|unauthenticated|over_limit|try_again"
    raising += r'|Malformed|IllegalMove|Refusal)\(\s*(?:[\w.]+,\s*)?"([A-Z_]+)"'
    reasons = {each for path in sources for each in re.findall(raising, path.read_text())}
    local = {
        "BAD_ADDRESS",
        "BAD_TLS",
        "BAD_DEAL",
        "UNKNOWN_CARD",
        "NO_RECORD",
    }  # Flags, records and offline games.
    assert len(reasons) > 40
    assert (
        reasons - local - set(re.findall(r"`(\w+)`", (ROOT / "docs/api.md").read_text())) == set()
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text().lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_a_club_is_set_up_as_the_guide_says(users, redis_url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scripts, port = blocks("docs/hosting.md", "sh"), free_port()
    here = {"YOUR-HOST": "localhost", "0.0.0.0:443": f"127.0.0.1:{free_port()}"}
    here |= {"0.0.0.0": "127.0.0.1", "7470": str(port), "redis://127.0.0.1:6379": redis_url}

    def commands(word):
        (script,) = (each.replace("\\\n", "") for each in scripts if word in each)
        script = re.sub("|".join(map(re.escape, here)), lambda found: here[found[0]], script)
        return [shlex.split(line, comments=True)[1:] for line in script.splitlines()]

    subprocess.run(["openssl", *commands("openssl req")[0]], check=True, capture_output=True)
    (export,), serve, invite, login, appoint = commands("--members-only")
    host, member = users("host", **dict([export.split("=", 1)])), users("member")
    host.start(*serve).says("is ready")
    code = host.run(*invite).stdout.split()[0]
    member.run(*[code if word == "CODE" else word for word in login], "--ca", "fullchain.pem")
    assert "is now an organiser" in host.run(*appoint).stdout
    assert [each["organiser"] for each in member.lines("members")] == [True]


def test_the_reviews_program_lists_the_mistakes(tmp_path):
    (tmp_path / "match.gin.toml").symlink_to(ROOT / "tests/data/mistakes.gin.toml")
    command = [sys.executable, "-c", *blocks("docs/review.md", "python")]
    *mistakes, luck = subprocess.check_output(command, cwd=tmp_path, text=True).splitlines()
    assert mistakes and all(re.match(r"\d+ \d+ [A-Z]", each) for each in mistakes) and float(luck)


def test_the_guides_own_bot_plays_in_the_arena(users, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(*blocks("docs/bots.md", "python"))
    arena = users("me").run("arena", "mine:play", "easy", "--games", 2, "--jobs", 1)
    assert re.search(r"Games forfeited +0 +0", arena.stdout)
