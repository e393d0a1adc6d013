"""Transactions on the one database that holds everything."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from sqlalchemy import Engine
from sqlalchemy.orm import Session

Piece = TypeVar("Piece")


class Reader(Session):
    """An open transaction. A function that joins one takes it first, as `db`."""

    def letting_go(self, pieces: Iterable[Piece]) -> Iterator[Piece]:
        """For a taker who may be slow, or never come back: no transaction is open between pieces.

        What has been loaded stays as it was. What is read for a later piece is of a later moment.
        """
        for piece in pieces:
            self.commit()
            yield piece


class Writer(Reader):
    """An open transaction that may change things."""

    erased = False  # set it, and old copies of what was deleted are scrubbed after the commit


class Database(ABC):
    """Writers take turns, in whichever process they are: what one has read stays true for it."""

    def __init__(self, engine: Engine, *, reader: Engine, writer: Engine) -> None:
        self.engine = engine
        self._reader, self._writer = reader, writer
        # Held through the commit: SQLite before 3.51.3 can lose a write that races a checkpoint.
        # On PostgreSQL it keeps a process's waiting writers from taking a connection each.
        self._write_lock = threading.Lock()
        self._writing_thread: int | None = None
        self._closed = False

    def read(self) -> Reader:
        """Sees the database as it was at the first query, however long it is kept open."""
        return Reader(self._reader, autoflush=False, expire_on_commit=False)

    @contextmanager
    def write(self) -> Iterator[Writer]:
        """All of it is saved, or none."""
        with self._turn(), Writer(self._writer, expire_on_commit=False) as db, db.begin():
            yield db
        if db.erased:
            self._scrub()

    @contextmanager
    def _turn(self) -> Iterator[None]:
        if self._writing_thread == threading.get_ident():
            raise RuntimeError("A writer inside a writer would wait for ever. Pass `db` on instead")
        with self._write_lock:
            self._writing_thread = threading.get_ident()
            try:
                yield
            finally:
                self._writing_thread = None

    @abstractmethod
    def _scrub(self) -> None:
        """Get rid of old copies of what was erased, as far as the database allows."""

    def close(self) -> None:
        with self._turn():
            self._closed = True
            self.engine.dispose()
