"""The lobby: ways to start a match on the left, and all that is open or live on the right."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from rich.text import Text
from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from ginrummy_cli.screens.base.help import TABLE_KEYS, help_page
from ginrummy_cli.screens.base.menus import Ask, Entry, Menu
from ginrummy_cli.screens.base.pages import Confirm
from ginrummy_cli.screens.base.screen import PAIRED, BaseScreen, Key
from ginrummy_cli.screens.coach.menu import CoachMenu
from ginrummy_cli.screens.drawing.canvas import Canvas
from ginrummy_cli.screens.drawing.cards import SHORT, paint_card
from ginrummy_cli.screens.drawing.styler import clipped
from ginrummy_cli.screens.lobby.terms import TermsScreen
from ginrummy_cli.screens.standings.history import History
from ginrummy_cli.screens.standings.leaderboard import Leaderboard
from ginrummy_cli.screens.standings.members import Members
from ginrummy_cli.screens.standings.profile import open_profile
from ginrummy_cli.screens.standings.tournaments import Tournaments
from ginrummy_cli.text.layout.escaping import as_text
from ginrummy_cli.text.matches import rating_phrase, report_sentence, short_terms, terms_phrase
from ginrummy_cli.text.rulebook import rules_in_words
from ginrummy_client import Match, Report, Ticket
from ginrummy_rules import parse_cards
from ginrummy_wire.bot_levels import ABOUT_LEVELS, LEVELS, USUAL_LEVEL

_LOOK_AGAIN_SECONDS = 3
_EMBLEM = parse_cards("7c 7d 7h 7s")


class Lobby(BaseScreen):
    DEFAULT_CSS = """
    Lobby #page { height: 1fr; align: center middle; }
    Lobby #page > * { max-width: 120; }
    Lobby .emblem { height: 4; }
    Lobby Horizontal { height: 1fr; max-height: 18; }
    Lobby Menu { width: 1fr; }
    Lobby Menu:first-child { width: 32; }
    Lobby .caption { height: 2; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._ways, self._open = Menu("Play"), Menu("Open and live")
        self._queue: list[Ticket] = []
        self._live: list[Match] = []
        self._reports: list[Report] = []

    def heading(self) -> str:
        return "Lobby"

    def body(self) -> Iterable[Widget]:
        emblem = self.canvas_widget(self._paint_emblem, "emblem")
        about = self.canvas_widget(self._paint_about, "caption")
        yield Vertical(emblem, Horizontal(self._ways, self._open), about, id="page")

    def main_keys(self) -> Sequence[Key]:
        return (
            Key("up", PAIRED, lambda: self._menu.action_cursor_up()),
            Key("down", "choose", lambda: self._menu.action_cursor_down()),
            Key("left", PAIRED, self._ways.focus),
            Key("right", "change sides", self._open.focus),
            Key("enter", "go", lambda: self._menu.action_select()),
        )

    def other_keys(self) -> Sequence[Key]:
        return (
            Key("question_mark", "how to play", self._help),
            Key("l", "" if self.app.no_color else "light or dark", self.base_app.switch_theme),
            Key("ctrl+c", "quit", self.app.exit),
        )

    def on_mount(self) -> None:
        self.redraw()
        self._ways.highlighted = LEVELS.index(USUAL_LEVEL)
        self.call_after_refresh(self._open.go_to, self.online.just_left)  # So Enter undoes Esc.
        self.online.run_in_background(self._refresh_lists(), self)

    def on_option_list_option_highlighted(self) -> None:
        super().redraw()

    def on_descendant_focus(self) -> None:
        super().redraw()

    def redraw(self) -> None:
        self._ways.fill(self._ways_to_play())
        self._open.fill(list(self._open_entries()) or [Entry("Nobody is waiting or playing.")])
        super().redraw()

    @property
    def _menu(self) -> Menu:
        return self._open if self._open.has_focus else self._ways

    async def _refresh_lists(self) -> None:
        online = self.online
        while True:
            if self.is_active:
                self._queue, self._live, self._reports = await asyncio.gather(
                    online.client.open_tickets(),
                    online.client.live_matches(),
                    online.session.reports_to_answer(),
                )
                self.redraw()
            await asyncio.sleep(_LOOK_AGAIN_SECONDS if self.is_active else 0.2)

    def _ways_to_play(self) -> Iterator[Entry]:
        online, client, push = self.online, self.online.client, self.app.push_screen
        challenge = partial(client.challenge, terms=online.terms)
        by_name = partial(self._ask, "Whom do you challenge?", challenge)
        for level, about in ABOUT_LEVELS.items():
            play = partial(client.challenge, level, replace(online.terms, rated=False))
            yield Entry(f"Play the {level} bot", partial(online.request_ticket, play), about)
        yield Entry(
            "Find an opponent",
            partial(online.request_ticket, partial(client.queue, online.terms)),
            "Wait for someone who wants the same rules and clock.",
        )
        yield Entry(
            "Challenge a member",
            lambda: push(Members(by_name)),
            "See the members, and who is online. They see the rules before they accept.",
        )
        yield Entry(
            "Invite a friend",
            partial(online.request_ticket, partial(client.invite, online.terms)),
            "Get a short code to send them.",
        )
        yield Entry(
            "Join with a code",
            partial(self._ask, "What is the invite's code?", self._invite),
            "Take up a friend's invite, after seeing its rules.",
        )
        yield Entry(
            f"Rules: {rules_in_words(online.terms.rules)}{', rated' * online.terms.rated}",
            lambda: push(TermsScreen()),
            "Choose a preset, change any option, and set the clock.",
        )
        yield Entry(
            "Learn",
            lambda: push(CoachMenu()),
            "A guided first hand, lessons, today's puzzle, your own mistakes, and your level.",
        )
        yield Entry("Tournaments", lambda: push(Tournaments()), "Join one, or see how it stands.")
        yield Entry("History", lambda: push(History()), "Your matches, to replay or review.")
        yield Entry("Leaderboard", lambda: push(Leaderboard()), "The best rated players here.")
        yield Entry(
            "Profile", partial(open_profile, online, ""), "Your rating, totals and head to head."
        )

    def _open_entries(self) -> Iterator[Entry]:
        inbox = self.online.inbox
        own = {each.id for each in inbox.tickets} | {each.id for each in inbox.matches}
        sections = {
            "Challenges to you": map(self._offered, inbox.challenges),
            "Your matches": map(self._resumable, reversed(inbox.matches)),
            "Your offers": map(self._offered, inbox.tickets),
            "Matches to confirm": map(self._reported, self._reports),
            "Open offers": (self._offered(t) for t in self._queue if t.id not in own),
            "Live matches": (self._watchable(m) for m in self._live if m.id not in own),
        }
        for title, found in sections.items():
            if entries := list(found):
                yield from (Entry(title), *entries)

    def _offered(self, ticket: Ticket) -> Entry:
        owner = ticket.owner
        who = f"{clipped(owner.label, 20)} {owner.rating.value:.0f}" if owner.rating else ""
        if owner.name == self.online.session.name:
            who = f"to {clipped(ticket.challenged.label, 20)}" if ticket.challenged else ticket.kind
        about = f"{owner.label} ({rating_phrase(owner.rating)}). {terms_phrase(ticket.terms)}."
        words = _row(who or clipped(owner.label, 20), short_terms(ticket.terms))
        return Entry(words, partial(self.online.follow_ticket, ticket), about, ticket.id)

    def _resumable(self, match: Match) -> Entry:
        live = self.online.live_matches.get(match.id)
        opponent = match.labels[match.names.first == self.online.session.name]
        is_due = live and live.wants_move
        when = "your turn" if is_due else f"{match.started.astimezone():%b %d %H:%M}"
        words = _row(clipped(opponent, 20), f"{when} · {short_terms(match.terms)}")
        about = f"Go back to match {match.id}. {terms_phrase(match.terms)}."
        return Entry(words, partial(self.online.open_match, match.id), about, match.id)

    def _reported(self, report: Report) -> Entry:
        online, match, sentence = self.online, report.match, report_sentence(report)
        answer = partial(online.client.answer_report, match.id, confirm=True)
        question = f"{sentence}. Put it into both players' history?"
        ask = partial(
            Confirm, question, "confirm", "not now", lambda: online.run_in_background(answer())
        )
        about = f"{sentence}. To turn it down: ginrummy reports --decline {match.id}"
        words = _row(clipped(report.reporter.label, 20), "real cards")
        return Entry(words, lambda: self.app.push_screen(ask()), about, match.id)

    def _watchable(self, match: Match) -> Entry:
        players = " v ".join(clipped(label, 18) for label in match.labels)
        watch = partial(self.online.open_match, match.id, watching=True)
        about = f"Watch match {match.id}. {terms_phrase(match.terms)}."
        return Entry(_row(players, short_terms(match.terms)), watch, about, match.id)

    def _ask(self, question: str, request: Callable[[str], Awaitable[Ticket]]) -> None:
        self.app.push_screen(
            Ask(question, lambda line: self.online.request_ticket(partial(request, line)))
        )

    async def _invite(self, code: str) -> Ticket:
        ticket = await self.online.client.ticket(code)
        # Accepting one that is closed brings the reason why it cannot be had.
        return ticket if ticket.status == "open" else await self.online.client.accept(code)

    def _help(self) -> None:
        self.app.push_screen(help_page(TABLE_KEYS, self.online.terms.rules))

    def _paint_emblem(self, canvas: Canvas) -> None:
        palette, session = self.palette, self.online.session
        for place, card in enumerate(_EMBLEM):
            paint_card(canvas.part(5 + 5 * place, 0, *SHORT), palette, card, SHORT)
        where = "on this machine" if session.is_private else f"at {as_text(session.server)}"
        canvas.put(34, 0, "G I N   R U M M Y", palette.accent)
        canvas.put(34, 1, f"{clipped(session.name, 24)}, {where}")
        canvas.put(34, 2, "New to gin? Choose Learn.", palette.muted)

    def _paint_about(self, canvas: Canvas) -> None:
        if entry := self._menu.entry:
            canvas.part(2, 0, canvas.width - 4, 2).wrap(0, as_text(entry.about), self.palette.muted)


def _row(who: str, what: str) -> Text:
    return Text(f" {who} · {what}")
