"""Practice and progress, from a player's own matches."""

from datetime import UTC, datetime, timedelta

import pytest

from ginrummy.v1 import review_pb2
from ginrummy_coach import stored_pb2 as stored
from ginrummy_coach.exercises import lesson
from ginrummy_coach.progress import BOT_LEVELS, progress_of
from ginrummy_coach.streams import stream_of
from ginrummy_service.store.entries import START, Append, Write
from tests.support.club import reason
from tests.support.coaching import blundered, move

MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)


@pytest.fixture
async def pair(club):
    await club.host(runs_periodic_tasks=False)
    return await club.player("north"), await club.player("south")


@pytest.fixture
def wait(club, monkeypatch):
    """Moves the store's clock on, and gives the time."""

    def wait(span=timedelta()):
        store = club.hosts[0].store
        later = store.now() + span // timedelta(milliseconds=1)
        monkeypatch.setattr(store, "now", lambda: later)
        return datetime.fromtimestamp(later / 1000, UTC)

    return wait


async def test_mistakes_come_back_worst_first_and_a_missed_one_sooner(
    club, pair, wait, monkeypatch
):
    north, south = pair
    assert await north.coach.practice() == (await south.coach.practice())
    await blundered(monkeypatch, north, south)
    now, coach = wait(), north.coach

    practice = await coach.practice()
    broken = await coach.exercise(practice.exercise_id)
    assert (practice.due, broken.updates[0].view.phase) == (2, "discard")
    await south.coach.show_answer(broken)  # Which is not north's answer.
    assert await coach.practice() == practice
    again = await coach.play(broken, move("discard 9s"))
    assert again.wrong and again.text.startswith("That is the move from the match, and it loses")
    assert (await coach.play(again, move("discard 9c"))).wrong
    solved = await coach.play(again, move("knock Kd"))  # Too late to count.
    assert solved.finished and solved.text.startswith("Right")

    passed = await coach.exercise((await coach.practice()).exercise_id)
    assert "Taking 3c" in (await coach.play(passed, move("take"))).text
    done = await (await club.client(await club.host(), north.token)).coach.practice()
    assert (done.exercise_id, done.due, done.next_time) == (None, 0, now + 10 * MINUTE)

    comebacks = []
    while (practice := await coach.practice()).next_time or practice.due:
        if practice.due:
            exercise = await coach.exercise(practice.exercise_id)
            comebacks.append((exercise.id, (wait() - now) // DAY))
            right = solved.answers[0] if exercise.id == broken.id else move("take")
            await coach.play(exercise, right)
        else:
            wait(practice.next_time - wait())
    assert [days for key, days in comebacks if key == broken.id] == [0, 1, 8, 38]
    assert [days for key, days in comebacks if key == passed.id] == [7, 37]
    assert await reason(coach.exercise(f"{broken.id}0")) == "NO_SUCH_EXERCISE"


async def test_practice_reaches_every_match_and_progress_adds_them_up(pair, monkeypatch):
    north, south = pair
    ids = [await blundered(monkeypatch, north, south) for _ in range(2)]
    practised = []
    while exercise_id := (await north.coach.practice()).exercise_id:
        practised.append(exercise_id.split("-")[1])
        await north.coach.show_answer(await north.coach.exercise(exercise_id))
    assert practised == [ids[1], ids[1], ids[0], ids[0]]

    progress, summary = await north.coach.progress(), (await north.coach.review(ids[0])).summary(1)
    assert [each.id for each in progress.matches] == ids
    assert progress.lost_a_hand == pytest.approx(summary.lost_a_hand.points, abs=0.01)
    assert (progress.hands, sum(each.count for each in progress.habits)) == (2, 4)
    assert "missed_take" in {each.kind for each in progress.habits}
    assert progress.level < BOT_LEVELS["easy"]
    assert "below easy" in progress.level_text and "rough guess" in progress.level_text


def history(*losses, kind=review_pb2.MISTAKE_KIND_BAD_TAKE):
    return [
        stored.Played(
            match_ms=at,
            hands=10,
            decisions=100,
            behind=loss,
            mistakes=[stored.Mistake(kind=kind, loss=loss)],
        )
        for at, loss in enumerate(losses)
    ]


def test_the_level_follows_the_last_fifty_hands_as_the_play_improves():
    progress = progress_of(reversed(history(*[200] * 200, 40, 30, 20, 10, 0)))
    levels = [each.level for each in progress.matches]
    assert len(levels) == 100 and levels == sorted(levels) and levels[-1] == progress.level
    assert (progress.hands, progress.lost_a_hand, progress.habits[0].count) == (50, 2, 5)
    assert "between medium" in progress.level_text and "rough" not in progress.level_text
    assert "the same as hard (100)" in progress_of(history(0)).level_text


def test_every_kind_of_mistake_has_a_title_and_a_lesson():
    for kind in review_pb2.MistakeKind.values()[1:]:
        (habit,) = progress_of(history(5, kind=kind)).habits
        assert habit.title and habit.lesson_id in lesson.ORDER


async def test_a_damaged_review_does_not_keep_a_player_from_their_other_matches(
    club, pair, monkeypatch
):
    north, south = pair
    older, newer = [await blundered(monkeypatch, north, south) for _ in range(2)]
    await club.hosts[0].store.write(Write([Append.of(stream_of("review", newer), START, b"?")]))
    assert await reason(north.coach.review(newer)) == "DAMAGED"
    assert older in (await north.coach.practice()).exercise_id
