"""Draws docs/table.svg: the real client, some turns into a seeded match against the house."""

import asyncio
import os
import random
import tempfile
from html import escape
from pathlib import Path

from rich.color import Color
from rich.style import Style
from textual.pilot import Pilot
from textual.strip import Strip

from ginrummy_app.private_server import private_server
from ginrummy_bots import bot_named
from ginrummy_cli.flags import ServerChoice
from ginrummy_cli.intents import Intent
from ginrummy_cli.screens.app import GinApp
from ginrummy_cli.screens.flow import prepare_start
from ginrummy_cli.screens.table.screen import TableScreen
from ginrummy_cli.session import opened
from ginrummy_client import Terms
from ginrummy_rules import Discard, Knock
from ginrummy_rules.cards import Cards
from ginrummy_rules.play import shuffle

PICTURE = Path(__file__).parents[1] / "docs" / "table.svg"
COLUMNS, ROWS, WIDTH, HEIGHT = 80, 24, 10, 20
SEED = 3

# Fonts leave seams between blocks, so these are drawn: left, top, width, height, opacity.
BLOCKS = {
    "▄": (0, 10, 10, 10, 1),
    "▀": (0, 0, 10, 10, 1),
    "▏": (0, 0, 1, 20, 1),
    "░": (0, 0, 10, 20, 0.3),
    "─": (0, 10, 10, 1, 1),
}


def seeded(cards: Cards, seed: shuffle.Seed, purpose: str, number: int) -> Cards:
    return tuple(random.Random(f"{SEED} {purpose} {number}").sample(cards, len(cards)))


async def play_until_a_knock(pilot: Pilot[None]) -> None:
    """Plays a first hand, and stops in a later one with a card chosen that allows a knock."""
    while True:
        await pilot.pause()
        table = pilot.app.screen
        assert isinstance(table, TableScreen)
        if table.showdown:
            await pilot.press("enter")
        elif turn := table.turn:
            view, best = turn.update.view, turn.update.choices[0].move
            if view.table.hand.number > 1 and isinstance(best, Knock):
                await pilot.press(*str(best.card))
                return
            move = bot_named("medium")(view)
            if isinstance(move, Discard):
                await pilot.press(*str(move.card), "enter")
            else:
                await table.live.answer(move)


def svg(strips: list[Strip]) -> str:
    """Each character is placed by itself, so the picture holds in any monospaced font."""
    boxes, letters = [], []
    for row, strip in enumerate(strips):
        x, y = 0, row * HEIGHT
        for text, style, _ in strip.simplify():
            style = style or Style()
            ink, ground = colour(style.color), colour(style.bgcolor)
            ink, ground = (ground, ink) if style.reverse else (ink, ground)
            boxes.append(box(x, y, len(text) * WIDTH, HEIGHT, ground))
            cells = [(x + place * WIDTH, char) for place, char in enumerate(text) if char != " "]
            for at, char in cells:
                if char in BLOCKS:
                    left, top, width, height, opacity = BLOCKS[char]
                    boxes.append(box(at + left, y + top, width, height, ink, opacity))
            bold = ' font-weight="bold"' if style.bold else ""
            if spans := [
                f'<tspan x="{at}">{escape(c)}</tspan>' for at, c in cells if c not in BLOCKS
            ]:
                letters.append(f'<text y="{y + 16}" fill="{ink}"{bold}>{"".join(spans)}</text>')
            x += len(text) * WIDTH
    size = f'width="{COLUMNS * WIDTH}" height="{ROWS * HEIGHT}"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-size="16.5"'
            f' viewBox="0 0 {COLUMNS * WIDTH} {ROWS * HEIGHT}" shape-rendering="crispEdges"'
            ' font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">',
            "<title>The table in ginrummy, with a knock on offer</title>",
            *boxes,
            *letters,
            "</svg>\n",
        ]
    )


def box(x: int, y: int, width: int, height: int, fill: str, opacity: float = 1) -> str:
    faint = f' opacity="{opacity}"' if opacity < 1 else ""
    return f'<path d="M{x} {y}h{width}v{height}H{x}z" fill="{fill}"{faint}/>'


def colour(given: Color | None) -> str:
    return given.get_truecolor().hex if given else "none"


async def main() -> None:
    shuffle.shuffled = seeded
    async with opened(ServerChoice(private_server, name="player"), house_bots=True) as session:
        app = GinApp(
            session, await prepare_start(session, Intent("challenge", "medium", Terms())), pace=0
        )
        async with app.run_test(size=(COLUMNS, ROWS)) as pilot:
            await play_until_a_knock(pilot)
            await pilot.pause()
            PICTURE.write_text(svg(app.screen._compositor.render_strips()), encoding="utf-8")
            app.exit()  # Or its timers would outlast its screens.


if __name__ == "__main__":
    for name in list(os.environ):
        if name.startswith("GINRUMMY_") or name in ("NO_COLOR", "COLORFGBG"):
            del os.environ[name]
    with tempfile.TemporaryDirectory() as home:
        os.environ["GINRUMMY_HOME"] = home
        asyncio.run(main())
