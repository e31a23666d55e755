"""Checking a whole store: every digest, every game by the rules, every result, every index."""

from dataclasses import dataclass, field
from functools import partial

from ginrummy_app.streams import StreamReader, every_stream
from ginrummy_app.tournament_audit import tournament_faults
from ginrummy_engine.positions import Position
from ginrummy_matchmaker.matches.match import Match
from ginrummy_matchmaker.repository import TAG, Repository
from ginrummy_matchmaker.tournaments.tournament import Tournament
from ginrummy_matchmaker.upgrade import Upgrade, is_upgraded
from ginrummy_rules.events import Event
from ginrummy_rules.play.game import result_of
from ginrummy_rules.play.verification import verify_game
from ginrummy_rules.scoring.settlement import GameResult, settle_game
from ginrummy_service.store.contract import Store
from ginrummy_service.store.entries import Listing, Write
from ginrummy_service.store.keys import holds_notes


@dataclass
class Audit:
    streams: int = 0
    entries: int = 0
    games: int = 0
    matches: int = 0
    tournaments: int = 0
    faults: list[str] = field(default_factory=list)  # In the streams, which nothing can mend.
    missing: set[Listing] = field(default_factory=set)
    stray: set[Listing] = field(default_factory=set)


async def audit(store: Store) -> Audit:
    found = await _audit_once(store, deep=True)
    # On a live store a listing may just have moved. One that is wrong stays wrong.
    for _ in range(2):
        if found.missing or found.stray:
            again = await _audit_once(store, deep=False)
            found.missing &= again.missing
            found.stray &= again.stray
    return found


async def repair(store: Store, found: Audit) -> None:
    for listing in found.stray:
        await store.write(Write(removes=[listing]))
    for listing in found.missing:
        await store.write(Write(puts=[listing]))
    await Upgrade(Repository(store)).run()  # For what a replica of version 1.0.0 stored since.


async def _audit_once(store: Store, deep: bool) -> Audit:
    found, unreadable = Audit(), []
    due: set[Listing] = set()
    results: dict[str, GameResult] = {}
    tournaments, their_matches = dict[str, Tournament](), dict[str, Match]()
    async for stream, fault in every_stream(store, partial(_read, verify=deep)):
        found.streams += 1
        found.entries += stream.tip.version
        due.update(stream.listings)
        if stream.damage:
            found.faults.append(str(stream.damage))
            unreadable.append(stream.id)
        elif deep and isinstance(stream.state, Position):
            found.games += 1
            found.faults += [fault] if fault else []
            results[stream.id] = result_of(stream.state.game.table)
        elif deep and isinstance(stream.state, Match):
            found.matches += 1
            found.faults += _match_faults(stream.state, results, unreadable)
            if stream.state.made.tournament_id:
                their_matches[stream.id] = stream.state
        elif deep and isinstance(stream.state, Tournament):
            found.tournaments += 1
            tournaments[stream.id] = stream.state
    found.faults += tournament_faults(tournaments, their_matches, unreadable)
    if store.damage:
        found.faults.append(str(store.damage))
        return found  # Its indexes may be unreadable, and a backup builds them anew.
    notes = {each.index_name for each in due if holds_notes(each.index_name)}
    added = (
        {index for index in notes if index.startswith(TAG)} if await is_upgraded(store) else set()
    )
    due = {each for each in due if each.index_name in added or each.index_name not in notes}
    listed = {
        Listing(index, member)
        for index in [*[name async for name in store.names("index")], *added]
        for member in await store.all_members(index)
    }
    found.missing = due - listed
    # Where a stream cannot be read, its listings are all that is known of it.
    found.stray = {each for each in listed - due if not any(i in each.member for i in unreadable)}
    return found


async def _read(stream: StreamReader, verify: bool) -> str | None:
    """Gives what the rules find wrong with it, if it is a game."""
    events: list[Event] = []
    async for _ in stream.pieces(lambda position: events.extend(position.accepted.events)):
        pass
    await stream.check_last()
    if not (verify and isinstance(stream.state, Position)) or stream.damage:
        return None
    if not (fault := verify_game(events).fault):
        return None
    # A live game's fault could name hidden cards.
    detail = f" {fault}" if stream.state.game.is_over else ""
    return f"Game {stream.id} is not what the rules give.{detail}"


def _match_faults(match: Match, results: dict[str, GameResult], unreadable: list[str]) -> list[str]:
    faults, rules = [], match.rules
    for game_id, sheet in zip(match.game_ids, match.sheet.games, strict=False):
        result = results.pop(game_id, None)
        if result is None and game_id not in unreadable:
            faults.append(f"Game {game_id} is settled, but is not in the store.")
        elif result and settle_game(rules, result) != sheet:
            faults.append(f"The sheet of game {game_id} is not what its moves give.")
    return faults
