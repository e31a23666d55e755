"""The coach's lessons, practice and progress, in words."""

from collections.abc import Sequence

from ginrummy_cli.text.layout.columns import columns
from ginrummy_cli.text.layout.lines import BLANK, Line, row
from ginrummy_cli.text.phrases import when
from ginrummy_client import Lesson, Practice, Progress
from ginrummy_rules.notation.counts import counted

_MOST_MATCHES, _LONGEST_BAR = 12, 24


def lesson_lines(lessons: Sequence[Lesson]) -> list[str]:
    return columns([(each.id, each.title) for each in lessons])


def nothing_due_sentence(practice: Practice) -> str:
    if practice.next_time:
        return f"No mistake is due now. The next comes back at {when(practice.next_time)}."
    return "There is no mistake to practise. Finish a match, and any in it will come back here."


def progress_lines(progress: Progress) -> list[Line]:
    lines = [Line(progress.level_text, role="title")]
    if not progress.matches:
        return lines
    hands = counted(progress.hands, "hand")
    lines.append(
        Line(f"In your last {hands}, mistakes lost {progress.lost_a_hand:.1f} points a hand.")
    )
    shown = progress.matches[-_MOST_MATCHES:]
    most = max(1.0, *(each.lost_a_hand for each in shown))
    lines += [BLANK, row(f"{'Played':<18}{'Level':>5}  Points lost a hand", "heading")]
    for match in shown:
        bar = "#" * round(_LONGEST_BAR * match.lost_a_hand / most)
        lines.append(row(f"{when(match.time):<18}{match.level:>5}  {match.lost_a_hand:5.1f} {bar}"))
    if progress.habits:
        lines += [BLANK, row("Your commonest mistakes", "heading")]
        for habit in progress.habits[:3]:
            times = "once" if habit.count == 1 else f"{habit.count} times"
            lines.append(Line(f"{habit.title}: {times}, for {habit.lost:.1f} points.", "  "))
        if lesson_id := progress.habits[0].lesson_id:
            ways = f"`ginrummy learn {lesson_id}` and `ginrummy practice`"
            lines += [BLANK, Line(f"To work on the first of them, try {ways}.")]
    return lines
