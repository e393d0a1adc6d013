"""A few of the kills that benchmarks/kills.py makes, and one moment that chance seldom finds."""

from teacup.host.startup import open_lab
from teacup.lab.access.actor import Actor
from teacup.lab.jobs import runner
from teacup.lab.photos import erasure, selections
from tests.factories import Bench, photo, zip_of
from tests.faults.killing import Upgrade, Victim
from tests.faults.wholeness import rows


def test_a_killed_server_loses_nothing_and_leaves_nothing_half_done(tmp_path):
    with Victim(tmp_path / "lab") as victim:
        for work in ("uploads", "imports"):
            victim.kill_during(work)
        victim.check_every_picture()
    assert {fact[0] for fact in victim.confirmed} >= {"project", "photo"}
    Upgrade(tmp_path / "lab", tmp_path / "next", seconds=0.1).kill_during("upgrade")


def test_photos_can_be_erased_after_a_crash_at_the_end_of_their_import(settings, monkeypatch):
    with monkeypatch.context() as patch, open_lab(settings) as lab:
        patch.setattr(runner, "clear_up", lambda *_: None)
        bench = Bench.opened(Actor(lab), zip_of({"mug/a": photo(), "glass/b": photo()}))
    with open_lab(settings) as lab:
        selections.put_in_bin(Actor(lab), bench.id, [1, 2])
        erasure.empty_bin(Actor(lab), bench.id)
        assert rows(settings.data, "SELECT digest FROM picture") == []
        assert list(settings.incoming.iterdir()) == []
