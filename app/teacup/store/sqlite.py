"""The database as one SQLite file."""

import sqlite3
import threading
import time
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event

from teacup.store.database import Database

BUSY_SECONDS = 30  # how long to wait for a writer in another process
SCRUB_PAUSES = (0, 0.01, 0.02, 0.04, 0.08)  # seconds before each try: enough for a page to be read
SCRUB_RETRY_SECONDS = 1


def sqlite_engine(path: Path, *, foreign_keys: bool = True) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        # `begin` below starts transactions.
        connect_args={"isolation_level": None, "timeout": BUSY_SECONDS},
        pool_size=16,
        max_overflow=-1,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.executescript(
            f"""
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = FULL;  -- what was confirmed survives a power cut
            PRAGMA fullfsync = ON;  -- on macOS too, whose plain fsync stops at the drive's cache
            PRAGMA checkpoint_fullfsync = ON;
            PRAGMA secure_delete = ON;  -- what was erased is overwritten
            PRAGMA journal_size_limit = 64000000;
            PRAGMA foreign_keys = {int(foreign_keys)};
            """
        )

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A transaction that reads and then asks to write fails at once if another process wrote.
        writes = connection.get_execution_options().get("writes")
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")

    return engine


class SQLite(Database):
    def __init__(self, path: Path) -> None:
        engine = sqlite_engine(path)
        super().__init__(engine, reader=engine, writer=engine.execution_options(writes=True))
        self._retry: threading.Timer | None = None

    def _scrub(self) -> None:
        """A reader stands in the way. Then one timer tries again, for every erasure until then."""
        for pause in SCRUB_PAUSES:
            time.sleep(pause)
            with self._turn():
                if self._closed or self._empty_the_log() or self._retry:
                    return
        with self._turn():
            if self._retry is None:
                self._retry = threading.Timer(SCRUB_RETRY_SECONDS, self._scrub_again)
                self._retry.daemon = True
                self._retry.start()

    def _scrub_again(self) -> None:
        self._retry = None
        self._scrub()

    def _empty_the_log(self) -> bool:
        """Erased pages linger there. Writers wait for this, so it waits for nobody."""
        with self.engine.raw_connection() as connection:
            cursor = connection.cursor()
            cursor.execute("PRAGMA busy_timeout = 0")
            try:
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                return not cursor.fetchall()[0][0]
            except sqlite3.OperationalError:  # a full disk, say
                return False
            finally:
                cursor.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")
