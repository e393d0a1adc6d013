"""The database as one SQLite file."""

import sqlite3
import threading
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event

from teacup.store.database import Database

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


class SQLite(Database):
    def __init__(self, path: Path) -> None:
        engine = sqlite_engine(path)
        super().__init__(engine, reader=engine, writer=engine.execution_options(writes=True))

    def _scrub(self) -> None:
        """Empty the write-ahead log, where old copies of erased pages linger."""
        with self._turn():
            if self._closed:
                return
            with self.engine.raw_connection() as connection:
                cursor = connection.cursor()
                cursor.execute("PRAGMA busy_timeout = 200")
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                blocked = cursor.fetchall()[0][0]
                cursor.execute("PRAGMA busy_timeout = 30000")
        if blocked:  # a download is still reading those pages
            retry = threading.Timer(SCRUB_RETRY_SECONDS, self._scrub)
            retry.daemon = True
            retry.start()
