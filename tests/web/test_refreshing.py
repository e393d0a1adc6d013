"""What is sent again, what is compressed, and what keeps a person signed in."""

import re
from datetime import timedelta

import numpy as np
import pytest
from sqlalchemy import select, update

from teacup.formats import model_file
from teacup.lab.imports import phones
from teacup.learn.views import PRETRAINED
from teacup.store.tables.base import now
from teacup.store.tables.history import Run
from teacup.store.tables.jobs import Job, JobState
from teacup.store.tables.people import SignIn
from tests.browser.tour import tour
from tests.factories import Bench
from tests.models import trained


def endless_job(actor, bench):
    """A training that no worker has, so it ends only when the test ends it."""
    with actor.lab.database.write() as db:
        job = Job(project_id=bench.id, owner_id=actor.id, lane="none", kind="Train", details={})
        job.state = JobState.RUNNING
        db.add(job)
        db.flush()
        return job.id


def needing_a_network(bench):
    """Gives the project a run on the quick view, which this lab has not downloaded."""
    number = bench.train()
    quick = PRETRAINED["quick"]
    rows = np.random.default_rng(0).random((8, quick.length), dtype=np.float32)
    model = trained(quick, rows, np.array([0, 1] * 4), ("mug", "glass"))
    with bench.actor.lab.database.write() as db:
        run = db.scalars(select(Run).filter_by(project_id=bench.id)).one()
        run.view, run.model = quick.key, model_file.write(model)
    return number


def test_only_pages_without_a_secret_are_compressed(school):
    ana = school.learner()
    bench = Bench.ready(ana)
    phones.start(ana, bench.id)
    token, code = phones.current(ana, bench.id).token, school.classroom.code
    photos = f"/projects/{bench.id}/photos"
    visits = [*tour(school), (ana, [photos, f"/phone/{token}"])]
    pages = [school.client(who).get(url) for who, urls in visits for url in urls]
    secrets = re.compile(f"{code[:3]} ?{code[3:]}|/phone/[\\w-]{{16}}|/join/teacher/")
    hiding = [page for page in pages if secrets.search(page.text) and "code=" not in str(page.url)]
    assert len(hiding) >= 4
    teacher, here = school.client(school.teacher), f"/classrooms/{school.classroom.id}"
    assert teacher.get(here).headers["Content-Encoding"] == "gzip"
    hiding += [teacher.post("/account/invitations"), teacher.post(f"{here}/passwords")]
    assert [page.url for page in hiding if "Content-Encoding" in page.headers] == []


def test_text_is_compressed_and_photos_and_zips_are_not(client, bench):
    bench.predict(bench.train())
    home = f"/projects/{bench.id}"
    text = ["/static/teacup.css", "/static/teacup.js", f"{home}/results/1/predictions.csv"]
    others = [f"{home}/photos/1/picture", f"{home}/download", f"{home}/runs/1/model"]
    assert [url for url in text + others if "Content-Encoding" in client.get(url).headers] == text


@pytest.mark.parametrize("watching", [False, True])
def test_a_refresh_keeps_only_a_watching_teacher_signed_in(school, watching):
    actor = school.teacher if watching else school.learner()
    earlier = now() - timedelta(minutes=10)
    with school.lab.database.write() as db:
        db.execute(update(SignIn).values(seen=earlier))
    url = f"/classrooms/{school.classroom.id}/projector" if watching else "/"
    assert school.client(actor).get(url, headers={"Teacup-Has": "old"}).status_code == 200
    with school.lab.database.read() as db:
        assert (db.scalar(select(SignIn.seen).filter_by(account_id=actor.id)) > earlier) == watching


def test_predicting_without_the_network_leads_to_the_download_page(client, bench):
    url = f"/projects/{bench.id}/runs/{needing_a_network(bench)}/predict"
    page = client.post(url, data={"collection": "development"})
    assert f'href="/views?project={bench.id}"' in page.text
    assert "download-models" not in page.text
