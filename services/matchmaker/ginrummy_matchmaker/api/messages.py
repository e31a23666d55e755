"""The matchmaker's state, as the API's messages."""

from collections.abc import Iterable, Mapping

from ginrummy.v1 import club_pb2, organiser_pb2, pad_pb2, score_pb2
from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.matches.match import Match
from ginrummy_matchmaker.organising.acts import Act
from ginrummy_matchmaker.players.account import Account
from ginrummy_matchmaker.players.invitations import Invitation
from ginrummy_matchmaker.players.names import CLOSED_NAME
from ginrummy_matchmaker.players.ratings import PROVISIONAL_DEVIATION
from ginrummy_matchmaker.players.standings import Rivalry, Standing
from ginrummy_matchmaker.reports import Report
from ginrummy_matchmaker.repository import Repository, Stream
from ginrummy_matchmaker.terms import public_terms
from ginrummy_matchmaker.tickets.ticket import Ticket
from ginrummy_rules import Sheet
from ginrummy_rules.scoring.settlement import GameResult, GameSheet
from ginrummy_wire.api_level import BONUS_LEVELS
from ginrummy_wire.enums import is_known, number, numbers_of
from ginrummy_wire.scores import write_sheet
from ginrummy_wire.times import write_time


async def messages_for(repository: Repository, streams: Iterable[Stream]) -> "Messages":
    ids = {p.id for stream in streams for p in stream.players() if p.kind != "house_bot"}
    return Messages({each.id: each for each in await repository.load_readable(Account, list(ids))})


class Messages:
    """Streams keep the names that players had then. These messages have the ones they have now."""

    def __init__(self, accounts: Mapping[str, Account]) -> None:
        self._accounts = accounts

    def player(self, player: stored.Player) -> club_pb2.Player:
        message = player_message(player)
        if account := self._accounts.get(player.id):
            message.name = CLOSED_NAME if account.is_closed else account.player.name
            message.closed = account.is_closed
        return message

    def ticket(self, ticket: Ticket) -> club_pb2.Ticket:
        offer = ticket.offer
        return club_pb2.Ticket(
            id=ticket.id,
            kind=number(club_pb2.TicketKind, offer.kind),
            status=number(club_pb2.TicketStatus, ticket.status),
            owner=self.player(offer.owner),
            challenged=self.player(offer.challenged) if offer.challenged.id else None,
            terms=public_terms(offer.terms),
            match_id=ticket.closure.match_id if ticket.closure else "",
            rematch_of=offer.rematch_of,
            create_time=write_time(ticket.time_ms),
            expire_time=write_time(offer.expires_ms),
        )

    def match(self, match: Match, playing: GameResult | None = None) -> club_pb2.Match:
        sheet = Sheet("aborted", match.sheet.games) if match.is_voided else match.sheet
        if playing:
            sheet = sheet._replace(games=(*sheet.games, GameSheet(*playing)))
        return club_pb2.Match(
            id=match.id,
            players=map(self.player, match.made.players),
            terms=public_terms(match.made.terms),
            sheet=write_sheet(sheet),
            game_ids=match.game_ids,
            create_time=write_time(match.time_ms),
            end_time=write_time(match.settled_ms) if match.is_over else None,
            new_ratings=map(_rating, () if match.is_voided else match.new_ratings),
            voided=match.is_voided,
            at_table=bool(match.record),
            tournament_id=match.made.tournament_id,
        )

    def leader(self, standing: Standing, level: int) -> club_pb2.Profile:
        profile = profile_message(standing.totals.player, standing, level)
        profile.player.CopyFrom(self.player(standing.totals.player))
        profile.wins, profile.losses = (
            profile.rated_wins,
            profile.rated_matches - profile.rated_wins,
        )
        return profile

    def head_to_head(self, rivalry: Rivalry) -> club_pb2.HeadToHead:
        totals = rivalry.totals
        opponent = self.player(totals.opponent)
        return club_pb2.HeadToHead(opponent=opponent, wins=totals.wins, losses=totals.losses)

    def report(self, report: Report) -> pad_pb2.Report:
        return pad_pb2.Report(
            match=self.match(report.match),
            reporter=self.player(report.reported.reporter),
            status=number(pad_pb2.ReportStatus, report.status),
        )

    def act(self, act: Act) -> organiser_pb2.Act:
        done = act.done
        members = list(map(self.player, done.members))
        return organiser_pb2.Act(
            time=write_time(act.time_ms),
            organiser=self.player(done.organiser) if done.organiser.id else None,
            kind=number(organiser_pb2.ActKind, done.kind),
            members=members,
            match_id=done.match_id,
            detail="" if any(each.closed for each in members) else done.detail,
        )

    def invitation(self, invitation: Invitation, code: str = "") -> organiser_pb2.Invitation:
        return organiser_pb2.Invitation(
            id=invitation.short_id,
            code=code,
            note=invitation.note,
            create_time=write_time(invitation.time_ms),
        )


def player_message(player: stored.Player) -> club_pb2.Player:
    """For a player who comes from their account, and so has today's name."""
    kind = "person" if player.kind == "guest" else player.kind
    return club_pb2.Player(
        name=player.name,
        kind=number(club_pb2.PlayerKind, kind if is_known(club_pb2.PlayerKind, kind) else None),
        rating=_rating(player.rating) if player.HasField("rating") else None,
    )


def member_message(account: Account, standing: Standing, is_online: bool) -> club_pb2.Member:
    return club_pb2.Member(
        player=player_message(standing.rated(account.player)),
        online=is_online,
        organiser=account.is_organiser,
        create_time=write_time(account.time_ms),
    )


def profile_message(player: stored.Player, standing: Standing, level: int) -> club_pb2.Profile:
    """For a caller at this API level."""
    totals, detail = standing.totals, standing.totals.detail
    return club_pb2.Profile(
        player=player_message(standing.rated(player)),
        wins=totals.wins,
        losses=totals.losses,
        rated_matches=totals.rated_matches,
        hands_won=totals.hands_won,
        gins=totals.gins,
        undercuts=totals.undercuts,
        bonuses=[
            club_pb2.BonusTotal(kind=kind, points=min(totals.bonuses.get(word, 0), 2**32 - 1))
            for word, kind in numbers_of(score_pb2.BonusKind.DESCRIPTOR).items()
            if word not in BONUS_LEVELS
            or (BONUS_LEVELS[word] <= level and totals.bonuses.get(word))
        ],
        rated_wins=min(detail.rated_wins, totals.rated_matches),
        hands=detail.hands,
        points_for=detail.points_for,
        points_against=detail.points_against,
        form=[each.startswith("W") for each in detail.form],
    )


def _rating(rating: stored.Rating) -> club_pb2.Rating:
    provisional = rating.deviation > PROVISIONAL_DEVIATION
    return club_pb2.Rating(value=rating.value, deviation=rating.deviation, provisional=provisional)
