"""Adding a folder, an archive or a label table to a project: first a preview, then a job."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import select
from sqlalchemy.orm import Session

from app.errors import BadFile
from app.formats import reading
from app.formats.folders import TopFolders
from app.formats.source import Label, Source
from app.intake.parallel import batched
from app.lab import adding, arranging, classes, jobs, projects, uploads, views
from app.lab.actor import Actor
from app.lab.adding import Incoming, Receipt
from app.lab.staging import stage
from app.lab.tallies import Place
from app.limits import MAX_CLASSES, MAX_NAME
from app.store.jobs import Job
from app.store.projects import Photo, Project
from app.words import Collection, counted, name_key, photo_id, tidy

Fate = int | Literal["new", "unlabelled", "left-out"]
"""What becomes of the photos that came under one name. A number is one of the project's classes."""

RECEIPT = TypeAdapter(Receipt)


@dataclass
class Lot:
    """The photos that came under one name, or under none."""

    fate: Fate = "new"
    counts: Counter[Collection | None] = field(default_factory=Counter)
    groups: set[str] = field(default_factory=set)

    @property
    def needs_collection(self) -> bool:
        return None in self.counts


class Preview(NamedTuple):
    project: Project
    source: Source
    lots: dict[str, Lot]
    relabelled: int  # photos that the project already has


def begin(actor: Actor, project_id: str) -> str:
    with actor.lab.database.read() as db:
        actor.project(db, project_id)
    return uploads.begin(actor)


def _source(
    actor: Actor, project: Project, upload_id: str, top: TopFolders | None
) -> AbstractContextManager[Source]:
    known = [one.name for one in project.classes]
    return reading.source_among(uploads.files(actor, upload_id), top, known)


def preview(
    actor: Actor, project_id: str, upload_id: str, top: TopFolders | None, dropped_on: int
) -> Preview:
    project = projects.find(actor, project_id)
    with _source(actor, project, upload_id, top) as source, actor.lab.database.read() as db:
        relabelled = list(_own_photos_named(db, project, source))
    if len(source.classes) > MAX_CLASSES:
        cause = f"has {len(source.classes):,} classes, and a project has at most {MAX_CLASSES}"
        raise BadFile(source.name, cause)
    lots: dict[str, Lot] = defaultdict(Lot, {name: Lot() for name in source.classes})
    for name, collection, group in (
        *((entry.label or "", entry.collection, entry.group) for entry in source.entries),
        *((label.name or "", label.collection, label.group) for _, label in relabelled),
    ):
        lots[name].counts[collection] += 1
        lots[name].groups.update([group] if group else [])
    lots = {name: lot for name, lot in lots.items() if lot.counts}
    for name, lot in lots.items():
        same = classes.named(project, name)
        if same and not same.removed:
            lot.fate = same.number
        elif dropped_on and len(lots) == 1 and Collection.UNLABELLED not in lot.counts:
            lot.fate = dropped_on
        elif not name:
            lot.fate = "unlabelled"
    return Preview(project, source, lots, len(relabelled))


def _own_photos_named(db: Session, project: Project, source: Source) -> Iterator[tuple[int, Label]]:
    """A table's rows that name none of the dropped files may name photos of the project."""
    labels, source.stray_labels = source.stray_labels, []
    if not labels:
        return
    columns = select(Photo.number, Photo.file, Photo.collection, Photo.class_number)
    photos = {
        p.number: p for p in db.execute(columns.filter_by(project_id=project.id, deleted=False))
    }
    by_name = defaultdict(list)
    for photo in photos.values():
        for name in {photo.file, photo.file.rpartition(".")[0], photo_id(photo.number)}:
            by_name[name_key(name)].append(photo.number)

    given: dict[int, str] = {}
    for label in labels:
        fits = by_name.get(name_key(label.file.rpartition("/")[2]), [])
        if (
            label.number
            and label.number in photos
            and (label.number in fits or photo_id(label.number) in label.file)
        ):
            fits = [label.number]
        name, cause = source.class_named(label.name or ""), None
        if not fits:
            source.stray_labels.append(label)
        elif len(fits) > 1:
            cause = f"names {label.file}, which fits {len(fits)} photos. Use its ID"
        elif given.setdefault(fits[0], name) != name:
            cause = f"labels {label.file} a second time, differently"
        elif (now := photos[fits[0]]).class_number is None:
            yield now.number, label._replace(name=name)
        elif not label.only_if_unlabelled:
            yield (
                now.number,
                label._replace(name=name, collection=label.collection or now.collection),
            )
        elif name_key(project.class_by_number[now.class_number].name) != name_key(name):
            cause = f"would change the label of {photo_id(now.number)}, which “actual” never does"
        if cause:
            source.skipped.append(BadFile(label.table, cause))


class AddDrop(jobs.Work, frozen=True):
    top: TopFolders | None
    collection: Collection  # for photos that came with none
    group: str
    fates: dict[str, Fate]

    def do(self, task: jobs.Task) -> None:
        project = projects.find(task.actor, task.project_id)
        with _source(task.actor, project, self.upload, self.top) as source:
            staged = stage(task, source, [one for one in source.entries if self._wants(one.label)])
        with task.finishing() as db:
            project, receipt = task.actor.project(db, task.project_id), Receipt()
            numbers = {
                name: classes.include(project, name).number if fate == "new" else fate
                for name, fate in self.fates.items()
            }

            def place(name: str | None, collection: Collection | None, group: str) -> Place:
                number, group = numbers[name or ""], tidy(group or self.group)[:MAX_NAME]
                if not isinstance(number, int):
                    return Place(Collection.UNLABELLED, None, group)
                if collection is None or collection is Collection.UNLABELLED:
                    collection = self.collection
                return arranging.valid_place(project, collection, number, group)

            named = dict(
                one for one in _own_photos_named(db, project, source) if self._wants(one[1].name)
            )
            if relabelled := {
                n: place(named[n].name, named[n].collection, named[n].group or old.group)
                for n, old in arranging.places(db, project, named).items()
            }:
                summary = f"Labelled {counted(len(relabelled), 'photo')} from the table."
                change = arranging.undoably(db, project, relabelled, summary)
                db.flush()
                task.outcome["change"] = change.id
            first = next(iter(relabelled.values()), None)
            for batch in batched(staged, adding.AT_A_TIME):
                incoming = [
                    Incoming(e.path, d, place(e.label, e.collection, e.group)) for e, d in batch
                ]
                new = adding.without_twins(db, project, incoming, receipt)
                adding.admit(task.actor, db, project, new)
                first = first or incoming[0].place
            receipt.skipped = [str(error) for error in source.left_out]
            task.outcome["collection"] = first.collection if first else self.collection
            task.outcome |= RECEIPT.dump_python(receipt, mode="json")
        views.catch_up(task.actor, project)

    def _wants(self, name: str | None) -> bool:
        return self.fates.get(name or "", "left-out") != "left-out"


def confirm(actor: Actor, project_id: str, work: AddDrop) -> Job:
    with actor.lab.database.read() as db:
        actor.project(db, project_id)
        uploads.own(actor, db, work.upload)
    return jobs.submit(actor, work, project_id)


def receipt_of(job: Job) -> Receipt:
    """Of any job: one that added nothing has an empty one."""
    return RECEIPT.validate_python(job.outcome)
