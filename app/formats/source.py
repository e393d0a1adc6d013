"""What every reader gives: a list of photos with their places, none of them decoded yet."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, TypeVar

from app.errors import BadFile
from app.intake.files import File
from app.intake.parallel import batched, on_every_core
from app.intake.working_copy import WorkingCopy
from app.words import Collection, name_key, tidy

Kept = TypeVar("Kept")


@dataclass(frozen=True, slots=True)
class Entry:
    path: str
    load: Callable[[], WorkingCopy]
    collection: Collection | None = None  # None where the source does not say
    label: str | None = None
    group: str = ""
    number: int | None = None  # its ID, if it comes from a downloaded project


class Label(NamedTuple):
    """A row of a label table."""

    table: str
    file: str
    number: int | None  # if it names a photo by its ID
    name: str | None
    collection: Collection | None
    group: str
    only_if_unlabelled: bool  # it is the `actual` of a predictions.csv

    @property
    def unmatched(self) -> BadFile:
        return BadFile(self.table, f"names {self.file}, which is not among the photos")


def loader(file: File) -> Callable[[], WorkingCopy]:
    return partial(WorkingCopy.read, file)


@dataclass
class Source:
    name: str
    entries: list[Entry] = field(default_factory=list)
    classes: list[str] = field(default_factory=list)
    skipped: list[BadFile] = field(default_factory=list)
    stray_labels: list[Label] = field(default_factory=list)  # for photos that are not here

    @property
    def left_out(self) -> list[BadFile]:
        return [*self.skipped, *(label.unmatched for label in self.stray_labels)]

    def class_named(self, name: str) -> str:
        """The first spelling of this class that was seen. A new class goes last."""
        if name not in self.classes:
            key = name_key(name)
            name = next((known for known in self.classes if name_key(known) == key), tidy(name))
            if name not in self.classes:
                self.classes.append(name)
        return name

    def read(
        self, entries: Iterable[Entry], keep: Callable[[WorkingCopy], Kept]
    ) -> Iterator[list[tuple[Entry, Kept]]]:
        """Decode a batch at a time, holding on only to what `keep` takes from each photo.

        A file that turns out to be no photo joins `skipped`.
        """

        def attempt(entry: Entry) -> tuple[Entry, Kept] | BadFile:
            try:
                return entry, keep(entry.load())
            except BadFile as error:
                return BadFile(error.name, error.cause)  # without the frames that hold its bytes

        for batch in batched(entries):
            outcomes = on_every_core(attempt, batch)
            self.skipped += [one for one in outcomes if isinstance(one, BadFile)]
            yield [one for one in outcomes if not isinstance(one, BadFile)]
