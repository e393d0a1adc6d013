"""What a dropped folder, archive or table holds, shown before any of it is added."""

from collections import Counter, defaultdict
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from teacup.formats.sources import detection
from teacup.formats.sources.folders import TopFolders
from teacup.formats.sources.source import Source
from teacup.lab.access.actor import Actor
from teacup.lab.imports import staging
from teacup.lab.imports.relabels import own_photos_named
from teacup.lab.jobs import uploads
from teacup.lab.projects import classes, projects
from teacup.store.tables.projects import Project
from teacup.terms import Collection

Fate = int | Literal["new", "unlabelled", "left-out"]
"""What becomes of the photos that came under one name. A number is one of the project's classes."""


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


def source_of(
    actor: Actor, project: Project, upload_id: str, top: TopFolders | None
) -> AbstractContextManager[Source]:
    known = [one.name for one in project.classes]
    return detection.source_among(uploads.files(actor, upload_id), known_classes=known)


def preview(
    actor: Actor, project_id: str, upload_id: str, top: TopFolders | None, dropped_on: int
) -> Preview:
    project = projects.find(actor, project_id)
    with source_of(actor, project, upload_id, top) as source, actor.lab.database.read() as db:
        relabelled = list(own_photos_named(db, project, source))
    staging.check_classes(source)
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
