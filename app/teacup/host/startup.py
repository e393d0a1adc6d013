"""Opens the lab, in a data folder or in PostgreSQL, and closes it again."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout
from sqlalchemy import select

from teacup.errors import Refusal
from teacup.host.thread_pool import Threads
from teacup.lab.job_kinds import WORK
from teacup.lab.jobs import runner, uploads
from teacup.lab.lab import Lab
from teacup.lab.pool import Pool
from teacup.settings import Settings
from teacup.store import backups, schema
from teacup.store.database import Database
from teacup.store.spool import FolderSpool, Spool
from teacup.store.sqlite import SQLite
from teacup.store.table_spool import TableSpool
from teacup.store.tables.people import Account

if TYPE_CHECKING:  # what needs the `postgres` extra is imported only when it is used
    from teacup.store.postgres import Postgres

SWEEP_SECONDS = 60


def existing_database(settings: Settings) -> Path:
    if not settings.database.exists():
        raise Refusal("no-lab", folder=str(settings.data))
    return settings.database


@contextmanager
def sole_use(settings: Settings) -> Iterator[None]:
    settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        lock = FileLock(settings.data / "lock").acquire(blocking=False)
    except Timeout:
        raise Refusal("already-running", folder=str(settings.data)) from None
    with lock:
        yield


def in_sqlite(path: Path) -> AbstractContextManager[SQLite]:
    schema.migrate(path)
    return closing(SQLite(path))


@contextmanager
def in_postgres(url: str) -> Iterator["Postgres"]:
    from teacup.store.postgres import Postgres

    with closing(Postgres(url)) as database:
        database.migrate()
        yield database


def beside_server(settings: Settings) -> AbstractContextManager[Database]:
    """For a command that may run while the lab is being served."""
    if settings.database_url:
        return in_postgres(settings.database_url)
    return in_sqlite(existing_database(settings))


@contextmanager
def open_lab(settings: Settings) -> Iterator[Lab]:
    def perform(job_id: str) -> None:
        runner.perform(lab, WORK, job_id)

    with ExitStack() as ending:
        database: Database
        spool: Spool
        pool: Pool
        if settings.database_url:
            from teacup.host.worker_pool import Workers

            database = ending.enter_context(in_postgres(settings.database_url))
            spool, pool = TableSpool(database.engine), Workers(database, perform, settings.worker)
        else:
            ending.enter_context(sole_use(settings))
            database = ending.enter_context(in_sqlite(settings.database))
            spool, pool = FolderSpool(settings.incoming), Threads(database, perform)
        with database.read() as db:
            has_accounts = db.scalar(select(Account.id).limit(1)) is not None
        lab = Lab(settings, database, spool, pool, has_accounts or settings.classroom is not None)
        ending.callback(pool.stop)
        pool.wake()
        pool.repeat(lambda: uploads.sweep(lab), SWEEP_SECONDS)
        pool.repeat(lambda: runner.sweep(lab), SWEEP_SECONDS)
        pool.repeat(lambda: backups.expire(settings.data), SWEEP_SECONDS)
        yield lab
