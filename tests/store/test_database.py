import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from sqlalchemy import func, select, text
from sqlalchemy.exc import DBAPIError

from teacup.edits import Edit
from teacup.errors import DiskFull, as_refusal
from teacup.host import startup
from teacup.lab.projects import projects
from teacup.store import postgres as postgres_module
from teacup.store.tables.projects import Project
from tests.factories import Bench, refused


def test_writers_that_share_nothing_but_the_database_take_turns(bench):
    def add_one_by_one(_):
        with startup.beside_server(bench.actor.lab.settings) as database:
            for _ in range(25):
                with database.write() as db:
                    db.get_one(Project, bench.id).final_looks += 1

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(add_one_by_one, range(4)))
    assert bench.project.final_looks == 100


def test_a_reader_sees_one_moment(actor):
    count = select(func.count(Project.id))
    with actor.lab.database.read() as db:
        assert db.scalar(count) == 0
        Bench.empty(actor)
        assert db.scalar(count) == 0


def test_of_those_that_start_together_one_makes_the_tables(empty_postgres):
    together = threading.Barrier(4)

    def start(_):
        together.wait()
        with startup.in_postgres(empty_postgres) as database, database.read() as db:
            return db.scalar(text("SELECT count(*) FROM alembic_version"))

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(start, range(4))) == [1] * 4


def test_a_frozen_writer_is_cut_off(postgres, monkeypatch):
    with startup.in_postgres(postgres) as one, startup.in_postgres(postgres) as other:
        monkeypatch.setattr(postgres_module, "FROZEN_SECONDS", 0.3)
        frozen = ExitStack()
        frozen.enter_context(one.write()).execute(select(1))
        with other.write() as db:
            db.add(Project(name="Saved"))
        with pytest.raises(DBAPIError):
            frozen.close()


@pytest.mark.only_on("postgres")
def test_a_full_disk_is_called_that(lab):
    with pytest.raises(DBAPIError) as raised, lab.database.write() as db:
        db.execute(text("DO $$ BEGIN RAISE disk_full; END $$"))
    assert isinstance(as_refusal(raised.value), DiskFull)


def test_a_database_that_cannot_hold_every_name_is_refused(cluster):
    with (
        cluster.database("ENCODING 'LATIN1' TEMPLATE template0") as url,
        refused("not in UTF-8"),
        startup.in_postgres(url),
    ):
        pass


def test_a_writer_inside_a_writer_is_an_error_and_the_lab_goes_on(bench):
    with pytest.raises(RuntimeError, match="inside a writer"), bench.actor.lab.database.write():
        projects.rename(bench.actor, bench.id, Edit("Never", ["Mugs"]))
    projects.rename(bench.actor, bench.id, Edit("Cups", ["Mugs"]))
    assert bench.project.name == "Cups"
