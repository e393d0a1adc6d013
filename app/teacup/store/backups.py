"""Whole copies of a database that may be in use: making, recognising and expiring them."""

import os
import re
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from teacup import saving
from teacup.errors import BadFile, as_refusal
from teacup.store.tables.base import now

KEPT_DAYS = 14  # for the copies that Teacup makes by itself, which hold what is erased after them

_STAMP = "%Y%m%d-%H%M%S-%f"
_BEFORE_RESTORE = re.compile(r"before-restore-(\d{8}-\d{6}-\d{6})\.sqlite(-wal|-shm)?")
_BEFORE_UPGRADE = re.compile(r"before-upgrade-from-\d{4}\.sqlite(-wal|-shm)?")
_MAGIC = b"SQLite format 3\0"
_HEADER_BYTES = 100  # https://www.sqlite.org/fileformat.html#the_database_header


def copy(source: Path, target: Path) -> None:
    """The copy shows one moment, has no erased pages, and appears only when it is whole."""
    try:
        with (
            saving.whole(target, mode=0o600) as unfinished,
            closing(sqlite3.connect(source, timeout=30)) as database,
        ):
            database.execute("VACUUM INTO ?", [str(unfinished.absolute())])
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_CORRUPT:
            raise BadFile(str(source), "backup-damaged") from error
        raise as_refusal(error) or BadFile(str(source), "cannot-copy", cause=str(error)) from error


def is_backup(path: Path) -> bool:
    """A lab's own database is none: its header says that it has a write-ahead log."""
    header = _header(path) if path.is_file() else b""
    if not header.startswith(_MAGIC) or header[18:20] != b"\1\1":
        return False
    address = f"{path.absolute().as_uri()}?immutable=1"
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(address, uri=True)) as database:
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
        return tables >= {"alembic_version", "picture_bytes", "sign_in"}
    return False


def is_cut_off(path: Path) -> bool:
    """SQLite itself reads the missing end of a last page as zeros, and may find no fault."""
    header = _header(path)
    if not header.startswith(_MAGIC) or Path(f"{path}-wal").exists():  # the log may have the rest
        return False
    page_size, pages = int.from_bytes(header[16:18]), int.from_bytes(header[28:32])
    return path.stat().st_size < max(page_size * pages, _HEADER_BYTES)


def _header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_HEADER_BYTES)


def copy_before_upgrade(database: Path, version: str) -> None:
    target = database.with_name(f"before-upgrade-from-{version}.sqlite")
    copy(database, target)
    made = now().timestamp()  # by the clock that will expire it: a file server's may be behind
    with suppress(OSError):
        os.utime(target, (made, made))


def before_restore(database: Path) -> Path:
    return database.with_name(f"before-restore-{now():{_STAMP}}.sqlite")


def expire(folder: Path) -> None:
    """Only files with exactly those two kinds of name. One that is renamed stays."""
    for path in folder.glob("before-*"):
        with suppress(OSError, ValueError):  # it is open elsewhere, say, or its date is none
            if (made := _made(path)) and now() - made > timedelta(days=KEPT_DAYS):
                path.unlink()


def _made(path: Path) -> datetime | None:
    if match := _BEFORE_RESTORE.fullmatch(path.name):  # it was moved, and kept its older time
        return datetime.strptime(match[1], _STAMP).replace(tzinfo=UTC)
    if _BEFORE_UPGRADE.fullmatch(path.name):
        return datetime.fromtimestamp(path.stat().st_mtime, UTC)
    return None
