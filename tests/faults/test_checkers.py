"""Each checker must object to a true history once it has been falsified in its own way."""

import asyncio
import copy
from dataclasses import replace

import pytest

from ginrummy_rules import Resign
from ginrummy_rules.scoring.ending import Ending
from tests.faults import guarantees
from tests.faults.history import ClientLog, Flood, read_logs
from tests.faults.players import Players
from tests.support.club import Club
from tests.support.redis_servers import with_prefix


@pytest.fixture(scope="module")
def truth(redis_server, tmp_path_factory):
    async def play():
        async with Club(with_prefix(redis_server.url)) as club:
            addresses = [str((await club.host()).address)]
            players = Players(addresses, addresses, [], seed=1)
            await players.register(2)
            with players.listening():
                await players.play(66)  # Over gRPC, with a seat that sends twice and a spectator.
            await players.note_records()
            return players.history, await read_logs(club.store)

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GINRUMMY_HOME", str(tmp_path_factory.mktemp("home")))
        while True:
            history, logs = asyncio.run(play())
            if all(len(each.sent) > 2 for each in history.client_logs[:2]):  # Enough to falsify.
                return history, logs


class Case:
    """A copy of the truth, with its parts to hand."""

    def __init__(self, history, logs):
        self.history = copy.deepcopy(history)
        self.logs = replace(logs, **{name: copy.copy(each) for name, each in vars(logs).items()})
        self.north, self.south, self.spectator = self.history.client_logs
        ((self.game_id, positions),) = logs.games.items()
        self.positions = self.logs.games[self.game_id] = list(map(copy.copy, positions))
        (self.match,) = logs.matches.values()
        self.dealt = self.positions[2].game
        self.deal = next(each for each in self.north.updates if each.version == 3)


FALSEHOODS = {}


def breaks(checker):
    return lambda falsify: FALSEHOODS.setdefault(falsify, checker) and falsify


@breaks(guarantees.durable)
def the_last_move_is_lost(case):
    case.positions.pop()


def replace_accepted(case, place, **changes):
    position = case.positions[place]
    case.positions[place] = position._replace(accepted=position.accepted._replace(**changes))


@breaks(guarantees.durable)
def a_move_is_lost_and_another_takes_its_version(case):
    replace_accepted(case, 3, events=case.positions[4].accepted.events)


@breaks(guarantees.durable)
def a_move_is_lost_and_made_again_later(case):
    replace_accepted(case, 3, time_ms=2**41)


@breaks(guarantees.durable)
def an_answer_shows_a_table_that_never_was(case):
    case.north.sent[0].answers[0].view.stock_count += 1


@breaks(guarantees.applied_once)
def a_move_is_stored_twice(case):
    version = case.south.sent[0].version
    case.positions.insert(version, case.positions[version])


@breaks(guarantees.applied_once)
def a_move_is_stored_that_nobody_sent(case):
    case.south.sent.pop()


@breaks(guarantees.applied_once)
def another_move_is_stored_than_was_sent(case):
    case.south.sent[0] = case.south.sent[0]._replace(move=Resign())


@breaks(guarantees.applied_once)
def a_seat_joins_twice(case):
    case.positions.append(case.positions[1])


@breaks(guarantees.applied_once)
def a_retry_is_refused(case):
    case.north.sent[0].answers[1] = "STALE_VERSION"


@breaks(guarantees.applied_once)
def a_retry_gets_a_later_answer(case):
    case.north.sent[0].answers[1].version += 1


@breaks(guarantees.ordered)
def an_update_is_skipped(case):
    del case.south.updates[3]


@breaks(guarantees.ordered)
def an_update_comes_twice(case):
    case.spectator.updates.append(case.spectator.updates[-1])


@breaks(guarantees.ordered)
def two_updates_change_places(case):
    case.south.updates.insert(2, case.south.updates.pop(3))


@breaks(guarantees.ordered)
def a_stream_stops_short(case):
    case.south.updates.pop()


@breaks(guarantees.ordered)
def the_last_update_does_not_say_so(case):
    case.south.updates[-1].last = False


@breaks(guarantees.ordered)
def a_player_sees_nothing_of_a_game(case):
    case.south.updates.clear()


@breaks(guarantees.paired_once)
def a_retry_makes_a_second_ticket(case):
    case.logs.tickets["second"] = None


@breaks(guarantees.paired_once)
def a_ticket_makes_a_second_match(case):
    case.logs.matches["second"] = case.match


@breaks(guarantees.paired_once)
def a_match_is_lost(case):
    case.history.client_logs.append(ClientLog("lost"))


@breaks(guarantees.settled_once)
def a_game_is_settled_twice(case):
    sheet = case.match.sheet._replace(games=case.match.sheet.games * 2)
    case.logs.matches[case.match.id] = replace(case.match, sheet=sheet)
    for client_log in case.history.client_logs:
        client_log.sheet = sheet


@breaks(guarantees.settled_once)
def a_client_is_told_another_winner(case):
    case.south.sheet = case.south.sheet._replace(winner=3 - case.south.sheet.winner)


@breaks(guarantees.settled_once)
def a_match_counts_twice(case):
    case.logs.counted["player0"] = [case.match.id] * 2


@breaks(guarantees.settled_once)
def a_match_does_not_count(case):
    del case.logs.counted["player0"]


@breaks(guarantees.settled_once)
def a_profile_has_a_win_too_many(case):
    wins, losses = case.history.records["player0"]
    case.history.records["player0"] = wins + 1, losses


@breaks(guarantees.hidden)
def a_view_shows_the_opponents_card(case):
    case.deal.view.open_cards.holdings.add(cards=case.dealt.view(2).cards[:1])


@breaks(guarantees.hidden)
def a_deal_shows_the_stock(case):
    case.deal.events[-1].dealt.stock.append(case.dealt.stock[0])


@breaks(guarantees.hidden)
def a_choice_shows_the_next_card(case):
    case.deal.choices.add().move.discard.card = case.dealt.stock[0]


@breaks(guarantees.hidden)
def a_spectator_gets_a_players_update(case):
    case.spectator.updates.append(case.deal)


@breaks(guarantees.hidden)
def the_secret_is_out_early(case):
    case.deal.view.revealed.secret = case.dealt.seed.secret


@breaks(guarantees.hidden)
def the_opponents_contribution_is_out_early(case):
    case.deal.view.revealed.contributions.append(case.dealt.seed.contributions.of(2))


@breaks(guarantees.hidden)
def a_token_is_logged(case):
    case.logs.output = f"Refused {case.history.secrets[-1]}."


@breaks(guarantees.no_time_lost)
def a_player_is_timed_out(case):
    game = case.positions[-1].game
    setting = game.table.setting._replace(ending=Ending("timeout", 1))
    game = game._replace(table=game.table._replace(setting=setting))
    case.positions[-1] = case.positions[-1]._replace(game=game)


@breaks(guarantees.not_stalled)
def a_resume_waits_behind_a_flood(case):
    case.history.floods.append(Flood({"OK": 900, "RESOURCE_EXHAUSTED": 1}, {"a resume": 500}))


@breaks(guarantees.not_stalled)
def a_flood_meets_no_limit(case):
    case.history.floods.append(Flood({"OK": 900}, {"a resume": 0}))


@breaks(guarantees.sound)
def an_index_is_wrong(case):
    case.logs.audit = ["A listing is missing."]


@breaks(guarantees.sound)
def a_server_is_surprised(case):
    case.logs.output = '{"message": "Unexpected KeyError."}'


def test_the_truth_breaks_nothing(truth):
    case = Case(*truth)
    assert not any(guarantees.breaches(case.history, case.logs).values())
    assert set(FALSEHOODS.values()) == set(guarantees.CHECKERS)


@pytest.mark.parametrize("falsify", FALSEHOODS)
def test_a_falsehood_is_caught(truth, falsify):
    case = Case(*truth)
    falsify(case)
    assert list(FALSEHOODS[falsify](case.history, case.logs))
