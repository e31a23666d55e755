"""The real command, on a real terminal."""

from functools import partial

import pytest
from textual.screen import Screen

from ginrummy_cli.screens.base.base_app import BaseApp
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


def test_ctrl_c_quits_on_a_russian_layout_under_the_kitty_protocol(tmp_path):
    words = ["replay", str(ROOT / "tests/data/records/house.gin.toml")]
    with Terminal(words, environment(tmp_path)) as terminal:
        terminal.read_until("Replay")
        terminal.type("\x1b[1089;5u")
        assert terminal.wait(30) == 0


async def test_a_crash_is_raised_and_textual_shows_no_variables(capsys):
    """This rests on private names in Textual, so it is what allows a newer version of that."""

    class Crashing(Screen):
        def on_mount(self):
            token = "hunter" + str(2)
            raise ValueError(len(token))

    app = BaseApp(Crashing)
    app.run_async = partial(app.run_async, headless=True)
    with pytest.raises(ValueError, match="7"):
        await app.run_until_exit()
    assert "hunter2" not in "".join(capsys.readouterr())
    assert not app._exit_renderables
