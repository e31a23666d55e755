"""One's own offer to play, while it waits for an opponent."""

import time
from collections.abc import Sequence
from functools import partial

from rich.text import Text

from ginrummy_cli.directions import PRIVATE, Directions, to_join
from ginrummy_cli.screens.base.help import help_page
from ginrummy_cli.screens.base.screen import BaseScreen, Key
from ginrummy_cli.screens.drawing.canvas import Canvas
from ginrummy_cli.screens.drawing.cards import SMALL, paint_back
from ginrummy_cli.text.layout.escaping import as_text
from ginrummy_cli.text.matches import closed_sentence, terms_phrase, waiting_sentence
from ginrummy_cli.text.phrases import clock_face
from ginrummy_client import Terms, Ticket
from ginrummy_wire.bot_levels import USUAL_LEVEL


class Waiting(BaseScreen):
    def __init__(self, ticket: Ticket) -> None:
        super().__init__()
        self.ticket = ticket
        self._since = time.monotonic()
        self._giving_up = False
        self._way: Directions | None = None  # For an invite.

    def heading(self) -> str:
        return "Waiting"

    def on_mount(self) -> None:
        self.online.run_in_background(self._wait(), self)
        self.set_interval(0.5, self.redraw)

    def paint(self, canvas: Canvas) -> None:
        palette, ticket, waited = self.palette, self.ticket, time.monotonic() - self._since
        y = max(0, (canvas.height - 18) // 2)
        for place in range(5):
            x, lifted = canvas.width // 2 - 13 + 5 * place, int(2 * waited) % 5 == place
            paint_back(canvas.part(x, y + 1 - lifted, *SMALL), palette, SMALL)
        canvas = canvas.part(2, y + 7, canvas.width - 4, canvas.height)
        say = partial(canvas.wrap, centred=True)
        y = say(0, f"{as_text(waiting_sentence(ticket))} {clock_face(int(waited))}", palette.accent)
        y = say(y, f"{terms_phrase(ticket.terms)}.", palette.muted) + 1
        if way := self._way:
            canvas.centre(
                y, Text.assemble("Your invite code is ", (f" {ticket.id} ", palette.button))
            )
            y += 2
            for lead, text in way.ways:
                y = say(say(y, f"{lead}:", palette.muted), as_text(text))
        if caveat := way.caveat if way else PRIVATE * self.online.session.is_private:
            say(y + bool(way), caveat, palette.muted)

    def main_keys(self) -> Sequence[Key]:
        way = self._way
        what = "copy the link" if way and way.link else "copy the command"
        copy = [Key("y", what, partial(self._copy, way.link or way.command))] if way else []
        return [
            Key("b", "play a house bot instead", partial(self._give_up, for_bot=True)),
            *copy,
            Key("escape", "stop waiting", self._give_up),
        ]

    def other_keys(self) -> Sequence[Key]:
        rules = help_page({}, self.ticket.terms.rules)
        return (Key("question_mark", "the rules", partial(self.app.push_screen, rules)),)

    def _copy(self, text: str) -> None:
        self.app.copy_to_clipboard(text)
        self.online.tell("Copied, if your terminal allows it. Shift and a drag also selects text.")

    async def _wait(self) -> None:
        if self.ticket.kind == "invite":
            self._way = await to_join(self.online.session, self.ticket.id)
            self.redraw()
        ticket = await self.online.client.wait_for(self.ticket)
        if not self._giving_up:
            self.app.bell()
            if not ticket.match_id:
                self.online.tell(closed_sentence(ticket))
            self.online.follow_ticket(ticket)

    def _give_up(self, for_bot: bool = False) -> None:
        async def withdraw() -> Ticket:
            ticket = await client.cancel(self.ticket.id)
            if for_bot and not ticket.match_id:
                return await client.challenge(USUAL_LEVEL, Terms(ticket.terms.rules))
            return ticket

        client, self._giving_up = self.online.client, True
        self.online.request_ticket(withdraw)
