"""Transactions on the one database that holds everything."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Engine
from sqlalchemy.orm import Session


class Database(ABC):
    """Writers take turns, in whichever process they are: what one has read stays true for it."""

    def __init__(self, engine: Engine, *, reader: Engine, writer: Engine) -> None:
        self.engine = engine
        self._reader, self._writer = reader, writer
        # Held through the commit: SQLite before 3.51.3 can lose a write that races a checkpoint.
        # On PostgreSQL it keeps a process's waiting writers from taking a connection each.
        self._write_lock = threading.Lock()
        self._closed = False

    def read(self) -> Session:
        """Sees the database as it was at the first query, however long it is kept open."""
        return Session(self._reader, autoflush=False)

    @contextmanager
    def write(self) -> Iterator[Session]:
        """All of it is saved, or none."""
        with self._write_lock, Session(self._writer, expire_on_commit=False) as db, db.begin():
            yield db

    @abstractmethod
    def scrub(self) -> None:
        """Get rid of old copies of what was erased, as far as the database allows."""

    def close(self) -> None:
        with self._write_lock:
            self._closed = True
            self.engine.dispose()
