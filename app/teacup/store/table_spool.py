"""A spool in PostgreSQL, for when the process that reads a file is not the one that got it."""

import errno
import io
import os
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import IO, TYPE_CHECKING

from sqlalchemy import Connection, Engine, delete, func, insert, select

from teacup.store.spool import Opener, Spool
from teacup.store.tables.uploads import Piece

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

PIECE_BYTES = 1_000_000
PIECES_AT_HAND = 16  # each core reads at its own place in a zip


def save(connection: Connection, upload_id: str, files: Mapping[str, Opener]) -> None:
    # A browser's retry may arrive while its first try is still being saved.
    connection.execute(select(func.pg_advisory_xact_lock(func.hashtext(upload_id))))
    earlier = delete(Piece).filter_by(upload_id=upload_id).where(Piece.key.in_(files))
    connection.execute(earlier)
    for key, opener in files.items():
        with opener() as stream:
            number, data = 0, stream.read(PIECE_BYTES)
            while data or not number:  # an empty file has one empty piece
                piece = {"upload_id": upload_id, "key": key, "number": number, "data": data}
                connection.execute(insert(Piece), piece)
                number, data = number + 1, stream.read(PIECE_BYTES)


class TableSpool(Spool):
    """It goes round the write lock, which a big upload would hold for minutes."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def save(self, upload_id: str, files: Mapping[str, Opener]) -> None:
        with self._engine.begin() as connection:
            save(connection, upload_id, files)

    def open(self, upload_id: str, key: str) -> IO[bytes]:
        size = select(func.sum(func.length(Piece.data))).filter_by(upload_id=upload_id, key=key)
        with self._engine.connect() as connection:
            found = connection.scalar(size)
        if found is None:
            raise _gone()
        return io.BufferedReader(_Reader(partial(self._piece, upload_id, key), found))

    def uploads(self) -> set[str]:
        with self._engine.connect() as connection:
            return set(connection.scalars(select(Piece.upload_id).distinct()))

    def drop(self, upload_id: str) -> None:
        with self._engine.begin() as connection:
            connection.execute(delete(Piece).filter_by(upload_id=upload_id))

    def _piece(self, upload_id: str, key: str, number: int) -> bytes:
        wanted = select(Piece.data).filter_by(upload_id=upload_id, key=key, number=number)
        with self._engine.connect() as connection:
            data = connection.scalar(wanted)
        if data is None:
            raise _gone()
        return data


def _gone() -> OSError:
    return FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))


class _Reader(io.RawIOBase):
    """Fetches only the pieces that are read, so that a zip of any size takes little memory."""

    def __init__(self, piece: Callable[[int], bytes], size: int) -> None:
        self._piece = lru_cache(PIECES_AT_HAND)(piece)
        self._size, self._position = size, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        position = offset + (0, self._position, self._size)[whence]
        if position < 0:
            raise OSError(errno.EINVAL, os.strerror(errno.EINVAL))
        self._position = position
        return position

    def readinto(self, buffer: "WriteableBuffer") -> int:
        if self._position >= self._size:
            return 0
        number, start = divmod(self._position, PIECE_BYTES)
        room = memoryview(buffer)
        data = self._piece(number)[start : start + len(room)]
        room[: len(data)] = data
        self._position += len(data)
        return len(data)
