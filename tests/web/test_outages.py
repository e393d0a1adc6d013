import psycopg
from sqlalchemy.exc import OperationalError

from tests.factories import Bench, photo

FORM = {"collection": "training", "label": 1}


def test_a_database_that_is_away_is_a_503_from_routes_and_from_the_guard(school, monkeypatch):
    def away(*_):
        raise OperationalError(None, None, psycopg.OperationalError("connection refused"))

    signed_in = school.client(school.teacher)
    monkeypatch.setattr("teacup.store.database.Database.read", away)
    for answer in (
        school.client().post("/sign-in", data={"name": "a", "password": "b"}),
        signed_in.get("/"),
        school.client().get("/phone/token"),
    ):
        assert answer.status_code == 503
        assert "cannot reach its database" in answer.text


def test_a_photo_that_is_sent_again_counts_as_added_but_a_copy_does_not(client, actor):
    bench, old, new = Bench.empty(actor), photo(), photo()

    def send(**files):
        sent = [("files", (f"{stamp}.jpg", data)) for stamp, data in files.items()]
        form = FORM | {"stamps": list(files)}
        return client.post(f"/projects/{bench.id}/photos", data=form, files=sent).text

    send(first=old)
    for _ in range(2):
        receipt = send(a=old, b=new, c=new)
        assert 'data-added="1"' in receipt
        assert [f"{name}.jpg" in receipt for name in "abc"] == [True, False, True]
    assert len(bench.photos("training")) == 2
