"""Whole copies of a database that may be in use."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from app.errors import BadFile, as_refusal


def copy(source: Path, target: Path) -> None:
    """The copy shows one moment, has no erased pages, and appears only when it is whole."""
    unfinished = target.with_name(f".{target.name}.part")
    unfinished.unlink(missing_ok=True)
    unfinished.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(source, timeout=30)) as database:
            database.execute("VACUUM INTO ?", [str(unfinished.absolute())])
        with unfinished.open("r+b") as file:
            os.fsync(file.fileno())
        unfinished.replace(target)
    except sqlite3.DatabaseError as error:
        raise as_refusal(error) or BadFile(str(source), f"cannot be copied ({error})") from error
    finally:
        unfinished.unlink(missing_ok=True)
