"""A few of the kills that benchmarks/kills.py makes."""

from tests.faults.killing import WORK, Upgrade, Victim


def test_a_killed_server_loses_nothing_and_leaves_nothing_half_done(tmp_path):
    with Victim(tmp_path / "lab") as victim:
        for work in WORK:
            victim.kill_during(work)
        victim.check_every_picture()
    assert {fact[0] for fact in victim.confirmed} >= {"project", "photo"}
    Upgrade(tmp_path / "lab", tmp_path / "next").kill_during("upgrade")
