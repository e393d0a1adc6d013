"""What every reader gives: a list of photos with their places, none of them decoded yet."""

import copy
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from teacup.errors import BadFile
from teacup.formats.sources.reading import Reading
from teacup.intake import decoders
from teacup.intake.files import File
from teacup.intake.parallel import batched, in_shares
from teacup.intake.working_copy import WorkingCopy
from teacup.terms import Collection
from teacup.text import name_key, tidy

Kept = TypeVar("Kept")


@dataclass(frozen=True, slots=True)
class Entry:
    path: str
    picture: File | Callable[[], WorkingCopy]  # a file to decode, or what makes its pixels
    collection: Collection | None = None  # None where the source does not say
    label: str | None = None
    group: str = ""
    number: int | None = None  # its ID, if it comes from a downloaded project

    def load(self) -> WorkingCopy:
        return WorkingCopy.read(self.picture) if isinstance(self.picture, File) else self.picture()


def collection_for(
    stated: Collection | None, *, labelled: bool, otherwise: Collection = Collection.TRAINING
) -> Collection:
    """Where an incoming photo goes. `stated` is what its folder or its table says, if anything."""
    if not labelled:
        return Collection.UNLABELLED
    return otherwise if stated is None or stated is Collection.UNLABELLED else stated


class Label(NamedTuple):
    """A row of a label table."""

    table: str
    file: str
    number: int | None  # if it names a photo by its ID
    name: str | None
    collection: Collection | None
    group: str
    only_if_unlabelled: bool  # it is the `actual` of a predictions.csv
    by_table_name: Collection | None = None  # as `test.csv` says
    otherwise: Collection | None = None  # where nothing says, as for a blank cell under `split`
    fault: BadFile | None = None  # why it cannot be used

    @property
    def unmatched(self) -> BadFile:
        return BadFile(self.table, "row-unmatched", photo=self.file)


@dataclass
class Source:
    name: str
    entries: list[Entry] = field(default_factory=list)
    classes: list[str] = field(default_factory=list)
    skipped: list[BadFile] = field(default_factory=list)
    stray_labels: list[Label] = field(default_factory=list)  # for photos that are not here
    reading: Reading = field(default_factory=Reading)

    def __post_init__(self) -> None:
        self.keep_classes(self.classes)

    def keep_classes(self, names: Iterable[str]) -> None:
        self.classes = list(names)
        self._spellings = {name_key(name): name for name in self.classes}

    @property
    def left_out(self) -> list[BadFile]:
        return [*self.skipped, *(label.unmatched for label in self.stray_labels)]

    def class_named(self, name: str) -> str:
        """The first spelling of this class that was seen. A new class goes last."""
        key = name_key(name)
        if key not in self._spellings:
            self._spellings[key] = tidy(name)
            self.classes.append(self._spellings[key])
        return self._spellings[key]

    def read(
        self,
        entries: Iterable[Entry],
        keep: Callable[[WorkingCopy], Kept],
        *,
        guarded: bool = False,
    ) -> Iterator[list[tuple[Entry, Kept]]]:
        """Decode a batch at a time, holding on only to what `keep` takes from each photo.

        A file that turns out to be no photo joins `skipped`. A server asks for `guarded`, which
        leaves files to `decoders`; a command has nobody else to keep working for.
        """

        def attempt(entry: Entry) -> Kept | BadFile:
            try:
                return keep(entry.load())
            except BadFile as error:
                return copy.copy(error)  # without the frames that hold its bytes

        def attempt_all(share: list[Entry]) -> list[Kept | BadFile]:
            if not guarded:
                return list(map(attempt, share))
            files = [entry.picture for entry in share if isinstance(entry.picture, File)]
            decoded = decoders.read(files, keep)
            return [next(decoded) if isinstance(e.picture, File) else attempt(e) for e in share]

        for batch in batched(entries):
            outcomes = list(zip(batch, in_shares(attempt_all, batch), strict=True))
            self.skipped += [one for _, one in outcomes if isinstance(one, BadFile)]
            yield [(entry, one) for entry, one in outcomes if not isinstance(one, BadFile)]
