"""Adding photos. Every way in ends at `admit`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from sqlalchemy import insert, select

from teacup.errors import Problem, Refusal
from teacup.formats.sources.source import Entry, Source
from teacup.intake.files import File
from teacup.intake.parallel import batched
from teacup.lab.access import quotas
from teacup.lab.access.actor import Actor
from teacup.lab.photos import places, tallies, views
from teacup.lab.photos.places import Place
from teacup.lab.pictures import storage
from teacup.lab.pictures.prepared import Prepared
from teacup.limits import MAX_PHOTOS, MAX_SENTENCE
from teacup.store.database import Reader, Writer
from teacup.store.tables.projects import Photo, Project
from teacup.terms import Collection
from teacup.text import tidy

LAST_ID = 999_999
AT_A_TIME = 1000


class Incoming(NamedTuple):
    """A photo whose picture is stored, on its way into a project."""

    path: str
    digest: str | None  # None for one that was erased before its project was downloaded
    place: Place
    number: int | None = None  # the ID that it already has
    stamp: str | None = None  # see `Photo.stamp`


class Twin(NamedTuple):
    """A file that was not added, because the project has that picture already."""

    path: str
    wanted: Place
    number: int
    collection: Collection
    label: str | None


@dataclass
class Receipt:
    added: int = 0
    skipped: list[Problem] = field(default_factory=list)
    already_here: list[Twin] = field(default_factory=list)
    elsewhere: list[Twin] = field(default_factory=list)

    @property
    def needs_reading(self) -> bool:
        return bool(self.skipped or self.already_here or self.elsewhere)


def upload(
    actor: Actor,
    project_id: str,
    files: Iterable[File],
    collection: Collection,
    class_number: int | None,
    group: str,
    stamps: Sequence[str] = (),
) -> Receipt:
    entries = [Entry(file.path, file) for file in files]
    return add(actor, project_id, entries, Place(collection, class_number, group), stamps)


def add(
    actor: Actor,
    project_id: str,
    entries: Sequence[Entry],
    wanted: Place,
    stamps: Sequence[str] = (),
) -> Receipt:
    places.valid(actor.changeable(project_id), wanted)
    source, receipt = Source(""), Receipt()
    stamp_of = dict(zip(entries, stamps, strict=False))
    for batch in source.read(entries, Prepared.of, guarded=True):
        with actor.editing(project_id) as (db, project):
            place = places.valid(project, wanted)
            incoming = [
                Incoming(entry.path, picture.digest, place, stamp=stamp_of.get(entry))
                for entry, picture in batch
            ]
            storage.keep(db, (picture for _, picture in batch))
            admit(db, actor, project, without_twins(db, project, incoming, receipt))
        views.catch_up(actor, project)
    receipt.skipped = [error.problem for error in source.skipped]
    return receipt


def without_twins(
    db: Reader,
    project: Project,
    incoming: Sequence[Incoming],
    receipt: Receipt,
    *,
    allow_elsewhere: bool = False,
    allow_repeats: bool = False,
) -> list[Incoming]:
    """The photos that are new to the project, in order. The receipt hears of every one."""
    known: dict[str | None, dict[Place, int]] = {}
    stamps: set[str | None] = set()
    for batch in batched(incoming, AT_A_TIME):
        same = select(Photo).where(Photo.digest.in_([one.digest for one in batch]))
        for photo in db.scalars(same.where(Photo.project_id == project.id)):
            stamps.add(photo.stamp)
            if not photo.deleted:
                place = Place(photo.collection, photo.class_number)
                known.setdefault(photo.digest, {})[place] = photo.number

    def twin(one: Incoming, place: Place, number: int) -> Twin:
        label = project.class_by_number.get(place.class_number or 0)
        return Twin(one.path, one.place, number, place.collection, label.name if label else None)

    new: list[Incoming] = []
    for one in incoming:
        here = Place(one.place.collection, one.place.class_number)
        twins = known.setdefault(one.digest, {})
        if one.stamp and one.stamp in stamps:
            receipt.added += 1  # by an earlier try, whose answer was lost
        elif here in twins:
            receipt.already_here.append(twin(one, here, twins[here]))
        elif twins and not allow_elsewhere:
            receipt.elsewhere.append(twin(one, *next(iter(twins.items()))))
        else:
            new.append(one)
            if not allow_repeats:  # among the incoming photos themselves
                twins[here] = project.last_photo + len(new)
    receipt.added += len(new)
    return new


def admit(db: Writer, actor: Actor, project: Project, incoming: Iterable[Incoming]) -> None:
    for batch in batched(incoming, AT_A_TIME):
        fresh = count(project.last_photo + 1)
        numbered = {one.number or next(fresh): one for one in batch}
        project.last_photo = next(fresh) - 1
        shown = sum(not one.place.deleted for one in batch)
        if project.count() + shown > MAX_PHOTOS or project.last_photo > LAST_ID:
            raise Refusal("project-full", most=MAX_PHOTOS)
        quotas.check(db, actor, photos=sum(one.digest is not None for one in batch))
        rows = [
            {
                "project_id": project.id,
                "number": number,
                "digest": one.digest,
                "file": tidy(one.path.rpartition("/")[2])[-MAX_SENTENCE:],
                "stamp": one.stamp,
                **one.place._asdict(),
            }
            for number, one in numbered.items()
        ]
        db.connection().execute(insert(Photo), rows)
        tallies.record(project, ((number, one.place) for number, one in numbered.items()), +1)


def keep_both(actor: Actor, project_id: str, wanted: Iterable[tuple[int, Place]]) -> None:
    """Add these photos' pictures a second time, each in another place."""
    with actor.editing(project_id) as (db, project):
        copies = []
        for number, place in wanted:
            photo = db.get(Photo, (project.id, number))
            if photo and photo.digest:
                copies.append(Incoming(photo.file, photo.digest, places.valid(project, place)))
        new = without_twins(db, project, copies, Receipt(), allow_elsewhere=True)
        admit(db, actor, project, new)
