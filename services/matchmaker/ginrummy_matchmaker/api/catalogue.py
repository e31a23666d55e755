"""What a server tells anyone about itself and about the rules, so that no client needs them."""

from functools import cache

from ginrummy.v1 import matchmaker_pb2 as api
from ginrummy_matchmaker.api.messages import player_message
from ginrummy_matchmaker.matchmaker import ClubSettings
from ginrummy_matchmaker.players.account import HOUSE_BOTS
from ginrummy_rules.options import OPTIONS, Option, level_of
from ginrummy_rules.presets import DEFAULT_PRESET, PRESETS, preset
from ginrummy_rules.rulebook import explain
from ginrummy_service.calls import Call
from ginrummy_wire.api_level import API_LEVEL
from ginrummy_wire.rules import read_rules, write_option, write_rules


def catalogue(settings: ClubSettings, call: Call) -> api.GetCatalogueResponse:
    return api.GetCatalogueResponse(
        presets=[
            api.Preset(name=name, about=about, rules=write_rules(rules))
            for name, (about, rules) in PRESETS.items()
            if call.knows(level_of(rules))
        ],
        house_bots=[player_message(bot.player) for bot in HOUSE_BOTS.values()],
        api_level=API_LEVEL,
        engine_addresses=settings.advertised,
        options=[
            _described(each, min(call.api_level, API_LEVEL))
            for each in OPTIONS.values()
            if call.knows(each.level)
        ],
        public_address=settings.public_address,
        public_url=settings.public_url,
        invite_only=settings.invite_only,
        members_only=settings.members_only,
    )


def explanation(request: api.ExplainRulesRequest) -> api.ExplainRulesResponse:
    rules = read_rules(request.rules, preset(request.preset or DEFAULT_PRESET))
    written = (api.ExplainRulesResponse.Paragraph(**each._asdict()) for each in explain(rules))
    return api.ExplainRulesResponse(paragraphs=written)


@cache
def _described(option: Option, level: int) -> api.RuleOption:
    message = api.RuleOption(name=option.name, title=option.title, about=option.about)
    message.default_value = int(write_option(option.name, option.default))
    if isinstance(option.allowed, range):
        message.least, message.most = option.allowed[0], option.allowed[-1]
        return message
    for value in option.allowed:
        if option.level_of(value) <= level:
            number = int(write_option(option.name, value))
            message.values.add(number=number, title=option.title_of(value))
    return message
