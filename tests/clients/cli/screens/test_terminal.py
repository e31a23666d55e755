"""The real command, on a real terminal."""

from tests.support.processes import ROOT, environment, free_port
from tests.support.terminal import Terminal


def test_ctrl_c_restores_the_terminal_and_says_how_to_resume(tmp_path):
    env = environment(tmp_path, PYTHONIOENCODING="ascii")
    with Terminal(["play"], env) as terminal:
        terminal.read_until("Your turn")
        terminal.type("\x03")
        assert terminal.wait() == 0
    assert terminal.output.isascii()
    assert "ginrummy resume " in terminal.output.rpartition("\x1b[?1049l")[2]


def test_a_refusal_at_the_start_is_one_sentence_and_opens_no_screen(tmp_path):
    with Terminal(["--server", f"127.0.0.1:{free_port()}"], environment(tmp_path)) as terminal:
        assert terminal.wait() == 1
    (sentence,) = terminal.output.splitlines()
    assert sentence.startswith("Cannot reach the server at")


def test_replay_opens_the_viewer_at_the_hand_asked_for(tmp_path):
    words = ["replay", str(ROOT / "tests/data/records/house.gin.toml"), "--hand", "2"]
    with Terminal(words, environment(tmp_path, PYTHONIOENCODING="utf-8")) as terminal:
        terminal.read_until("Replay · Hand 2 · open cards")
        terminal.type("\x1b")
        assert terminal.wait() == 0
