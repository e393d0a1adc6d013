from teacup.lab.classroom import overview
from teacup.lab.insight import findings, remedies
from teacup.lab.jobs import queue
from teacup.lab.photos import selections, undoing
from teacup.store.tables.jobs import Job
from teacup.terms import Collection
from tests.factories import Bench, finished, picture, refused, saved, scene


def noticed(bench):
    return {one.check: one for one in findings.refreshed(bench.actor, bench.id)[1].findings}


def remedied(bench, check):
    shown = remedies.preview(bench.actor, bench.id, check)
    return remedies.carry_out(bench.actor, bench.id, check, shown.state)


def plant_a_copy(bench):
    bench.add("training", "mug", [saved(scene())])
    bench.add("development", "mug", [saved(scene().resize((300, 200)), quality=60)])


def test_a_copy_is_named_by_its_ids_and_deleted_in_one_undoable_step(bench):
    assert "copy-across-collections" not in noticed(bench)
    plant_a_copy(bench)
    assert noticed(bench)["copy-across-collections"].sets == [[15, 16]]
    change = remedied(bench, "copy-across-collections")
    assert 16 not in [one.number for one in bench.photos("development")]
    assert "copy-across-collections" not in noticed(bench)
    undoing.undo(bench.actor, bench.id, change.id)
    assert "copy-across-collections" in noticed(bench)


def test_a_group_is_brought_back_together(bench):
    selections.name_group(bench.actor, bench.id, [1], "Blue mug")
    selections.name_group(bench.actor, bench.id, [9], "blue mug")
    assert noticed(bench)["group-across-collections"].photos == [1, 9]
    remedied(bench, "group-across-collections")
    assert 9 in [one.number for one in bench.photos("training")]


def test_a_remedy_is_refused_once_the_photos_have_changed(bench):
    plant_a_copy(bench)
    seen = remedies.preview(bench.actor, bench.id, "copy-across-collections").state
    selections.move(bench.actor, bench.id, [16], Collection.FINAL_TEST, None)
    with refused("have changed"):
        remedies.carry_out(bench.actor, bench.id, "copy-across-collections", seen)


def test_the_newer_copy_goes_until_a_run_has_met_it_and_then_the_test_copy(bench):
    check = "copy-across-collections"
    bench.add("final-test", "mug", [saved(scene())])
    bench.add("training", "mug", [saved(scene().resize((300, 200)), quality=60)])
    shown = remedies.preview(bench.actor, bench.id, check)
    assert (list(shown.after), list(shown.staying)) == ([16], [15])
    assert [shown.gain(one, 1) for one in Collection] == [-1, 0, 0, 0]
    bench.train()
    with refused("have changed"):
        remedies.carry_out(bench.actor, bench.id, check, shown.state)
    remedied(bench, check)
    assert [one.number for one in bench.photos("final-test")] == [13, 14]
    assert bench.photos("training")[-1].number == 16


def test_a_big_project_is_checked_in_the_background(bench, monkeypatch):
    monkeypatch.setattr(findings, "AT_ONCE", 5)
    plant_a_copy(bench)
    assert not findings.refreshed(bench.actor, bench.id)[1].fresh
    assert queue.unfinished(bench.actor, bench.id) == []
    with bench.actor.lab.database.read() as db:
        job = db.query(Job).filter_by(kind="CheckPhotos").one()
    finished(bench.actor, job)
    assert "copy-across-collections" in noticed(bench)


def test_a_result_names_the_photos_that_its_run_trained_on(bench):
    run = bench.train()
    selections.move(bench.actor, bench.id, [2], bench.photos("development")[0].collection, None)
    found = {one.check: one for one in bench.predict(run).findings}
    assert found["scored-on-trained"].photos == [2]


def test_the_teacher_sees_what_was_noticed(school):
    bench = Bench.ready(school.learner())
    bench.add("training", "mug", [saved(picture().point(lambda level: level // 12))])
    noticed(bench)
    (row,) = overview.of(school.teacher, school.classroom.id).rows
    assert "very-dark" in [one.check for one in row.noticed.findings]
