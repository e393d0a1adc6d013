"""Before Final test is opened, nothing may depend on what a model makes of its photos.

Two projects differ only in those photos: a model gets all of one's right and all of the other's
wrong. Every page and download must then be the same for both, and no model may be asked.
"""

import re

from fastapi.routing import iter_route_contexts

from teacup.lab.insight import findings
from teacup.lab.photos import snapshots
from teacup.lab.pictures import features
from teacup.learn.softmax import Classifier
from teacup.learn.views import Pixels
from teacup.terms import Collection
from teacup.web.application import create_app
from tests.factories import Bench, photo

SHOW_THE_PHOTOS_THEMSELVES = ("/download", "/model", "/onnx")


def project_with(actor, final_looks):
    bench = Bench.empty(actor)
    for place, (collection, each) in enumerate((("training", 12), ("development", 6))):
        for label in ("mug", "glass"):
            seeds = range(100 * place + 50 * (label == "mug"), 1000)[:each]
            bench.add(collection, label, [photo(label, seed=seed) for seed in seeds])
    for label, looks in zip(("mug", "glass"), final_looks, strict=True):
        bench.add("final-test", label, [photo(looks, seed=500 + seed) for seed in range(6)])
    return bench


def everything_shown(bench, client):
    home = f"/projects/{bench.id}"
    for url, form in (
        ("train", {}),
        ("train", {"rounds": 3}),
        ("runs/1/predict", {"collection": "development"}),
        ("results/1/threshold", {"at": 80}),
        ("experiments/two-runs", {"first": 1, "second": 2}),
        ("experiments/methods", {}),
        ("experiments/more-photos", {}),
        ("runs/1/choose", {}),
    ):
        page = client.post(f"{home}/{url}", data=form)
        while page.url.path.startswith("/jobs"):
            page = client.get(page.url, headers={"HX-Source": "div#job"})
        assert page.status_code == 200, url
    findings.refreshed(bench.actor, bench.id)

    shown = {}
    for route in iter_route_contexts(create_app(bench.actor.lab).routes):
        path = route.path or ""
        wanted = path.startswith("/projects/{") and "GET" in route.methods
        if wanted and not path.endswith(SHOW_THE_PHOTOS_THEMSELVES):
            values = {"run": 1, "result": 1, "number": 25, "size": "thumbnail", "upload_id": "x"}
            values["check"] = "very-dark"
            text = client.get(path.format(project_id=bench.id, **values)).text
            ids = rf'{bench.id}|data-digest="\w+"'
            times = r"[\d.]+ s<|T[\d:]+\+|just now|\d+ minutes? ago"
            shown[path] = re.sub(f"{ids}|{times}", "", text)
    return shown


def test_nothing_shown_depends_on_final_test_predictions(actor, client, monkeypatch):
    easy, hard = project_with(actor, ("mug", "glass")), project_with(actor, ("glass", "mug"))
    asked, sums = set(), Classifier.sums

    def noting(self, rows):
        asked.update(row.tobytes() for row in rows)
        return sums(self, rows)

    monkeypatch.setattr(Classifier, "sums", noting)
    one, other = everything_shown(easy, client), everything_shown(hard, client)
    assert len(one) > 20
    assert [path for path in one if one[path] != other[path]] == []
    assert client.get(f"/projects/{easy.id}/results/1/photos/37").status_code == 404

    with actor.viewing(easy.id) as (db, project):
        digests = snapshots.snapshot(db, project, Collection.FINAL_TEST)[1]
    sealed = {row.tobytes() for row in features.rows(actor.lab, digests, Pixels())}
    assert asked.isdisjoint(sealed)

    # The two really do differ, and asking really would have been noticed.
    assert [one.predict(1, "final-test", 1).evaluation.right for one in (easy, hard)] == [12, 0]
    assert asked >= sealed
