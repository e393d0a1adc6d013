import re
import shutil
import sqlite3
import ssl
from contextlib import closing

import httpx2
import pytest
from alembic.script import ScriptDirectory

from teacup.host import certificate
from teacup.host.startup import open_lab
from teacup.lab.access import accounts
from teacup.lab.access.actor import Actor
from teacup.settings import RESOURCES, Settings
from teacup.store import schema
from tests.factories import Bench
from tests.serving import Server


@pytest.mark.parametrize(
    "option", ["--host=0.0.0.0", "--plain-http", "--public-url=https://a.test"]
)
def test_only_a_classroom_listens_beyond_this_computer(teacup, option):
    assert "need --classroom" in teacup("serve", option).err


def test_a_backup_taken_mid_lesson_restores_everything(teacup, bench, tmp_path):
    bench.predict(bench.train())
    data = bench.actor.lab.settings.data
    assert not teacup("backup", "saved", "--data", data).failed
    assert "already running" in teacup("restore", "saved", "--data", data).err
    with open_lab(Settings(tmp_path / "new")) as lab:
        Bench.empty(Actor(lab))
    assert b"before-restore" in teacup("restore", "saved", "--data", "new").out
    with open_lab(Settings(tmp_path / "new")) as lab:
        restored = Bench(Actor(lab), bench.id)
        assert restored.board().result.scores.accuracy == (4, 4)
        assert restored.predict(restored.train(size=8)).scores.accuracy == (4, 4)


@pytest.mark.parametrize("content", [b"", b"not a database" * 100])
def test_a_file_that_is_no_backup_replaces_nothing(teacup, settings, tmp_path, content):
    with open_lab(settings) as lab:
        bench = Bench.empty(Actor(lab))
    (tmp_path / "wrong").write_bytes(content)
    assert "Error: wrong " in teacup("restore", "wrong", "--data", settings.data).err
    with open_lab(settings) as lab:
        assert Bench(Actor(lab), bench.id).project.name == "Mugs"


def test_an_upgrade_backs_up_first(settings, tmp_path, monkeypatch):
    with open_lab(settings) as lab:
        Bench.empty(Actor(lab))
    shutil.copytree(RESOURCES / "migrations", tmp_path / "migrations")
    head = ScriptDirectory(RESOURCES / "migrations").get_current_head()
    (tmp_path / "migrations/versions/later.py").write_text(
        f"from alembic import op\nrevision, down_revision = 'later', {head!r}\n"
        "def upgrade(): op.execute(\"UPDATE project SET name = 'Changed'\")"
    )
    monkeypatch.setattr(schema, "RESOURCES", tmp_path)
    schema.migrate(settings.database)
    for file, name in (
        (f"before-upgrade-from-{head}.sqlite", "Mugs"),
        ("teacup.sqlite", "Changed"),
    ):
        with closing(sqlite3.connect(settings.data / file)) as database:
            assert database.execute("SELECT name FROM project").fetchall() == [(name,)]


def test_the_host_can_reset_a_teachers_password(teacup, school):
    data = school.lab.settings.data
    assert "teachers: Teacher" in teacup("reset-password", "Nobody", "--data", data).err
    password = teacup("reset-password", "teacher", "--data", data).out.split()[-1].decode()
    assert accounts.recognise(school.lab, school.tokens[school.teacher.id]) is None
    accounts.sign_in(school.lab, "Teacher", password, "here")


def test_https_with_the_hosts_certificate_and_a_plain_port_that_only_redirects(
    teacup, lab, tmp_path
):
    pem = tmp_path / "own.pem"
    pem.write_bytes(certificate.kept_or_renewed(lab.database, ["127.0.0.1"]).pem)
    trust = ssl.create_default_context(cafile=pem)
    trust.verify_flags &= ~ssl.VERIFY_X509_STRICT
    with (
        Server(
            tmp_path / "other", "--classroom", "--host=127.0.0.1", "--certificate", pem
        ) as server,
        httpx2.Client(verify=trust, trust_env=False) as client,
    ):
        typed = re.search(r"Learners type (\S+)", server.printed)[1]
        assert (
            client.get(f"http://{typed}/join?code=A").headers["location"]
            == f"{server.url}/join?code=A"
        )
        assert client.get(f"{server.url}/healthz").text == "ok"
        port = server.url.rpartition(":")[2]
        assert not teacup("health", "--classroom", "--port", port).failed
    assert teacup("health", "--classroom", "--port", port).failed
