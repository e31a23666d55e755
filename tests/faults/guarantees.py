"""A checker for each guarantee in docs/guarantees.md. Each yields a sentence for every breach."""

from collections import Counter, defaultdict
from dataclasses import replace

from ginrummy.v1 import cards_pb2, view_pb2
from ginrummy_matchmaker.terms import rules_of
from ginrummy_rules import BigGin, Knock
from ginrummy_rules.events import Dealt, Defended, Joined, Knocked, Played
from ginrummy_rules.play.game import play_from_event, result_of
from ginrummy_rules.play.projection import project
from ginrummy_rules.scoring.settlement import settle
from ginrummy_wire.events import read_events
from ginrummy_wire.views import read_view


def durable(history, logs):
    for client_log in history.client_logs:
        for update in _received(client_log):
            position = _position(logs, update)
            if position is None:
                yield f"{_name(update)} was seen, but is not in the log."
                continue
            events = tuple(project(event, client_log.seat) for event in position.accepted.events)
            stored = position.accepted.time_ms, events, position.game.view(client_log.seat)
            seen = update.time.ToMilliseconds(), read_events(update.events), read_view(update.view)
            if seen != stored:
                yield f"{_name(update)} was seen otherwise than the log has it."


def applied_once(history, logs):
    for client_log in filter(lambda each: each.seat, history.client_logs):
        made, joins = {}, Counter()
        for game_id in _games_of(logs, client_log.match_id):
            for before, position in enumerate(logs.games[game_id]):
                if position.accepted.actor == client_log.seat:
                    event = position.accepted.events[0]
                    joins[game_id] += isinstance(event, Joined)
                    if isinstance(event, Played | Knocked | Defended):
                        made[game_id, before] = _bare(play_from_event(event).move)
        sent = {(each.game_id, each.version): _bare(each.move) for each in client_log.sent}
        for key in made.keys() | sent.keys():
            if made.get(key) != sent.get(key):
                yield f"At {key}, the seat sent {sent.get(key)} and the log has {made.get(key)}."
        if any(count != 1 for count in joins.values()):
            yield f"Seat {client_log.seat} of {client_log.match_id} did not join each game once."
        for game_id, version, _, answers in client_log.sent:
            if any(isinstance(each, str) or each.version != version + 1 for each in answers):
                yield f"A retry at {game_id} {version} did not get the first answer."


def ordered(history, logs):
    for client_log in history.client_logs:
        games = defaultdict(list)
        for update in client_log.updates:
            games[update.view.game_id].append((update.version, update.last))
        if client_log.seat and list(games) != _games_of(logs, client_log.match_id):
            yield f"Seat {client_log.seat} of {client_log.match_id} saw the games {list(games)}."
        for game_id, seen in games.items():
            # A stream starts from wherever the game stands.
            end = len(logs.games.get(game_id, ()))
            if seen != [(version, version == end) for version in range(seen[0][0], end + 1)]:
                yield f"{game_id} has {end} versions, and came as {[each for each, _ in seen]}."


def paired_once(history, logs):
    for ticket_id, _ in history.tickets.items() ^ logs.tickets.items():
        yield f"Ticket {ticket_id} is not stored as its owner knows it."
    for match_id in logs.matches.keys() ^ {
        client_log.match_id for client_log in history.client_logs
    }:
        yield f"Match {match_id} was made and not played, or played and not stored."


def settled_once(history, logs):
    due, wins = defaultdict(list), Counter()
    for match in logs.matches.values():
        results = [result_of(logs.games[each][-1].game.table) for each in _games_of(logs, match.id)]
        if not match.is_over or match.sheet != settle(rules_of(match.made.terms), results):
            yield f"The sheet of {match.id} is not what its games give."
        for seat, player in enumerate(match.made.players, 1):
            if match.sheet.winner and player.kind != "house_bot":
                due[player.name].append(match.id)
                wins[player.name] += seat == match.sheet.winner
    for client_log in history.client_logs:
        match = logs.matches.get(client_log.match_id)
        if match is None or client_log.sheet != match.sheet:
            yield f"A client has another sheet for {client_log.match_id}."
    for name, record in history.records.items():
        if sorted(logs.counted.get(name, ())) != sorted(due[name]):
            yield f"The standing of {name} does not count each match once."
        if record != (wins[name], len(due[name]) - wins[name]):
            yield f"The profile of {name} shows {record}."


def hidden(history, logs):
    """Works out what may be seen from the log alone, without the server's own projection."""
    for client_log in history.client_logs:
        known = {
            game_id: list(_known_cards(logs.games[game_id], client_log.seat))
            for game_id in _games_of(logs, client_log.match_id)
        }
        for update in _received(client_log):
            position = _position(logs, update)
            if position is None or position.game.is_over:
                continue
            after_each = known[update.view.game_id][update.version - 1]
            # Showdowns and the draw for deal are public, and outlast their pack.
            rest = view_pb2.Update(view=update.view, choices=update.choices)
            rest.view.ClearField("showdown")
            rest.view.ClearField("draw_for_deal")
            parts = [*zip(update.events, after_each, strict=False), (rest, after_each[-1])]
            if len(update.events) > len(after_each) or any(
                _cards_in(part) - cards for part, cards in parts
            ):
                yield f"{_name(update)} showed a hidden card to seat {client_log.seat}."
            _, secret, given = position.game.seed
            others = [
                each for seat, each in enumerate(given, 1) if each and seat != client_log.seat
            ]
            if any(each in update.SerializeToString() for each in (secret, *others)):
                yield f"{_name(update)} gave away what the deals come from."
    if any(secret in logs.output for secret in history.secrets):
        yield "A server printed a token or its secret."


def no_time_lost(history, logs):
    """The bots answer at once, so only an outage could cost one of them a game."""
    for game_id, positions in logs.games.items():
        ending = positions[-1].game.table.setting.ending
        if ending and ending.cause in ("timeout", "absent"):
            yield f"{game_id} was lost on time."


def not_stalled(history, logs):
    """A call that queued behind a flood would be overtaken by all 500 of the flood's calls."""
    for flood in history.floods:
        for step, count in flood.overtaken_by.items():
            if count > 250:
                yield f"During a flood, {step} waited for {count} of its calls."
        if not flood.outcomes.get("RESOURCE_EXHAUSTED"):
            yield "A flood was never refused, so its calls all stood in a queue."


def sound(history, logs):
    """Not a guarantee of its own: `admin check` finds nothing, and no server was surprised."""
    yield from logs.audit
    yield from (line for line in logs.output.splitlines() if "Unexpected" in line)
    if "Traceback" in logs.output:
        yield "A server printed a traceback."


CHECKERS = (
    durable,
    applied_once,
    ordered,
    paired_once,
    settled_once,
    hidden,
    no_time_lost,
    not_stalled,
    sound,
)


def breaches(history, logs):
    return {check.__name__: list(check(history, logs)) for check in CHECKERS}


def _received(client_log):
    answers = [
        each for sent in client_log.sent for each in sent.answers if not isinstance(each, str)
    ]
    return client_log.updates + answers


def _position(logs, update):
    positions = logs.games.get(update.view.game_id, ())
    return positions[update.version - 1] if update.version <= len(positions) else None


def _name(update):
    return f"Version {update.version} of {update.view.game_id}"


def _games_of(logs, match_id):
    ids = []
    while (game_id := f"{match_id}-{len(ids) + 1}") in logs.games:
        ids.append(game_id)
    return ids


def _bare(move):
    """A bot leaves the melds to the engine, and the log spells them out."""
    return replace(move, melds=None) if isinstance(move, Knock | BigGin) else move


def _known_cards(positions, seat):
    """For each version, the cards of the pack in use that a seat has seen, after each event."""
    cards = set()
    for position in positions:
        after_each = []
        for event in position.accepted.events:
            match event:
                case Dealt():
                    cards = {event.upcard, *(event.hands.of(seat) if seat else ())}
                case Played() if event.action == "discard" or event.seat == seat:
                    cards = cards | {event.card}
                case Knocked(_, discard, (melds, loose, _)):
                    cards = cards.union([discard], loose, *melds)
                case Defended(_, (melds, layoffs, loose, _)):
                    cards = cards.union([card for card, _ in layoffs], loose, *melds)
            after_each.append(cards)
        yield after_each


def _cards_in(message):
    """Found by the fields' types, so a field added later is searched too."""
    cards = set()
    for field, value in message.ListFields():
        values = value if field.is_repeated else (value,)
        if field.enum_type is cards_pb2.Card.DESCRIPTOR:
            cards.update(values)
        elif field.message_type and field.name not in ("rules", "drew_for_deal"):
            cards.update(*map(_cards_in, values))
    return cards
