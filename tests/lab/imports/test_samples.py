"""Each trap must really spring, or the lessons in docs/teaching.md would be telling stories."""

from teacup.lab.insight import findings
from teacup.lab.runs import runs
from teacup.wording.numbers import percent
from tests.factories import Bench


def tried(actor, sample):
    """Its scores on Development and on Final test, and what the checks noticed."""
    bench = Bench.sample(actor, sample)
    run = bench.train()
    development = bench.predict(run).scores
    runs.choose(actor, bench.id, run)
    noticed = {one.check for one in findings.refreshed(actor, bench.id)[1].findings}
    return development, bench.predict(run, "final-test", look=1).scores, noticed


def test_the_fair_sample_holds_no_trap(actor):
    development, final, noticed = tried(actor, "drawn")
    assert min(development.lead, final.lead) > 3
    assert noticed == set()


def test_the_fair_sample_has_enough_objects_to_beat_luck(actor):
    bench = Bench.sample(actor, "drawn")
    result = bench.predict(bench.train())
    assert (result.object_count, result.verdict.could_be_luck) == (20, False)


def test_the_lopsided_sample_scores_high_without_finding_a_glass(actor):
    development, _, noticed = tried(actor, "lopsided")
    assert percent(development.accuracy.share) == percent(development.baseline.share) == "97.6%"
    assert development.by_class[1] == (0, 5)
    assert "uneven-classes" in noticed


def test_the_leaky_sample_is_perfect_until_it_meets_new_objects(actor):
    development, final, noticed = tried(actor, "leaky")
    assert development.accuracy.share == 1
    assert final.accuracy.share < 0.75
    assert "group-across-collections" in noticed


def test_the_shortcut_sample_fails_when_the_rooms_are_swapped(actor):
    development, final, noticed = tried(actor, "shortcut")
    assert development.accuracy.share == 1
    assert final.accuracy.share < 0.2
    assert noticed == {"background-shortcut"}
