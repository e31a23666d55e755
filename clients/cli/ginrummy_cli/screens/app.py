"""The whole app: which page shows what."""

from textual.screen import Screen

from ginrummy_cli.match_source import LoadedMatch
from ginrummy_cli.screens.base.live_match import LiveMatch
from ginrummy_cli.screens.base.online_app import OnlineApp
from ginrummy_cli.screens.coach.exercise import ExerciseScreen
from ginrummy_cli.screens.coach.reviewing import Practising
from ginrummy_cli.screens.lobby.screen import Lobby
from ginrummy_cli.screens.offers.offer import Offer
from ginrummy_cli.screens.offers.waiting import Waiting
from ginrummy_cli.screens.replay.screen import ReplayScreen
from ginrummy_cli.screens.standings.tournaments import TournamentPage
from ginrummy_cli.screens.table.screen import TableScreen
from ginrummy_client import Exercise, Ticket
from ginrummy_rules.seats import Seat


class GinApp(OnlineApp):
    def lobby_page(self) -> Screen[None]:
        return Lobby()

    def table_page(self, live: LiveMatch) -> Screen[None]:
        return TableScreen(live)

    def ticket_page(self, ticket: Ticket, is_own: bool) -> Screen[None]:
        return Waiting(ticket) if is_own else Offer(ticket)

    def tournament_page(self, tournament_id: str) -> Screen[None]:
        return TournamentPage(tournament_id)

    def coach_page(self, exercise: Exercise | None) -> Screen[None]:
        return ExerciseScreen(exercise) if exercise else Practising()

    def replay_page(self, match: LoadedMatch, near: Seat, review: bool) -> Screen[None] | None:
        page = ReplayScreen(match, near=near, review=review, coach=self.client.coach)
        return page if page.timeline.moments else None

    def table_in_front(self) -> LiveMatch | None:
        return self.screen.live if isinstance(self.screen, TableScreen) else None
