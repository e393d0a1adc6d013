"""A page's work must not grow with photos, runs or learners."""

from contextlib import contextmanager

from sqlalchemy import event

from teacup.lab.classroom import assignments
from teacup.lab.insight import findings
from tests.factories import Bench


@contextmanager
def counting(lab):
    asked = []

    def note(*arguments):
        asked.append(arguments[2])

    event.listen(lab.database.engine, "before_cursor_execute", note)
    yield asked
    event.remove(lab.database.engine, "before_cursor_execute", note)


def queries(lab, client, pages):
    counts = {}
    for page in pages:
        with counting(lab) as asked:
            client.get(page).raise_for_status()
        counts[page] = len(asked)
    assert min(counts.values()) > 1
    return counts


def test_tabs_ask_as_often_for_many_photos_as_for_few(bench, client):
    pages = ["/", *(f"/projects/{bench.id}/{tab}" for tab in ("photos", "notes", "train", "test"))]
    bench.predict(bench.train())
    few = queries(bench.actor.lab, client, pages)
    for collection in ("training", "development"):
        bench.add(collection, "mug", 150, group=collection)
        bench.predict(bench.train())
    assert queries(bench.actor.lab, client, pages) == few


def test_a_teachers_pages_ask_as_often_for_many_learners_as_for_few(school):
    assignment = school.assign(Bench.ready(school.teacher))
    room = f"/classrooms/{school.classroom.id}"
    pages = [
        "/",
        room,
        f"{room}/learners",
        f"{room}/gradebook.csv",
        f"/assignments/{assignment.id}",
    ]
    counts = []
    for joining in (1, 5):
        for learner in [school.learner() for _ in range(joining)]:
            bench = Bench(learner, assignments.start(learner, assignment.id).id)
            bench.predict(bench.train())
            findings.refreshed(learner, bench.id)
        counts.append(queries(school.lab, school.client(school.teacher), pages))
    assert counts[0] == counts[1]
