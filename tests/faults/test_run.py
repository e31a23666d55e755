from tests.faults.injection import KINDS
from tests.faults.run import Run


async def test_every_guarantee_holds_through_one_fault_of_every_kind(tmp_path):
    run = Run(tmp_path, seed=1, matches=12, faults=len(KINDS), tables=4, pauses=(0.3, 2.5))
    report = await run.report()
    assert {name: found for name, found in report["breaches"].items() if found} == {}
    assert report["faults"] == len(KINDS)
    assert report["games"] > report["matches"] >= 12
    assert report["moves_sent_twice"]
