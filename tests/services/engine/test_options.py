"""Every rule option survives the API and the store, and is played by."""

import random

import pytest

from ginrummy.v1 import rules_pb2
from ginrummy_client import Terms
from ginrummy_rules.options import OPTIONS
from tests.support.calls import request_for
from tests.support.club import played, refusal
from tests.support.positions import random_rules


def test_the_api_has_every_option():
    assert set(rules_pb2.Rules.DESCRIPTOR.fields_by_name) == set(OPTIONS)


@pytest.mark.parametrize("seed", range(6))
async def test_a_match_under_random_options(club, seed):
    rules = random_rules(random.Random(seed), game_target=5, match_target=0)
    me = await club.player("me")
    match = await played((await me.challenge("medium", Terms(rules))).match_id, me, level="medium")
    _, record, _ = await me.replay(match.id)
    assert match.terms.rules == record.games[0][0].rules == rules
    assert (match.sheet.status, match.sheet) == ("finished", record.sheet)


async def test_an_option_out_of_range_is_refused_by_name(club):
    me = await club.player("me")
    request = request_for("CreateTicket", challenge="easy", terms={"rules": {"hand_size": 99}})
    call = club.raw()("CreateTicket", request, me.token)
    assert await refusal(call) == ("INVALID_ARGUMENT", "BAD_RULES")
    assert "hand_size" in await call.details()
