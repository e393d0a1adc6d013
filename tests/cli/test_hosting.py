import os
import re
import shutil
import sqlite3
import ssl
import time
from contextlib import closing

import httpx2
import pytest
from alembic.script import ScriptDirectory

from teacup.host import certificate
from teacup.host.startup import open_lab
from teacup.lab.access import accounts
from teacup.lab.access.actor import Actor
from teacup.learn.views import PRETRAINED
from teacup.settings import RESOURCES, Settings
from teacup.store import backups, schema
from teacup.store.tables.history import Run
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


def test_a_backup_replaces_only_an_earlier_backup(teacup, bench, tmp_path):
    data = bench.actor.lab.settings.data
    (tmp_path / "marks.xlsx").write_bytes(b"A year's marks")
    with closing(sqlite3.connect(tmp_path / "other.sqlite")) as database:
        database.execute("CREATE TABLE alembic_version (version_num)")
    schema.migrate(tmp_path / "another-lab.sqlite")
    for name in ("marks.xlsx", "other.sqlite", "another-lab.sqlite"):
        before = (tmp_path / name).read_bytes()
        assert "is not a Teacup backup" in teacup("backup", name, "--data", data).err
        assert (tmp_path / name).read_bytes() == before
    for _ in range(2):
        assert not teacup("backup", "saved #1?", "--data", data).failed


@pytest.mark.parametrize("end", [50, 100_000, -4096, -1])
def test_a_backup_that_was_cut_off_is_called_damaged(teacup, bench, tmp_path, end):
    teacup("backup", "saved", "--data", bench.actor.lab.settings.data)
    (tmp_path / "cut").write_bytes((tmp_path / "saved").read_bytes()[:end])
    assert "cut is damaged" in teacup("restore", "cut", "--data", "new").err


def test_a_restored_lab_names_the_networks_that_it_lacks(teacup, bench, tmp_path):
    bench.train()
    with bench.actor.lab.database.write() as db:
        db.get(Run, (bench.id, 1)).view = PRETRAINED["quick"].key
    teacup("backup", "saved", "--data", bench.actor.lab.settings.data)
    told = teacup("restore", "saved", "--data", "new", "--models", "none").out.decode()
    with Server(tmp_path / "new", "--models", tmp_path / "none") as server:
        for words in (told, server.printed):
            assert re.findall(r"teacup download-models (\w+)", words) == ["quick"]


def test_only_teacups_own_old_copies_expire(settings):
    old = ["before-upgrade-from-0001.sqlite", "before-restore-20200101-090000-000000.sqlite-wal"]
    just_set_aside = backups.before_restore(settings.database).name
    kept = [just_set_aside, "before-exams.sqlite", "before-upgrade-from-0001 (keep).sqlite"]
    settings.data.mkdir(exist_ok=True)
    for name in old + kept:
        (settings.data / name).touch()
        os.utime(settings.data / name, (0, time.time() - 15 * 86400))
    kept.append("before-upgrade-from-0002.sqlite")
    (settings.data / kept[-1]).touch()
    with open_lab(settings):
        assert {path.name for path in settings.data.glob("before-*")} == set(kept)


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
