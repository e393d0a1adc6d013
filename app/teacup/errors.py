"""What Teacup refuses, as data. `wording` has the sentence for each code."""

import errno
import sqlite3
from functools import partial
from typing import NamedTuple

Value = str | int | list[str]


class Problem(NamedTuple):
    """What went wrong, in a form that can be stored, and worded later in any language."""

    code: str
    values: dict[str, Value]


class Refusal(Exception):
    """Teacup will not do what was asked, and has changed nothing."""

    def __init__(self, code: str, /, **values: Value) -> None:
        super().__init__(code, values)
        self.problem = Problem(code, values)


def refusal_for(problem: Problem) -> Refusal:
    return Refusal(problem.code, **problem.values)


class NotFound(Refusal):
    """Also the answer for things that belong to somebody else, so that nothing is given away."""


class ReadOnly(Refusal):
    def __init__(self) -> None:
        super().__init__("read-only")


class TooManyTries(Refusal):
    def __init__(self, seconds: float) -> None:
        super().__init__("too-many-tries", count=round(seconds + 1))


class BadFile(Refusal):
    """A file that cannot be used. Its name is among the values, as `file`."""

    def __init__(self, name: str, code: str, /, **values: Value) -> None:
        super().__init__(code, **values | {"file": name})
        self.name = name

    def __reduce__(self) -> tuple[object, ...]:
        return partial(BadFile, self.name, self.problem.code, **self.problem.values), ()


class DiskFull(Refusal):
    def __init__(self) -> None:
        super().__init__("disk-full")


def as_refusal(error: BaseException | None) -> Refusal | None:
    """What to tell a person about this error or its causes; None if it is a fault in Teacup."""
    if error is None or isinstance(error, Refusal):
        return error
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return DiskFull()
    # tempfile tries each folder by writing to it, and keeps no cause.
    if isinstance(error, FileNotFoundError) and "No usable temporary" in str(error):
        return DiskFull()
    # The low byte of SQLite's extended code is its primary code. A quota shows as an I/O error.
    if getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return DiskFull()
    if getattr(error, "sqlstate", None) == "53100":  # PostgreSQL's disk_full
        return DiskFull()
    return as_refusal(error.__cause__)
