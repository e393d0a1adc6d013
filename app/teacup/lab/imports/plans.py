"""What some uploaded files would become. A preview shows a plan, and a job carries it out."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal, NamedTuple

from pydantic import Field

from teacup.errors import Problem
from teacup.formats.sources import detection
from teacup.formats.sources.reading import NONE, Corrections, Reading, Role
from teacup.formats.sources.source import Entry, Label, Source, collection_for
from teacup.lab.access.actor import Actor
from teacup.lab.imports.relabels import own_photos_named
from teacup.lab.jobs import uploads
from teacup.lab.jobs.work import Outcome, Task, Work
from teacup.lab.photos import places
from teacup.lab.photos.places import Place
from teacup.lab.projects import classes
from teacup.limits import MAX_CLASSES, MAX_NAME, MAX_PHOTOS
from teacup.store.tables.projects import Project
from teacup.terms import Collection

Fate = int | Literal["new", "unlabelled", "left-out"]
"""What becomes of the photos that came under one name. A number is one of the project's classes."""

MOST_READINGS = 8  # that are tried, for work that does not say which one was shown


class Row(NamedTuple):
    """What a table says of a photo that the project already has."""

    number: int
    old: Place
    label: Label


@dataclass
class Lot:
    """The photos that came under one name, or under none."""

    fate: Fate = "new"
    entries: list[Entry] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)

    @property
    def is_labelled(self) -> bool:
        return self.fate not in ("unlabelled", "left-out")

    @property
    def stated(self) -> Counter[Collection | None]:
        """The collections that the files name."""
        by_rows = Counter(row.label.collection for row in self.rows)
        return Counter(entry.collection for entry in self.entries) + by_rows

    @property
    def groups(self) -> set[str]:
        return {entry.group for entry in self.entries} - {""}


@dataclass
class Plan:
    project: Project | None  # None where the files are to make a new one
    source: Source
    lots: dict[str, Lot]
    collection: Collection  # for labelled photos whose files name none

    def collection_of(self, lot: Lot, stated: Collection | None) -> Collection:
        return collection_for(stated, labelled=lot.is_labelled, otherwise=self.collection)

    def place_of(self, lot: Lot, row: Row) -> Place:
        """A class that is not made yet has no number."""
        return Place(
            self.collection_of(lot, row.label.collection),
            lot.fate if isinstance(lot.fate, int) else None,
            row.label.group[:MAX_NAME] or row.old.group,
        )

    @property
    def wanted(self) -> dict[str, Lot]:
        return {name: lot for name, lot in self.lots.items() if lot.fate != "left-out"}

    @property
    def entries(self) -> list[Entry]:
        wanted = self.wanted
        return [entry for entry in self.source.entries if (entry.label or "") in wanted]

    @property
    def changes(self) -> list[tuple[str, Row]]:
        """The rows that would change a photo, each with the name of its lot."""
        return [
            (name, row)
            for name, lot in self.wanted.items()
            for row in lot.rows
            if self.place_of(lot, row) != row.old
        ]

    @property
    def new_classes(self) -> list[str]:
        return [name for name, lot in self.lots.items() if lot.fate == "new"]

    @property
    def needs_collection(self) -> bool:
        stated = {one for lot in self.lots.values() if lot.is_labelled for one in lot.stated}
        return not stated.isdisjoint({None, Collection.UNLABELLED})

    @property
    def obstacle(self) -> Problem | None:
        """Why it cannot be carried out as it is."""
        file, photos = self.source.name, len(self.entries)
        own = self.project.classes if self.project else []
        new = [name for name in self.new_classes if not self._class_named(name)]
        if not (self.project or self.source.entries):
            return Problem("no-readable-photos", {"file": file})
        if (count := len(own) + len(new)) > MAX_CLASSES:
            return Problem("plan-too-many-classes", {"count": count, "most": MAX_CLASSES})
        if long := next((name for name in new if len(name) > MAX_NAME), None):
            return Problem("plan-name-too-long", {"start": long[:20], "most": MAX_NAME})
        if photos > MAX_PHOTOS:
            return Problem("too-many-photos", {"file": file, "count": photos, "most": MAX_PHOTOS})
        if not (self.project or new):
            return Problem("plan-no-classes", {})
        if not self.project and len(new) == 1:
            return Problem("plan-one-class", {"name": new[0]})
        return None if photos or self.changes else Problem("plan-changes-nothing", {})

    @property
    def token(self) -> str:
        """Differs whenever any photo is read in another way."""
        digest = hashlib.sha256()
        for name, lot in self.lots.items():
            entries = [(one.path, one.collection, one.group) for one in lot.entries]
            digest.update(ascii((name, entries, lot.rows)).encode())
        return digest.hexdigest()[:16]

    def propose(self, tab: Collection, dropped_on: int) -> None:
        """Give each lot its likeliest fate, going by where the files were dropped."""
        by_table = any(table.used for table in self.source.reading.tables)
        for name, lot in self.lots.items():
            if tab is Collection.UNLABELLED and not by_table and set(lot.stated) == {None}:
                lot.fate = "unlabelled"
            elif same := self._class_named(name):
                lot.fate = same
            elif dropped_on and len(self.lots) == 1 and Collection.UNLABELLED not in lot.stated:
                self.choose({name: dropped_on})

    def choose(self, fates: Mapping[str, Fate]) -> None:
        """A fate that cannot be, such as a class that has been removed since, is passed over."""
        numbers = [one.number for one in self.project.classes] if self.project else []
        for name, lot in self.lots.items():
            fate = fates.get(name, lot.fate)
            if fate in ("unlabelled", "left-out", *numbers) or (name and fate == "new"):
                lot.fate = fate

    def _class_named(self, name: str) -> int | None:
        same = classes.named(self.project, name) if self.project else None
        return same.number if same and not same.removed else None


@contextmanager
def planned(
    actor: Actor,
    project: Project | None,
    upload_id: str,
    corrections: Corrections,
    collection: Collection,
) -> Iterator[Plan]:
    """Its photos can be read until the block ends."""
    known = [one.name for one in project.classes] if project else []
    with detection.source_among(uploads.files(actor, upload_id), corrections, known) as source:
        rows = _rows(actor, project, source, corrections) if project else []
        lots: dict[str, Lot] = defaultdict(Lot, {name: Lot() for name in source.classes})
        for entry in source.entries:
            lots[entry.label or ""].entries.append(entry)
        for row in rows:
            lots[row.label.name or ""].rows.append(row)
        if "" in lots:
            lots[""].fate = "unlabelled"
        # Only a new project takes a class that has no photos.
        lots = {name: lot for name, lot in lots.items() if lot.entries or lot.rows or not project}
        otherwise = Collection.TRAINING if collection is Collection.UNLABELLED else collection
        yield Plan(project, source, lots, otherwise)


def _rows(actor: Actor, project: Project, source: Source, corrections: Corrections) -> list[Row]:
    with actor.lab.database.read() as db:
        labels = dict(own_photos_named(db, project, source))
        found = sorted(places.of(db, project, labels).items())
    if corrections.label:
        name = source.class_named(corrections.label)
        labels = {number: one._replace(name=name) for number, one in labels.items()}
    if to := corrections.collection:
        labels = {number: one._replace(collection=to) for number, one in labels.items()}
    if to is Collection.UNLABELLED:
        labels = {number: one._replace(name=None) for number, one in labels.items()}
    return [Row(number, old, labels[number]) for number, old in found]


class HandedBack(Outcome):
    """Nothing was done, and the files wait for their preview."""

    upload: str


class Planned(Work, frozen=True):
    """Work that does what a preview showed, and nothing else."""

    corrections: Corrections = NONE
    collection: Collection = Collection.TRAINING
    fates: dict[str, Fate] = Field(default_factory=dict)
    token: str = ""  # of the plan that was shown

    @contextmanager
    def confirmed(self, task: Task, project: Project | None) -> Iterator[Plan | None]:
        """None if the files no longer read as they were shown.

        Work with no token, such as 1.0.0 left waiting, means the reading whose lots it names.
        """
        readings = [self.corrections]
        for corrections in islice(readings, MOST_READINGS):
            with planned(task.actor, project, self.upload, corrections, self.collection) as plan:
                plan.choose(self.fates)
                doubts = plan.source.reading.doubts
                is_meant = all(self.fates.get(name) == lot.fate for name, lot in plan.lots.items())
                if is_meant and self.token in ("", plan.token) and not (doubts or plan.obstacle):
                    yield plan
                    return
            if not self.token:
                readings += _rivals(plan.source.reading, corrections)
        yield None

    def hand_back(self, task: Task) -> None:
        with task.finishing() as db:
            uploads.hand_back(db, task.own_job(db))
            task.outcome = HandedBack(upload=self.upload)


def _rivals(reading: Reading, corrections: Corrections) -> list[Corrections]:
    if reading.doubts:
        return [choice for _, choice in reading.doubts[0].choices]
    if reading.label_in_names:
        return [corrections.model_copy(update={"label_in_names": False})]
    roles = [level.role for level in reading.levels]
    as_classes = tuple(Role.CLASS if role is Role.COLLECTION else role for role in roles)
    return (
        [corrections.model_copy(update={"levels": as_classes})] if Role.COLLECTION in roles else []
    )
