"""Pauses, gifts of time and the opponent's company, in words."""

from ginrummy_cli.text.phrases import SeatNames, clock_face
from ginrummy_client import Clocks, TalkNews
from ginrummy_client.table_talk import phrase_text
from ginrummy_rules.seats import SEATS, other

FROM_MEMORY = "This match is played from memory."


def pause_sentence(clocks: Clocks, players: SeatNames) -> str:
    """Empty unless there is a pause, or a request for one."""
    asker = clocks.asked_by
    if clocks.paused:
        ready = f" {players.does(asker, 'want')} to play on." if asker else ""
        return f"The match is paused.{ready}"
    return f"{players.does(asker, 'ask')} for a pause." if asker else ""


def clock_news(before: Clocks, after: Clocks, players: SeatNames) -> list[str]:
    news = [
        f"{players.does(seat, 'get')} {clock_face(gift)} more, from the other player."
        for seat in SEATS
        if before.left is not None and (gift := after.given.of(seat) - before.given.of(seat)) > 0
    ]
    if (before.paused, before.asked_by) != (after.paused, after.asked_by):
        ended = "The match goes on." if before.paused else "There is no pause."
        news.append(pause_sentence(after, players) or ended)
    return news


def company_news(
    company: TalkNews, was_there: bool | None, players: SeatNames, muted: bool
) -> list[str]:
    """Someone who is not there at first is most likely still on their way."""
    assert players.you
    name, is_there = players.name(other(players.you)), company.opponent_connected
    said = [
        (seat, phrase_text(phrase))
        for seat, phrase in company.said
        if seat == players.you or not muted
    ]
    news = [f"{players.does(seat, 'say')}: {phrase}." for seat, phrase in said]
    if was_there not in (None, is_there):
        news.insert(0, f"{name} is {'connected' if is_there else 'not connected'}.")
    return news
