"""Ratings, the leaderboard, history and profiles."""

from collections import Counter
from dataclasses import replace

import pytest

from ginrummy_client import Refused, Terms
from ginrummy_rules import preset
from ginrummy_service.limits import UNLIMITED
from tests.support.bare_game import BareGame
from tests.support.club import SHORT, played, seated


async def test_a_rated_match_moves_both_ratings_and_a_casual_one_neither(club):
    casual = await BareGame.made(club, names=("cat", "dan"))
    rated = await BareGame.made(club, replace(SHORT, rated=True))
    for game in (casual, rated):
        await game.play()
        await game.players[0].match(game.match_id)
    winner, loser = [each.player for each in await casual.players[0].leaders()]
    match = await rated.players[0].match(rated.match_id)
    assert winner.name == match.names.of(match.sheet.winner)
    assert winner.rating.value > 1500 > loser.rating.value
    assert winner.rating.deviation < 350
    assert (await casual.players[1].account()).rating == (1500, 350)


async def test_the_house_is_never_rated(club):
    with pytest.raises(Refused, match="never rated"):
        await (await club.player("ann")).challenge("easy", Terms(rated=True))


async def test_a_profile_adds_up_the_sheets(club):
    ann, bob = await club.player("ann"), await club.player("bob")
    terms = Terms(preset("house", game_target=20, match_target=1, match_bonus=70))
    sheets = [(await played(await seated(ann, bob, terms), ann, bob)).sheet for _ in range(3)]
    for seat, player in ((1, ann), (2, bob)):
        games = [game for sheet in sheets for game in sheet.games]
        ends = Counter(hand.end for game in games for hand in game.hands if hand.winner == seat)
        bonuses = Counter()
        for bonus in (bonus for each in (*sheets, *games) for bonus in each.bonuses):
            bonuses[bonus.kind] += bonus.points * (bonus.seat == seat)
        wins = sum(sheet.winner == seat for sheet in sheets)
        profile, (rival,) = await player.profile(), await player.head_to_head()
        assert (profile.wins, profile.losses) == (rival.wins, rival.losses) == (wins, 3 - wins)
        assert (profile.gins, profile.undercuts) == (ends["gin"], ends["undercut"])
        assert profile.hands_won == ends.total()
        assert profile.hands == sum(len(game.hands) for game in games)
        assert profile.points_for == sum(h.points.of(seat) for game in games for h in game.hands)
        assert +Counter(profile.bonuses) == +bonuses


async def test_history_pages_from_the_newest(club):
    await club.host(limits=UNLIMITED, parts=["engine", "matchmaker"], runs_periodic_tasks=False)
    ann = await club.player("ann")
    made = [(await ann.challenge("easy")).match_id for _ in range(105)]
    history = await ann.history(limit=1000)
    assert sorted(match.id for match in history) == sorted(made)
    assert [match.started for match in history] == sorted(
        (m.started for m in history), reverse=True
    )
    assert await ann.history(limit=3) == history[:3]
