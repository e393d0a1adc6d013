"""What the commands that read photos have in common: progress, warnings and saving."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from app.errors import BadFile
from app.formats.source import Entry, Kept, Source
from app.intake.working_copy import WorkingCopy
from app.words import tidy


def warn(message: str) -> None:
    click.echo(tidy(message), err=True)


@contextmanager
def progress(doing: str, steps: int) -> Iterator[Callable[[int], None]]:
    """A bar on a terminal, and nothing elsewhere. Gives the function that moves it on."""
    hidden = not sys.stderr.isatty()
    with click.progressbar(length=steps, label=doing, file=sys.stderr, hidden=hidden) as bar:
        yield bar.update


def read(
    source: Source, entries: list[Entry], keep: Callable[[WorkingCopy], Kept]
) -> Iterator[list[tuple[Entry, Kept]]]:
    """`Source.read`, with a progress bar on a terminal, and naming every file that is skipped."""
    with progress("Reading", len(entries)) as advance:
        for batch in source.read(entries, keep):
            advance(len(batch))
            yield batch
    for skipped in source.left_out:
        warn(f"Skipped: {skipped}")


def save(path: Path | None, pieces: Iterable[bytes]) -> None:
    """To standard output, or to a file that is replaced only by a whole new one."""
    if path is None:
        sys.stdout.buffer.writelines(pieces)
        return
    if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
        path.write_bytes(b"".join(pieces))
        return
    unfinished = path.with_name(f".{path.name}.part")
    try:
        with unfinished.open("wb") as file:
            file.writelines(pieces)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def check_writable(path: Path, inputs: Sequence[Path]) -> None:
    """Before the slow part, so that a slip of the keyboard costs nothing."""
    if not path.parent.is_dir():
        raise BadFile(str(path), "cannot be saved, because its folder does not exist")
    if path.exists() and any(map(path.samefile, inputs)):
        raise BadFile(str(path), "is one of the files to read. Save to another name")
