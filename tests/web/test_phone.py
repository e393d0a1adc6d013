from datetime import timedelta

from teacup.lab.imports import phones
from tests.factories import Bench, photo

FORM = {"collection": "development", "label": 2, "group": "tall one"}


def linked(school):
    bench = Bench.empty(school.learner())
    school.client(bench.actor).post(f"/projects/{bench.id}/phone", data=FORM)
    return bench, f"/phone/{phones.current(bench.actor, bench.id).token}"


def test_a_phone_adds_photos_and_can_do_nothing_else(school):
    (bench, link), phone = linked(school), school.client()
    assert "Add photos to" in phone.get(link).text
    phone.post(link, data=FORM, files={"files": photo()})
    assert [(one.class_number, one.group) for one in bench.photos("development")] == [
        (2, "tall one")
    ]
    assert phone.get(f"/projects/{bench.id}/photos/1/thumbnail").url.path == "/sign-in"
    assert link not in school.client(school.teacher).get(f"/projects/{bench.id}/photos").text


def test_a_link_can_be_ended_and_ends_by_itself(school, monkeypatch):
    (ended, first), (_, second) = linked(school), linked(school)
    phones.end(ended.actor, ended.id)
    assert [school.client().get(link).status_code for link in (first, second)] == [410, 200]
    later = phones.now() + timedelta(minutes=61)
    monkeypatch.setattr(phones, "now", lambda: later)
    assert school.client().post(second, data=FORM, files={"files": photo()}).status_code == 410


def test_a_lab_on_loopback_says_how_to_start_one_that_a_phone_can_reach(client, bench):
    assert "teacup serve --classroom" in client.post(f"/projects/{bench.id}/phone", data=FORM).text
