"""Real Chromium, and people who use the page as a person would: by touch, or by keys."""

import hashlib
import json
import os
import re
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

from tests.support.processes import ROOT, SEED_VARIABLE

# Browsers count localhost as secure, so only another name shows what plain http takes away.
INSECURE_HOST = "gin.test"
STORED = "ginrummy:/:"  # What the keys of a page at the root start with.
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
_AXE = ROOT / "clients/web/node_modules/axe-core/axe.min.js"
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")

# What a player could press now, by its words.
_OFFERED = """() => {
  const within = document.querySelector("dialog[open]") ?? document;
  const buttons = [...within.querySelectorAll(".actions .button, .melding .gold")];
  const words = buttons.map((each) => each.textContent.trim().split(" ")[0]);
  return words.length ? words : null;
}"""

expect.set_options(timeout=60_000)


@asynccontextmanager
async def chromium():
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
    assert program, "Install Chromium, or name it in the variable CHROMIUM."
    rules = f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1, MAP other.test 127.0.0.1"
    async with async_playwright() as playwright:
        arguments = [rules, "--no-proxy-server", "--disable-gpu"]
        browser = await playwright.chromium.launch(executable_path=program, args=arguments)
        yield browser
        await browser.close()


class Person:
    """Someone with a browser of their own. Any error in their page is kept in `errors`."""

    def __init__(self, page, url, by_touch):
        self.page, self.url, self.by_touch, self.errors = page, url, by_touch, []
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        page.on("console", self._note)

    @classmethod
    async def arriving(cls, browser, url, device, label, pace=0, **options):
        context = await browser.new_context(**device, **{"reduced_motion": "reduce"} | options)
        context.set_default_timeout(60_000)
        # Their part of each shuffle follows from this key, so the test's deals repeat.
        key = hashlib.sha256(f"{os.environ.get(SEED_VARIABLE)} {label}".encode()).hexdigest()
        stored = json.dumps({f"{STORED}shuffle-key": json.dumps(key), f"{STORED}pace": str(pace)})
        await context.add_init_script(f"try {{ Object.assign(localStorage, {stored}) }} catch {{}}")
        return cls(await context.new_page(), url, "has_touch" in device)

    async def in_another_tab(self):
        tab = Person(await self.page.context.new_page(), self.url, self.by_touch)
        tab.errors = self.errors
        await tab.page.goto(self.page.url)
        return tab

    def _note(self, message):
        is_network = re.match(
            "Failed to load resource|WebSocket connection|The Cross-O", message.text
        )
        if message.type == "error" and not is_network:
            self.errors.append(message.text)

    async def open(self, path=""):
        await self.page.goto(f"{self.url}#/{path}")

    async def sign_in_with(self, token):
        script = f"localStorage['{STORED}token'] ??= {json.dumps(json.dumps(token))}"
        await self.page.context.add_init_script(f"try {{ {script} }} catch {{}}")

    async def press(self, words, role="button"):
        name = re.compile(f"^{re.escape(words)}")
        within = self.page.locator("dialog[open], body:not(:has(dialog[open]))")
        await self.touch(within.get_by_role(role, name=name).last)

    async def touch(self, target, **options):
        await (target.tap(**options) if self.by_touch else target.click(**options))

    async def fill(self, label, text):
        await self.page.get_by_label(re.compile(f"^{label}")).fill(text)

    async def sees(self, words):
        await expect(self.page.get_by_text(words).filter(visible=True).first).to_be_visible()

    async def offered(self):
        """Waits for something to do at the table."""
        return await (await self.page.wait_for_function(_OFFERED)).json_value()

    @property
    def cards(self):
        return self.page.locator(".board [aria-pressed]")

    async def hand(self):
        """What a screen reader says of each card, from left to right and top to bottom."""
        return await self.cards.evaluate_all(
            """(cards) => cards
                .sort((a, b) => getComputedStyle(a).zIndex - getComputedStyle(b).zIndex)
                .map((card) => card.ariaLabel)"""
        )

    async def tap_card(self, label):
        card = self.page.get_by_role("button", name=label, exact=True).first
        await self.touch(card, position={"x": 12, "y": 30})

    async def best_discard(self):
        hand = await self.hand()
        leaves = {i: re.search(r"leaves (\d+)", label) for i, label in enumerate(hand)}
        place = min((int(found[1]), i) for i, found in leaves.items() if found)[1]
        return place, hand[place]

    async def move(self):
        """Does the next thing, knocking when it can. Gives what it did, or None at the end."""
        offered = await self.offered()
        keys = {"Continue": "Enter", "Next": "Enter", "Show": "Enter", "Big": "g", "Gin": "g"}
        keys |= {"Knock": "n", "Draw": "Space", "Pass": "p", "Discard": None}
        word = next((word for word in keys if word in offered), None)
        if word is None:
            return None
        button = self.page.locator(".actions .button", has_text=word)
        if word == "Show":
            button = self.page.locator(".melding .gold")
        pressed = await button.first.element_handle()
        if word == "Discard":
            await self._discard()
        elif self.by_touch:
            await (self.page.locator(".spot.stock") if word == "Draw" else button.first).tap()
        else:
            await self.page.keyboard.press(keys[word])
        if word == "Knock":
            confirm = self.page.locator("dialog .gold")
            pressed = await confirm.element_handle()
            await (confirm.tap() if self.by_touch else self._enter_on(confirm))
        await pressed.wait_for_element_state("hidden")
        return word

    async def _enter_on(self, target):
        await expect(target).to_be_focused()
        await self.page.keyboard.press("Enter")

    async def _discard(self):
        place, label = await self.best_discard()
        if self.by_touch:
            await self.tap_card(label)
            await self.tap_card(label)
            return
        count = await self.cards.count()
        for key in min(["ArrowRight"] * (place + 1), ["ArrowLeft"] * (count - place), key=len):
            await self.page.keyboard.press(key)
        await self.page.keyboard.press("Enter")

    async def play_until(self, word):
        while word not in await self.offered():
            assert await self.move(), f"The match ended without {word}."

    async def play_to_the_end(self):
        """Gives the kinds of move that it made."""
        made = set()
        while word := await self.move():
            made.add(word)
        return made

    @property
    def match_id(self):
        return re.search(r"#/(?:match|replay)/(\w+)", self.page.url)[1]

    async def accessibility_faults(self):
        if not await self.page.evaluate("'axe' in window"):
            await self.page.evaluate(_AXE.read_text())
        found = await self.page.evaluate("axe.run({ preload: false, resultTypes: ['violations'] })")
        return [
            (each["id"], node["html"]) for each in found["violations"] for node in each["nodes"]
        ]
