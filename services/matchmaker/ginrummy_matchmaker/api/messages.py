"""The matchmaker's state, as the API's messages."""

from ginrummy.v1 import club_pb2, score_pb2
from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.matches.match import Match
from ginrummy_matchmaker.players.standings import Rivalry, Standing
from ginrummy_matchmaker.terms import public_terms
from ginrummy_matchmaker.tickets.ticket import Ticket
from ginrummy_rules.scoring.settlement import GameResult, GameSheet
from ginrummy_wire.enums import is_known, number, numbers_of
from ginrummy_wire.scores import write_sheet
from ginrummy_wire.times import write_time


def player_message(player: stored.Player) -> club_pb2.Player:
    kind = player.kind if is_known(club_pb2.PlayerKind, player.kind) else None
    return club_pb2.Player(
        name=player.name,
        kind=number(club_pb2.PlayerKind, kind),
        rating=_rating(player.rating) if player.HasField("rating") else None,
    )


def ticket_message(ticket: Ticket) -> club_pb2.Ticket:
    offer = ticket.offer
    return club_pb2.Ticket(
        id=ticket.id,
        kind=number(club_pb2.TicketKind, offer.kind),
        status=number(club_pb2.TicketStatus, ticket.status),
        owner=player_message(offer.owner),
        challenged=player_message(offer.challenged) if offer.challenged.id else None,
        terms=public_terms(offer.terms),
        match_id=ticket.closure.match_id if ticket.closure else "",
        rematch_of=offer.rematch_of,
        create_time=write_time(ticket.time_ms),
        expire_time=write_time(offer.expires_ms),
    )


def match_message(match: Match, playing: GameResult | None = None) -> club_pb2.Match:
    sheet = match.sheet
    if playing:
        sheet = sheet._replace(games=(*sheet.games, GameSheet(*playing)))
    return club_pb2.Match(
        id=match.id,
        players=map(player_message, match.made.players),
        terms=public_terms(match.made.terms),
        sheet=write_sheet(sheet),
        game_ids=match.game_ids,
        create_time=write_time(match.time_ms),
        end_time=write_time(match.settled_ms) if match.is_over else None,
        new_ratings=map(_rating, match.new_ratings),
    )


def profile_message(player: stored.Player, standing: Standing) -> club_pb2.Profile:
    totals = standing.totals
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
        ],
    )


def head_to_head_message(rivalry: Rivalry) -> club_pb2.HeadToHead:
    totals = rivalry.totals
    opponent = player_message(totals.opponent)
    return club_pb2.HeadToHead(opponent=opponent, wins=totals.wins, losses=totals.losses)


def _rating(rating: stored.Rating) -> club_pb2.Rating:
    return club_pb2.Rating(value=rating.value, deviation=rating.deviation)
