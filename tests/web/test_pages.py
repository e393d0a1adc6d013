import re

import pytest
from sqlalchemy import event

from teacup.web.parameters import MAX_FORM_BYTES
from tests.factories import Bench, lesson_files, photo, zip_of

HTMX = {"HX-Request": "true"}


def text_of(response):
    return " ".join(re.sub(r"<[^>]+>", "", response.text).split())


def predicted(client, bench):
    url = f"/projects/{bench.id}/runs/{bench.train()}/predict"
    return client.post(url, data={"collection": "development"})


@pytest.fixture
def lesson(actor):
    return Bench.opened(actor, zip_of(lesson_files()))


def test_the_baseline_is_shown_before_any_training(client, lesson):
    assert "Always-mug baseline: 10/20" in text_of(client.get(f"/projects/{lesson.id}/train"))


def test_the_baseline_stands_directly_under_the_accuracy(client, lesson):
    text = text_of(predicted(client, lesson))
    assert "13 of 20 right: 3 more than always answering mug" in text
    assert "Accuracy 13/20 (65%) Always-mug baseline: 10/20" in text
    assert "glass 5/10 50% mug 8/10 80%" in text
    assert "does not beat" not in text


@pytest.mark.parametrize(("mugs_look", "right"), [("mug", 2), ("glass", 0)], ids=["ties", "loses"])
def test_a_model_that_does_not_beat_the_baseline_gets_advice(client, actor, mugs_look, right):
    bench = Bench.empty(actor)
    for label in ("mug", "glass"):
        bench.add("training", label, 4)
    bench.add("development", "mug", 2, looks=mugs_look)
    bench.add("development", "glass", 2, looks="mug")
    text = text_of(predicted(client, bench))
    assert f"Accuracy {right}/4" in text
    assert "Always-mug baseline: 2/4" in text
    assert "The model does not beat the baseline. That is a real result" in text
    for advice in ("Look at the mistakes", "enough different objects", "different place or light"):
        assert advice in text


def test_no_model_is_blamed_when_every_photo_has_the_baselines_label(client, bench):
    client.post(f"/projects/{bench.id}/photos/selected", data={"do": "delete", "photo": [11, 12]})
    text = text_of(predicted(client, bench))
    assert "does not beat the baseline, and no model could" in text
    assert "That is a real result" not in text


def test_a_changed_collection_marks_the_result_and_the_run(client, bench):
    url = predicted(client, bench).url
    assert "Stale" not in client.get(url).text
    bench.add("development", "mug")
    text = text_of(client.get(url))
    assert "have changed since this result" in text
    assert "Stale Predict again" in text


def test_a_learners_text_stays_text(client, actor):
    evil = "<i onclick=x>\"'"
    bench = Bench.empty(actor, [evil, "glass"], name=evil)
    for collection in ("training", "development"):
        bench.add(collection, evil, group=evil)
        bench.add(collection, "glass")
    bench.predict(bench.train(name=evil, hypothesis=evil))
    pages = ["photos", "photos/1", "train", "test", "settings"]
    for url in ["/", *(f"/projects/{bench.id}/{page}" for page in pages)]:
        html = client.get(url).text
        assert "&lt;i onclick" in html
        assert "<i onclick" not in html
    disposition = client.get(f"/projects/{bench.id}/download").headers["content-disposition"]
    assert re.fullmatch(r"attachment; filename\*=UTF-8''[\w%.-]+", disposition)


@pytest.mark.parametrize(
    ("method", "path", "form", "status", "words"),
    [
        ("GET", "/nowhere", None, 404, "no page at this address"),
        ("GET", "/projects/gone/photos", None, 404, "project is not here"),
        ("GET", "/projects/{}/test?run=" + "9" * 30, None, 422, "Check “run”"),
        ("POST", "/projects/{}/train", {"rounds": "many"}, 422, "Check “rounds”"),
        ("POST", "/projects/{}/train", {"rounds": "0"}, 422, "between 1 and 1,000"),
        ("POST", "/projects/{}/rename", {"name": "x" * MAX_FORM_BYTES}, 413, "more than Teacup"),
    ],
)
def test_every_error_is_a_fit_piece_of_page(client, bench, method, path, form, status, words):
    for headers, start in (({}, "<!doctype html>"), (HTMX, '<div class="problem"')):
        response = client.request(method, path.format(bench.id), data=form, headers=headers)
        assert (response.status_code, response.text.strip()[: len(start)]) == (status, start)
        assert words in response.text


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "teacup.example"},
        {"Host": "localhost.example"},
        {"Origin": "http://teacup.example"},
        {"Origin": "http://localhost:9999"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(client, bench, headers):
    response = client.post(
        f"/projects/{bench.id}/rename", data={"text": "Taken", "seen": "Mugs"}, headers=headers
    )
    assert response.status_code in (400, 403)
    assert bench.project.name == "Mugs"


def test_a_full_disk_gets_a_clear_message_and_loses_nothing(client, bench):
    engine = bench.actor.lab.database.engine

    def no_growth(connection, *_):
        connection.execute("PRAGMA max_page_count = 1")

    event.listen(engine, "checkout", no_growth)
    form, big = {"collection": "training", "label": 1}, photo(size=(500, 500))
    for response in (
        client.post(f"/projects/{bench.id}/photos", data=form, files={"files": big}),
        client.post("/projects/open", files={"file": zip_of(lesson_files())}),
        client.post(f"/projects/{bench.id}/train"),
    ):
        assert "disk that Teacup saves to is full" in response.text
    event.remove(engine, "checkout", no_growth)
    engine.dispose()
    assert (bench.project.count(), bench.train()) == (14, 1)
