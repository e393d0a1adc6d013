"""Erasing leaves nothing behind, and is in nobody's way."""

import threading

import pytest
from sqlalchemy import select, text

from teacup.formats import container
from teacup.intake.files import in_memory
from teacup.lab.classroom import feedback, gradebook
from teacup.lab.exports import archives, downloads
from teacup.lab.imports import model_files
from teacup.lab.photos import albums, erasure, selections
from teacup.lab.projects import classes, projects
from teacup.lab.runs import runs
from teacup.store.tables.history import Run
from teacup.store.tables.projects import Project
from tests.browser.tour import tour
from tests.factories import Bench, eventually, on_disk_anywhere, refused, unzipped
from tests.lab.test_downloads import contents, download

WHY = "its model was erased too"


@pytest.fixture
def small_pieces(monkeypatch):
    monkeypatch.setattr(container, "MEGABYTE", 100)
    monkeypatch.setattr(archives, "PICTURES_AT_ONCE", 2)


def erase(bench, number):
    selections.put_in_bin(bench.actor, bench.id, [number])
    erasure.empty_bin(bench.actor, bench.id)


def test_no_download_holds_a_connection_between_its_pieces(school, small_pieces):
    bench = Bench.ready(school.learner())
    bench.predict(bench.train())
    pool = school.lab.database.engine.pool
    for one in (
        downloads.whole_project(bench.actor, bench.id),
        downloads.whole_run(bench.actor, bench.id, 1, b""),
        downloads.predictions(bench.actor, bench.id, 1),
        gradebook.everything(school.teacher, school.classroom.id),
    ):
        for _ in one.pieces:
            eventually(lambda: pool.checkedout() == 0, seconds=5)


def test_a_download_shows_its_first_moment_whatever_is_edited_meanwhile(bench, small_pieces):
    bench.predict(bench.train())
    before = contents(Bench.opened(bench.actor, download(bench)))
    pieces = iter(downloads.whole_project(bench.actor, bench.id).pieces)
    first = next(pieces)
    classes.add(bench.actor, bench.id, "cup", "")
    bench.add("training", "cup")
    selections.move(bench.actor, bench.id, [1], None, 3)
    selections.put_in_bin(bench.actor, bench.id, [2])
    bench.predict(bench.train())
    assert contents(Bench.opened(bench.actor, first + b"".join(pieces))) == before


@pytest.mark.parametrize("what", ["photo", "model", "project"])
def test_a_download_breaks_off_when_part_of_it_is_erased(school, small_pieces, what):
    bench = Bench.ready(school.learner())
    bench.train()
    pieces = iter(downloads.whole_project(bench.actor, bench.id).pieces)
    next(pieces)
    if what == "photo":
        erase(bench, 1)
    elif what == "model":
        feedback.erase_photo(school.teacher, bench.id, 1)
    else:
        projects.put_in_bin(bench.actor, bench.id)
        projects.erase(bench.actor, bench.id)
    with refused("has been erased"):
        list(pieces)


@pytest.mark.only_on("sqlite")
def test_erasures_behind_a_reader_share_one_retry_which_scrubs_them(bench):
    lab = bench.actor.lab
    data = albums.picture(bench.actor, bench.id, 5, thumbnail=False)
    with lab.database.read() as db:
        db.scalar(select(Project.id))
        for number in range(1, 6):
            erase(bench, number)
        assert on_disk_anywhere(lab, data)
        assert sum(isinstance(one, threading.Timer) for one in threading.enumerate()) <= 2
    eventually(lambda: not on_disk_anywhere(lab, data))


@pytest.mark.only_on("sqlite")
def test_a_commit_reaches_the_disk_on_macos_too(lab):
    with lab.database.read() as db:
        for name in ("fullfsync", "checkpoint_fullfsync"):
            assert db.scalar(text(f"PRAGMA {name}")) == 1


def test_a_teachers_erasing_drops_that_learners_models_of_the_photo(school):
    bench = Bench.ready(school.learner())
    bench.predict(bench.train())
    table = list(downloads.predictions(bench.actor, bench.id, 1).pieces)
    model = b"".join(downloads.model(bench.actor, bench.id, 1).pieces)
    elsewhere = Bench.empty(bench.actor)
    model_files.open_model(bench.actor, elsewhere.id, in_memory(model, "mine.teacup"))
    classmates = Bench.opened(school.learner(), download(bench))
    selections.put_in_bin(bench.actor, bench.id, [1])
    without_it = bench.train()

    feedback.erase_photo(school.teacher, bench.id, 1)

    opened = Bench.opened(bench.actor, download(bench))
    assert contents(opened) == contents(bench)
    for one in (bench, elsewhere, opened):
        with refused(WHY):
            one.model(1)
        inside = unzipped(unzipped(download(one))["history/runs/1/model.teacup"])
        assert set(inside) == {"teacup-model.json", "trained-on.npy"}
    assert list(downloads.predictions(bench.actor, opened.id, 1).pieces) == table
    assert bench.model(without_it)
    assert classmates.model(1)


def test_a_learners_own_erasing_keeps_their_models(bench):
    run = bench.train()
    erase(bench, 1)
    assert bench.predict(run).scores.accuracy == (4, 4)


def test_without_its_model_every_page_stays_readable_but_the_one_that_asks_it(school):
    visits = tour(school)

    def pages():
        return {(who, url): school.client(who).get(url) for who, urls in visits for url in urls}

    before = pages()
    with school.lab.database.write() as db:
        for run in db.scalars(select(Run)):
            project = db.get(Project, run.project_id)
            if not run.model_dropped:
                erasure.drop_models(
                    db, project.owner_id, min(runs.model_of(project, run).trained_on)
                )
    after = pages()
    (changed,) = [key for key in after if after[key].status_code != before[key].status_code]
    assert "/results/1/photos/" in changed[1]
    home = changed[1].partition("results")[0]
    for page in ("train", "test", "runs/1/live", "inside"):
        assert WHY in after[changed[0], home + page].text, page
