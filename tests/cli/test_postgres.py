import sys
from dataclasses import replace

import pytest

from teacup.host.startup import open_lab
from teacup.lab.access import accounts
from teacup.lab.classroom import assignments
from teacup.lab.imports import new_projects
from teacup.lab.photos import selections
from teacup.settings import Network, Settings, Worker
from tests.factories import (
    Bench,
    School,
    as_files,
    every_row,
    finished,
    photo,
    zip_of,
)


def plain(rows):
    return [[one.tolist() if hasattr(one, "tolist") else one for one in row] for row in rows]


def test_a_lab_moves_whole_and_its_waiting_work_is_done_there(teacup, settings, empty_postgres):
    move = ("move-to-postgres", "--data", settings.data, "--database-url", empty_postgres)
    with open_lab(replace(settings, classroom=Network())) as lab:
        school = School(lab)
        learner = school.learner("Zoë \\N 🍵")
        assignment = school.assign(Bench.ready(school.teacher))
        bench = Bench(learner, assignments.start(learner, assignment.id).id)
        bench.predict(bench.train())
        selections.put_in_bin(learner, bench.id, [1])
        lab.pool.stop()
        files = {"two.zip": zip_of({"mug/1.jpg": photo(), "glass/1.jpg": photo("glass")})}
        waiting = new_projects.open_project(learner, as_files(files), "Project")
        before = every_row(lab)
        assert "already running" in teacup(*move).err

    assert not teacup(*move).failed
    assert "already holds a lab" in teacup(*move).err
    moved = Settings(settings.data / "unused", database_url=empty_postgres)
    with open_lab(moved) as lab:
        after = every_row(lab)
    del before["piece"]  # the waiting zip, which was in a folder
    for table, rows in before.items():
        assert plain(after[table]) == plain(rows), table
    with open_lab(replace(moved, worker=Worker())) as lab:
        learner = accounts.recognise(lab, school.tokens[learner.id])
        assert Bench(learner, finished(learner, waiting).outcome["project"]).project.count() == 2
        bench = Bench(learner, bench.id)
        assert bench.predict(bench.train()).scores.accuracy == (4, 4)


@pytest.mark.only_on("postgres")
def test_the_host_can_reset_a_teachers_password(teacup, school):
    url = school.lab.settings.database_url
    password = teacup("reset-password", "teacher", "--database-url", url).out.split()[-1].decode()
    assert accounts.sign_in(school.lab, "Teacher", password, "here").token


def test_backups_are_left_to_postgresql(teacup, postgres, tmp_path, monkeypatch):
    monkeypatch.setenv("TEACUP_DATA", str(tmp_path))
    monkeypatch.setenv("TEACUP_DATABASE_URL", postgres)
    assert "pg_dump" in teacup("backup", "saved").err
    (tmp_path / "saved").touch()
    assert "pg_restore" in teacup("restore", "saved").err


def test_a_wrong_url_is_explained_without_its_password(teacup, cluster):
    missing = cluster.url("missing").replace("teacup@", "teacup:hush@")
    for url, cause in {
        "mysql://teacup:hush@/lab": "give one like postgresql://",
        missing.replace("hush", "hush%zz"): "cannot be read",
        missing: 'database "missing" does not exist',
    }.items():
        said = teacup("reset-password", "Teacher", "--database-url", url).err
        assert cause in said
        assert "hush" not in said


def test_a_worker_needs_postgresql_and_its_extra(teacup, postgres, monkeypatch):
    assert "give --database-url" in teacup("worker").err
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert 'pip install ".[postgres]"' in teacup("worker", "--database-url", postgres).err
