"""What a match does to two ratings."""

from statistics import fmean

import pytest

from benchmarks.ratings import expected, season
from ginrummy_client import Terms
from ginrummy_matchmaker import stored_pb2 as stored
from ginrummy_matchmaker.players.ratings import FIRST_RATING, new_ratings
from ginrummy_matchmaker.players.standings import Rivalry
from ginrummy_rules import Resign, preset
from ginrummy_rules.scoring.ending import Ending
from ginrummy_rules.scoring.settlement import GameResult, settle
from tests.support.bare_game import BareGame
from tests.support.club import played, seated
from tests.support.pads import pad_of

DAY_MS = 24 * 3600 * 1000


def changes(*hands, resigns=None, **options):
    pad = pad_of(*hands, rules=preset("house", **options))
    sheet = pad.sheet
    if resigns:
        scored = sheet.games[0].hands if hands else ()
        sheet = settle(pad.rules, [GameResult(scored, Ending("resigned", resigns))])
    found = new_ratings([FIRST_RATING] * 2, pad.rules, sheet, 0)
    return [each.value - 1500 if each else 0 for each in found]


def test_a_shorter_match_counts_for_less():
    gains = [
        changes(*[25] * -(-target // 25), game_target=target)[0] for target in (1, 25, 100, 500)
    ]
    assert gains == sorted(gains) and 0 < 20 * gains[0] < gains[2]


def test_huge_bonuses_do_not_make_one_hand_a_long_match():
    assert changes(1000, game_target=1000) == changes(50, game_target=50)


def test_a_forfeit_costs_the_leaver_in_full_and_pays_by_how_much_was_played():
    gain, loss = changes(50, 50)
    assert changes(resigns=2) == [0, pytest.approx(loss)]
    paid, lost = changes(20, resigns=2)
    assert gain / 5 < paid < gain / 4 and lost == pytest.approx(loss)


def test_a_pairs_count_of_rated_matches_starts_again_after_a_day():
    rivalry = Rivalry("a-b")
    for time_ms in (1000, 2000, 0):
        rivalry = rivalry.after(rivalry.counting("", stored.Player(), True, time_ms))
    assert [rivalry.rated_today(each) for each in (DAY_MS, DAY_MS + 1000)] == [2, 0]


async def test_new_accounts_that_resign_at_the_deal_give_nothing(club):
    game = await BareGame.made(club, Terms(rated=True), names=("farmer", "first"))
    farmer = game.players[0]
    for name in ("second", "third", "last"):
        await game.submit(2, 0, Resign())
        assert (await farmer.match(game.match_id)).new_ratings[1].value < 1450
        game.players[1] = await club.player(name)
        await game.begin(club, Terms(rated=True))
    assert (await farmer.account()).rating == (1500, 350)
    assert "farmer" not in [each.player.name for each in await farmer.leaders()]


async def test_repeats_count_for_less_and_the_board_counts_only_rated_matches(club):
    ann, robo = await club.player("ann"), await club.player("robo", bot=True)
    rules = preset("house", game_target=1)
    matches = [
        await played(await seated(ann, robo, Terms(rules, rated=rated)), ann, robo)
        for rated in (True, True, True, False)
    ]
    moves = [abs(m.new_ratings[0].value - m.players[0].rating.value) for m in matches[:3]]
    assert moves == pytest.approx([moves[0] / n for n in (1, 2, 3)], rel=0.02)
    (person,), (bot,) = await ann.leaders(bots=False), await ann.leaders(bots=True)
    wins = sum(match.sheet.winner == 1 for match in matches[:3])
    assert (person.player.name, person.wins, person.losses) == ("ann", wins, 3 - wins)
    assert (bot.player.name, bot.player.is_provisional, len(await ann.leaders())) == (
        "robo",
        True,
        2,
    )
    assert (await ann.profile()).form == tuple(match.sheet.winner == 1 for match in matches)
    assert [value for _, value in await ann.ratings()] == pytest.approx(
        [1500, *(match.new_ratings[0].value for match in matches[:3])], abs=0.06
    )


def test_ratings_find_true_strength_and_predict_as_the_manual_says():
    club = season(seed=1, players=40, evenings=150)
    assert club.pairs_in_order > 0.8
    for low, high in ((0, 150), (150, 1000)):
        results = [each for each in club.results if low <= each.lead < high]
        predicted = fmean(expected(each.lead, each.target) for each in results)
        assert fmean(each.favourite_won for each in results) == pytest.approx(predicted, abs=0.05)
