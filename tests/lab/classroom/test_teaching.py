from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy import func, select

from teacup.edits import Edit
from teacup.errors import Refusal
from teacup.lab.classroom import assignments, feedback, gradebook, learners, overview, rooms
from teacup.lab.classroom.hand_ins import HandInRun
from teacup.lab.exports import downloads
from teacup.lab.lesson import frame
from teacup.lab.photos import albums
from teacup.lab.projects import classes, projects
from teacup.settings import Quota
from teacup.store.tables.pictures import Picture
from tests.factories import (
    Bench,
    lesson_files,
    on_disk_anywhere,
    photo,
    refused,
    table,
    unzipped,
    why_it_failed,
    zip_of,
)


def started(school, assignment, name=None):
    learner = school.learner(name)
    return Bench(learner, assignments.start(learner, assignment.id).id)


def hand_in(bench):
    return frame.around(bench.actor, bench.project).hand_in


def pictures_stored(lab):
    with lab.database.read() as db:
        return db.scalar(select(func.count(Picture.digest)))


def picture_of(bench, number):
    return albums.picture(bench.actor, bench.id, number, thumbnail=False)


def test_a_copy_has_no_runs_no_test_and_no_pictures_of_its_own(school):
    original = Bench.ready(school.teacher)
    original.predict(original.train())
    assignment = school.assign(original)
    original.add("training", "mug")
    bench = started(school, assignment)
    assert (bench.project.count(), bench.board().runs) == (12, [])
    assert pictures_stored(school.lab) == 15
    assert assignments.start(bench.actor, assignment.id).id == bench.id
    download = b"".join(downloads.whole_project(bench.actor, bench.id).pieces)
    assert picture_of(original, 1) in download
    assert picture_of(original, 13) not in download
    with pytest.raises(Refusal):
        picture_of(bench, 13)


def test_one_run_is_handed_in_once_until_the_teacher_reopens_it(school):
    assignment = school.assign(Bench.ready(school.teacher))
    bench = started(school, assignment)
    first, second = bench.train(), bench.train()
    assert bench.attempt(HandInRun(run=first)).state == "done"
    assert "have handed in" in why_it_failed(bench.attempt(HandInRun(run=second)))
    assignments.reopen(school.teacher, assignment.id, bench.actor.id)
    bench.attempt(HandInRun(run=second))
    assert (hand_in(bench).run_name, hand_in(bench).times) == ("Run 2", 2)


def test_a_learner_sees_counts_only_once_they_are_released(school):
    assignment = school.assign(Bench.ready(school.teacher))
    bench = started(school, assignment, "Zebedee")
    bench.attempt(HandInRun(run=bench.train()))
    page = f"/projects/{bench.id}/assignment"
    assert "2/2" not in school.client(bench.actor).get(page).text
    projected = school.client(school.teacher).get(f"/assignments/{assignment.id}").text
    assert "2/2" in projected
    assert "Zebedee" not in projected
    assignments.release(school.teacher, assignment.id, released=True)
    assert "2/2" in school.client(bench.actor).get(page).text


def test_renamed_reordered_and_added_classes_are_scored_as_meant(school):
    bench = started(school, school.assign(Bench.ready(school.teacher)))
    classes.rename(bench.actor, bench.id, 1, Edit("Tasse", ["mug"]))
    classes.move(bench.actor, bench.id, 1, up=False)
    classes.add(bench.actor, bench.id, "cup", "")
    bench.add("training", "cup", 9)
    bench.attempt(HandInRun(run=bench.train()))
    result = hand_in(bench)
    assert result.by_class == [["mug", 1, 1], ["glass", 1, 1]]
    assert (result.baseline_class, result.baseline_right) == ("glass", 1)


def test_the_gradebook_and_the_zip_hold_everybodys_numbers(school):
    assignment = school.assign(Bench.opened(school.teacher, zip_of(lesson_files())), False)
    bench = started(school, assignment, "=Ana")
    school.learner("Ben")
    bench.predict(run := bench.train())
    bench.attempt(HandInRun(run=run))
    files = unzipped(b"".join(gradebook.everything(school.teacher, school.classroom.id).pieces))
    ana, ben = table(files["gradebook.csv"])
    assert (ana["learner"], ana["hand_in_scored_on"]) == ("'=Ana", "own Development")
    for score in ("development", "hand_in"):
        assert [ana[f"{score}_{n}"] for n in ("right", "total", "baseline")] == ["13", "20", "10"]
    assert (ben["assignment"], ben["development_right"]) == ("Mug or glass", "")
    assert len(table(files["=Ana/Mug or glass/1 Run 1 - Development/predictions.csv"])) == 20
    assert Bench.opened(school.teacher, files["=Ana/Mug or glass.zip"]).project.count() == 125


def test_the_overview_shows_who_is_stuck_and_who_is_below_baseline(school, monkeypatch):
    ahead, behind = Bench.ready(school.learner("A")), Bench.ready(school.learner("B"))
    behind.add("development", "mug", 6, looks="glass")
    for bench in (ahead, behind):
        bench.predict(bench.train())

    def rows():
        return overview.of(school.teacher, school.classroom.id).rows

    assert [(row.below_baseline, row.stuck) for row in rows()] == [(False, False), (True, False)]
    later = overview.now() + timedelta(minutes=10)
    monkeypatch.setattr(overview, "now", lambda: later)
    assert [row.stuck for row in rows()] == [True, True]


@pytest.mark.parametrize("what", ["photo", "learner", "classroom"])
def test_erasing_takes_the_photos_out_of_the_database_file(school, what):
    bench = Bench.empty(school.learner())
    bench.add("training", "mug", [photo(size=(300, 300))])
    projects.copy(bench.actor, bench.id, "Copy")
    stored = picture_of(bench, 1)
    assert on_disk_anywhere(school.lab, stored)
    {
        "photo": lambda: feedback.erase_photo(school.teacher, bench.id, 1),
        "learner": lambda: learners.erase(school.teacher, bench.actor.id),
        "classroom": lambda: rooms.erase(school.teacher, school.classroom.id, "8b"),
    }[what]()
    assert not on_disk_anywhere(school.lab, stored)


def test_a_quota_counts_a_learners_own_photos_in_every_project(school):
    bench = started(school, school.assign(Bench.ready(school.teacher)))
    lab = replace(school.lab, settings=replace(school.lab.settings, quota=Quota(photos=5)))
    bench.actor = replace(bench.actor, lab=lab)
    bench.add("training", "mug", 3)
    for more in (
        lambda: Bench.empty(bench.actor).add("training", "mug", 3),
        lambda: projects.copy(bench.actor, bench.id, "Copy"),
    ):
        with refused("at most 5 photos"):
            more()
    assert pictures_stored(lab) == 17
