"""Transactions on the one SQLite file that holds everything."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.orm import Session

SCRUB_RETRY_SECONDS = 2


def sqlite_engine(path: Path, *, foreign_keys: bool = True) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"isolation_level": None, "timeout": 30},  # `begin` below starts transactions
        pool_size=16,
        max_overflow=-1,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.executescript(
            f"""
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = FULL;  -- what was confirmed survives a power cut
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


class Database:
    def __init__(self, path: Path) -> None:
        self.engine = sqlite_engine(path)
        self._writer = self.engine.execution_options(writes=True)
        # Held through the commit: SQLite before 3.51.3 can lose a write that races a checkpoint.
        self._write_lock = threading.Lock()
        self._closed = False

    def read(self) -> Session:
        """Sees the database as it was at the first query, however long it is kept open."""
        return Session(self.engine, autoflush=False)

    @contextmanager
    def write(self) -> Iterator[Session]:
        """All of it is saved, or none."""
        with self._write_lock, Session(self._writer, expire_on_commit=False) as db, db.begin():
            yield db

    def scrub(self) -> None:
        """Empty the write-ahead log, where old copies of erased pages linger."""
        with self._write_lock:
            if self._closed:
                return
            with self.engine.raw_connection() as connection:
                cursor = connection.cursor()
                cursor.execute("PRAGMA busy_timeout = 200")
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                blocked = cursor.fetchall()[0][0]
                cursor.execute("PRAGMA busy_timeout = 30000")
        if blocked:  # a download is still reading those pages
            retry = threading.Timer(SCRUB_RETRY_SECONDS, self.scrub)
            retry.daemon = True
            retry.start()

    def close(self) -> None:
        with self._write_lock:
            self._closed = True
            self.engine.dispose()
