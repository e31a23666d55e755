"""Another player's offer, before it is accepted."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text

from ginrummy_cli.screens.base.help import rules_text
from ginrummy_cli.screens.base.pages import Page
from ginrummy_cli.screens.base.screen import Key
from ginrummy_cli.screens.drawing.theme import Palette
from ginrummy_cli.text.layout.escaping import as_text
from ginrummy_cli.text.matches import offer_sentence
from ginrummy_client import Ticket


class Offer(Page):
    """The terms and the whole of the rules, before saying yes."""

    def __init__(self, ticket: Ticket) -> None:
        super().__init__("An offer to play", self._compose_words, prose=True)
        self._ticket = ticket

    def main_keys(self) -> Sequence[Key]:
        online, ticket = self.online, self._ticket
        keys = [
            Key(
                "y",
                "accept",
                partial(online.request_ticket, partial(online.client.accept, ticket.id)),
            )
        ]
        if ticket.challenged:
            decline = partial(online.client.decline, ticket.id)
            keys.append(Key("n", "decline", partial(online.request_ticket, decline)))
        return keys

    def other_keys(self) -> Sequence[Key]:
        return (Key("escape", "lobby", self.online.to_lobby), *self.scroll_keys())

    def _compose_words(self, palette: Palette) -> Text:
        offer = as_text(offer_sentence(self._ticket))
        return Text.assemble((offer, "bold"), "\n\n", rules_text(self._ticket.terms.rules, palette))
