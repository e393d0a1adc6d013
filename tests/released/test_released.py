"""What each released version stored opens whole. Never change those files to make this pass."""

import gzip
import json
from dataclasses import replace
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from teacup.host.startup import open_lab
from teacup.intake.files import on_disk
from teacup.lab.access import accounts
from teacup.lab.access.actor import Actor
from teacup.lab.imports import model_files
from teacup.lab.jobs import queue
from teacup.lab.lesson import frame
from teacup.lab.photos import selections
from teacup.lab.projects import projects
from teacup.terms import Collection
from teacup.web.application import guarded_app
from tests.factories import PASSWORD, Bench, finished
from tests.released.reading import account_of, classroom_account_of

RELEASES = [path.parent for path in sorted(Path(__file__).parent.glob("*/expected.json"))]
each_release = pytest.mark.parametrize("folder", RELEASES, ids=lambda folder: folder.name)


def expected(folder):
    return json.loads((folder / "expected.json").read_text())


def unpacked(folder, settings):
    settings.data.mkdir()
    settings.database.write_bytes(gzip.decompress((folder / "teacup.sqlite.gz").read_bytes()))
    return settings


def signed_in(lab, name):
    """The actor, and their browser."""
    token = accounts.sign_in(lab, name, PASSWORD, "here").token
    browser = TestClient(guarded_app(lab), "http://localhost", cookies={"teacup-session": token})
    return accounts.recognise(lab, token), browser


def test_there_is_a_release():
    assert RELEASES[0].name == "1.0.0"


@each_release
def test_its_database(folder, settings):
    with open_lab(unpacked(folder, settings)) as lab:
        learner = signed_in(lab, "Learner")[0]
        (project,) = projects.listed(learner)
        bench = Bench(learner, project.id)
        assert account_of(bench) == expected(folder)
        around = frame.around(learner, project)
        assert (around.assignment.title, around.comments[0].text) == ("Mug or glass", "Well done")
        assert (around.hand_in.right, around.hand_in.total) == (10, 10)
        assert bench.predict(bench.train()).scores.accuracy == (10, 12)


@each_release
def test_its_project_file(folder, actor):
    bench = Bench.opened(actor, (folder / "project.zip").read_bytes())
    assert account_of(bench) == expected(folder)


@each_release
def test_its_model_file(folder, actor):
    bench = Bench.opened(actor, (folder / "project.zip").read_bytes())
    run = model_files.open_model(actor, bench.id, on_disk(folder / "model.teacup", "model.teacup"))
    scores = bench.predict(run.number).evaluation.scores.max(axis=1)
    stored = [float(line.split()[3]) for line in expected(folder)["results"]["development"]]
    assert (scores.tolist(), run.threshold) == (pytest.approx(stored, abs=1e-5), 0.9)


@each_release
def test_its_classroom(folder, settings, models_folder):
    was = expected(folder / "classroom")
    settings = replace(unpacked(folder / "classroom", settings), models_folder=models_folder)
    with open_lab(settings) as lab:
        learner, browser = signed_in(lab, "Learner")
        waiting = [job_id for job_id, _, state, _ in was["jobs"] if state == "waiting"]
        trained, sample = (finished(learner, queue.find(learner, one)) for one in waiting)
        bench = Bench(learner, trained.project_id)

        now = classroom_account_of(bench)
        assert now["project"]["runs"].pop(0)[0] == "Run 3"
        assert [job.pop(2) for job in now["jobs"][-2:]] == ["done", "done"]
        assert [job.pop(2) for job in was["jobs"][-2:]] == ["waiting", "waiting"]
        assert now == was
        made = projects.find(learner, sample.outcome["project"])
        assert (made.name, made.classes[0].rule) == ("A background shortcut", "It has a handle.")

        for job_id, _, *_, sentences in was["jobs"][6:]:  # the first are other learners'
            page = browser.get(f"/jobs/{job_id}")
            assert page.status_code == 200
            assert all(one in page.text for one in sentences)
        selections.name_group(learner, bench.id, [2], "named since")
        for change_id, _ in reversed(was["undo"]):
            page = browser.post(f"/projects/{bench.id}/changes/{change_id}/undo")
            assert "Undid that for" in page.text
            assert "changed since" not in page.text
        named = {one.number: one.group for one in bench.photos("training")}
        assert (named[2], named[4]) == ("named since", "")
        assert bench.project.count(Collection.UNLABELLED) == 5
        assert len(bench.project.classes) == 3


@each_release
def test_its_pretrained_project_and_model_give_the_same_answers(folder, settings, models_folder):
    folder, was = folder / "classroom", expected(folder / "classroom")
    with open_lab(replace(settings, models_folder=models_folder)) as lab:
        bench = Bench.opened(Actor(lab), (folder / "project.zip").read_bytes())
        assert account_of(bench) == was["project"]
        model = on_disk(folder / "model.teacup", "model.teacup")
        run = model_files.open_model(bench.actor, bench.id, model)
        scores = bench.predict(run.number).evaluation.scores.max(axis=1)
    stored = [float(line.split()[3]) for line in was["answers"][-1]]
    assert (run.view, scores.tolist()) == ("quick-1", pytest.approx(stored, abs=1e-3))
