"""What each released version stored opens whole. Never change those files to make this pass."""

import gzip
import json
from pathlib import Path

import pytest

from teacup.host.startup import open_lab
from teacup.intake.files import on_disk
from teacup.lab.access import accounts
from teacup.lab.imports import model_files
from teacup.lab.lesson import frame
from teacup.lab.projects import projects
from tests.factories import PASSWORD, Bench
from tests.released.reading import account_of

RELEASES = [path.parent for path in sorted(Path(__file__).parent.glob("*/expected.json"))]
each_release = pytest.mark.parametrize("folder", RELEASES, ids=lambda folder: folder.name)


def expected(folder):
    return json.loads((folder / "expected.json").read_text())


def test_there_is_a_release():
    assert RELEASES[0].name == "1.0.0"


@each_release
def test_its_database(folder, settings):
    settings.data.mkdir()
    settings.database.write_bytes(gzip.decompress((folder / "teacup.sqlite.gz").read_bytes()))
    with open_lab(settings) as lab:
        learner = accounts.recognise(lab, accounts.sign_in(lab, "Learner", PASSWORD, "here").token)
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
