import pytest

from tests.faults.injection import KINDS
from tests.faults.run import Run
from tests.faults.tournament import swiss_through_kills
from tests.support.marks import long


@pytest.mark.parametrize("setup", ["single", *long(*sorted(KINDS.keys() - {"single"}))])
async def test_every_guarantee_holds_through_one_fault_of_every_kind(request, tmp_path, setup):
    faults, matches = len(KINDS[setup]), 12 if setup == "single" else 8
    s3 = None if setup == "single" else request.getfixturevalue("s3")
    run = Run(tmp_path, setup, 1, matches, faults, tables=4, pauses=(0.3, 2.5), s3=s3)
    report = await run.report()
    assert {name: found for name, found in report["breaches"].items() if found} == {}
    assert report["faults"] == faults
    assert report["streams_archived"] > report["games"] > report["matches"] >= matches
    assert report["moves_sent_twice"] and report["moves_sent_by_gateway"]


@pytest.mark.long
async def test_a_swiss_of_bots_ends_with_the_right_standings_while_every_part_is_killed(
    tmp_path,
):
    report = await swiss_through_kills(tmp_path, 1, players=24, rounds=3)
    assert (report["breaches"], report["matches"]) == ([], 3 * 12)
    assert report["kills"].keys() >= {"matchmaker", "engine", "gateway", "bots", "redis", "archive"}
