"""What the commands that read photos have in common: progress, warnings and saving."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from teacup import saving
from teacup.formats.sources.skips import by_cause
from teacup.formats.sources.source import Entry, Kept, Source
from teacup.intake.working_copy import WorkingCopy
from teacup.text import tidy
from teacup.wording.problems import said

SKIPS_NAMED = 20  # for each cause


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
    """`Source.read`, with a progress bar on a terminal."""
    with progress("Reading", len(entries)) as advance:
        for batch in source.read(entries, keep):
            advance(len(batch))
            yield batch


@contextmanager
def naming_skipped(source: Source) -> Iterator[None]:
    try:
        yield
    finally:
        for cause in by_cause((error.problem for error in source.left_out), SKIPS_NAMED):
            for problem in cause.first:
                warn(f"Skipped: {said(problem)}")
            if more := cause.total - len(cause.first):
                warn(f"Skipped: {more:,} more like that.")


def save(path: Path | None, pieces: Iterable[bytes]) -> None:
    """To standard output, or to a file that is replaced only by a whole new one."""
    if path is None:
        sys.stdout.buffer.writelines(pieces)
        return
    if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
        path.write_bytes(b"".join(pieces))
        return
    with saving.whole(path) as unfinished, unfinished.open("wb") as file:
        file.writelines(pieces)


def check_writable(path: Path, inputs: Sequence[Path]) -> None:
    """Before the slow part, so that a slip of the keyboard costs nothing."""
    if not path.parent.is_dir():
        raise click.ClickException(f"{path} cannot be saved, because its folder does not exist.")
    if path.exists() and any(map(path.samefile, inputs)):
        raise click.ClickException(f"{path} is one of the files to read. Save to another name.")
