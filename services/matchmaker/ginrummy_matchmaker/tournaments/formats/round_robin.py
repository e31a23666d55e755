"""Everyone meets everyone once, by the circle method."""

from ginrummy_matchmaker.tournaments.formats.rounds import Pairing, Progress, Round, meeting


def rounds_for(players: int) -> int:
    return players - 1 + players % 2


def next_round(progress: Progress) -> Round:
    circle, turn, active = rounds_for(progress.players), len(progress.rounds), progress.active
    # Each player is on either side of each distance once, which balances the seats.
    due = [
        ((turn + distance) % circle + 1, (turn - distance) % circle + 1)
        for distance in range(1, circle // 2 + 1)
    ]
    spare, last = turn + 1, progress.players
    if last > circle:
        due.insert(0, (last, spare) if turn % 2 else (spare, last))
    pairings = [each for seeds in due if (each := meeting(0, seeds, active))]
    pairings.sort(key=lambda each: each.is_decided)
    if last == circle and spare in active:
        pairings.append(Pairing(0, (spare,), is_decided=True))
    return Round(tuple(each._replace(slot=slot) for slot, each in enumerate(pairings, 1)))
