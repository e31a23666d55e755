"""What lets a client with no rules code offer options, explain them, and save a record."""

from ginrummy.v1 import rules_pb2
from ginrummy_client import Terms
from ginrummy_rules import preset
from ginrummy_rules.record import write_record
from ginrummy_rules.rulebook import explain
from tests.support.calls import request_for
from tests.support.club import played, refusal


async def test_every_value_of_every_option_is_offered_in_words_and_is_accepted(club):
    call = club.raw(await club.host())
    options = (await call("GetCatalogue", request_for("GetCatalogue"))).options
    assert {each.name for each in options} == set(rules_pb2.Rules.DESCRIPTOR.fields_by_name)
    for option in options:
        assert "_" not in option.title + "".join(value.title for value in option.values)
        field = rules_pb2.Rules.DESCRIPTOR.fields_by_name[option.name]
        for number in [value.number for value in option.values] or (option.least, option.most):
            rules = {option.name: bool(number) if field.type == field.TYPE_BOOL else number}
            assert (await call("ExplainRules", request_for("ExplainRules", rules=rules))).paragraphs


async def test_rules_are_explained_as_the_terminal_explains_them_or_refused(club):
    call = club.raw(await club.host())
    request = request_for("ExplainRules", preset="oklahoma", rules={"jokers": 1})
    paragraphs = [(p.subject, p.text) for p in (await call("ExplainRules", request)).paragraphs]
    assert paragraphs == explain(preset("oklahoma", jokers=1))
    request.rules.first_draw = rules_pb2.FIRST_DRAW_STOCK
    assert await refusal(call("ExplainRules", request)) == ("INVALID_ARGUMENT", "BAD_RULES")


async def test_a_record_is_the_one_that_export_writes(club):
    me = await club.player('Zoë "Z"')
    terms = Terms(preset("house", game_target=40, match_target=400))
    match_id = (await me.challenge("easy", terms)).match_id
    request = request_for("GetRecord", match_id=match_id)
    assert (await refusal(club.raw()("GetRecord", request)))[1] == "MATCH_NOT_OVER"
    assert len((await played(match_id, me)).game_ids) > 1
    record = (await club.raw()("GetRecord", request)).record
    assert record == write_record((await me.replay(match_id)).record)


async def test_terms_that_are_sent_back_keep_a_later_option_that_is_at_its_default(club):
    me, rules = await club.player("me"), preset("corner", ace_value=1)
    match_id = (await me.challenge("easy", Terms(rules))).match_id
    shown = (await club.raw()("GetMatch", request_for("GetMatch", match_id=match_id))).match.terms
    request = request_for("CreateTicket", challenge="easy", terms=shown)
    again = (await club.raw()("CreateTicket", request, me.token)).ticket.match_id
    assert (shown.preset, (await me.match(again)).terms.rules) == ("corner", rules)
