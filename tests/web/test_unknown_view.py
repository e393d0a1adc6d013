"""A run that another version of Teacup trained, on a view that this one does not have."""

import json

from sqlalchemy import select

from teacup.formats.container import MODEL_MANIFEST, zipped
from teacup.lab.insight import evidence, studies
from teacup.lab.runs.evaluations import Predict
from teacup.store.tables.history import Run
from teacup.store.tables.projects import Project
from tests.browser.tour import tour
from tests.factories import Bench, unzipped, why_it_failed

WHY = "needs the view “vast-7”"


def make_every_view_unknown(lab):
    with lab.database.write() as db:
        for run in db.scalars(select(Run)):
            members = unzipped(run.model)
            header = json.loads(members[MODEL_MANIFEST]) | {"view": "vast-7"}
            members |= {MODEL_MANIFEST: json.dumps(header).encode(), "more.npy": b"new"}
            run.view, run.model = "vast-7", b"".join(zipped(members.items()))
            db.get(Project, run.project_id).view = "vast"


def test_every_page_stays_readable_but_the_one_that_asks_the_model(school):
    visits = tour(school)

    def pages():
        return {(who, url): school.client(who).get(url) for who, urls in visits for url in urls}

    before = pages()
    make_every_view_unknown(school.lab)
    after = pages()
    (changed,) = [key for key in after if after[key].status_code != before[key].status_code]
    assert "/results/1/photos/" in changed[1]
    assert WHY in after[changed].text
    home = changed[1].partition("results")[0]
    for page in ("train", "test", "runs/1/live", "inside"):
        assert WHY in after[changed[0], home + page].text, page
    export = school.client(school.teacher).get(f"/classrooms/{school.classroom.id}/download")
    assert any(path.endswith("predictions.csv") for path in unzipped(export.content))


def test_its_results_and_model_travel_in_a_project_file(bench, client):
    bench.predict(bench.train())
    evidence.set_threshold(bench.actor, bench.id, 1, 0.9)
    table = client.get(f"/projects/{bench.id}/results/1/predictions.csv").content
    make_every_view_unknown(bench.actor.lab)
    with bench.actor.lab.database.read() as db:
        model = db.scalar(select(Run.model))

    for download in ("download", "runs/1/download"):
        opened = Bench.opened(bench.actor, client.get(f"/projects/{bench.id}/{download}").content)
        assert client.get(f"/projects/{opened.id}/results/1/predictions.csv").content == table
        again = unzipped(client.get(f"/projects/{opened.id}/download").content)
        assert again["history/runs/1/model.teacup"] == model
    assert opened.predict(opened.train()).evaluation.right == 4


def test_whatever_needs_its_model_says_why_it_cannot(bench, client):
    bench.train()
    make_every_view_unknown(bench.actor.lab)
    for download in ("model", "onnx"):
        assert WHY in client.get(f"/projects/{bench.id}/runs/1/{download}").text
    for work in (Predict(run=1, collection="development"), studies.CompareMethods()):
        assert WHY in why_it_failed(bench.attempt(work))
