"""The errors that people read. Each says what happened and what to do next."""

import errno
import sqlite3


class Refusal(Exception):
    """Teacup will not do what was asked, and has changed nothing."""


class NotFound(Refusal):
    """Also the answer for things that belong to somebody else, so that nothing is given away."""

    def __init__(self, thing: str) -> None:
        super().__init__(f"That {thing} is not here. It may have been deleted.")


class ReadOnly(Refusal):
    def __init__(self) -> None:
        super().__init__("This is a learner's project. You can read it, but not change it.")


class TooManyTries(Refusal):
    def __init__(self, seconds: float) -> None:
        super().__init__(f"Too many wrong tries. Wait {seconds + 1:.0f} seconds, then try again.")


class BadFile(Refusal):
    """A file that cannot be used. The cause continues a sentence that starts with its name."""

    def __init__(self, name: str, cause: str) -> None:
        super().__init__(f"{name} {cause}.")
        self.name = name
        self.cause = cause

    def __reduce__(self) -> tuple[type["BadFile"], tuple[str, str]]:
        return BadFile, (self.name, self.cause)


class Damaged(BadFile):
    def __init__(self, name: str, detail: str) -> None:
        super().__init__(name, f"is damaged: {detail}. Download or copy it again")


class DiskFull(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "The disk that Teacup saves to is full or cannot be written, so this was not saved. "
            "Everything from before is safe. Free some space and try again."
        )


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
