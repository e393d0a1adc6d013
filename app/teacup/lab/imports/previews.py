"""A plan as pictures, shown before any of it is carried out."""

import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from sqlalchemy import select

from teacup.formats.sources.reading import NONE, Corrections
from teacup.formats.sources.source import Entry, Source
from teacup.intake.parallel import batched
from teacup.lab.access.actor import Actor
from teacup.lab.imports.plans import Fate, Plan, planned
from teacup.lab.jobs import uploads
from teacup.lab.photos.places import Place
from teacup.lab.pictures.prepared import Prepared
from teacup.limits import MAX_CLASSES
from teacup.store.tables.projects import Photo, Project
from teacup.terms import Collection

MOST_LOTS = MAX_CLASSES + 1  # one has no class
LOTS_IF_TOO_MANY = 8
PICTURES_IN_A_PILE = 4
MOST_PICTURES = 120
PICTURE_SECONDS = 2.0  # after which no more are begun: large photos take long to decode
PICTURES_AT_A_TIME = 12
MOST_CHANGES = 120


@dataclass
class Pile:
    """The new photos of one lot that go to one collection."""

    entries: list[Entry] = field(default_factory=list)
    pictures: list[bytes | None] = field(default_factory=list)  # None for one that is unreadable


class Relabel(NamedTuple):
    photo: Photo
    name: str  # of its lot
    new: Place


class Preview(NamedTuple):
    plan: Plan
    piles: dict[str, dict[Collection, Pile]]  # of the lots that are shown
    relabels: list[Relabel]  # the first of the plan's changes
    chosen: dict[str, Fate]  # the fates that are not the proposed ones

    @property
    def is_whole(self) -> bool:
        return len(self.piles) == len(self.plan.lots)

    @property
    def is_loose(self) -> bool:
        """A few photos in no folder, which may well show one object."""
        entries = self.plan.source.entries
        return list(self.plan.lots) == [""] and not any("/" in one.path for one in entries)


def preview(
    actor: Actor,
    project: Project | None,
    upload_id: str,
    corrections: Corrections = NONE,
    collection: Collection = Collection.TRAINING,
    dropped_on: int = 0,
    fates: Sequence[Fate] = (),
    earlier: Mapping[str, Fate] | None = None,
) -> Preview:
    """`fates` has one for each lot, once the person has changed any.

    `earlier` has those that were chosen under another reading, and holds for lots of the same name.
    """
    uploads.check_waiting(actor, upload_id)
    with planned(actor, project, upload_id, corrections, collection) as plan:
        plan.propose(collection, 0 if corrections.label else dropped_on)
        proposed = {name: lot.fate for name, lot in plan.lots.items()}
        plan.choose(earlier or {})
        if len(fates) == len(plan.lots):
            plan.choose(dict(zip(plan.lots, fates, strict=True)))
        shown = MOST_LOTS if len(plan.lots) <= MOST_LOTS else LOTS_IF_TOO_MANY
        piles = {name: _piles(plan, name) for name in islice(plan.lots, shown)}
        _illustrate([pile for own in piles.values() for pile in own.values()])
    chosen = {name: lot.fate for name, lot in plan.lots.items() if lot.fate != proposed[name]}
    return Preview(plan, piles, _relabels(actor, project, plan) if project else [], chosen)


def _piles(plan: Plan, name: str) -> dict[Collection, Pile]:
    lot = plan.lots[name]
    piles: dict[Collection, Pile] = defaultdict(Pile)
    for entry in lot.entries:
        piles[plan.collection_of(lot, entry.collection)].entries.append(entry)
    return {collection: piles[collection] for collection in Collection if collection in piles}


def _illustrate(piles: list[Pile]) -> None:
    """Pictures from all through each pile. Every pile gets one before any gets a second."""
    turns = [
        (pile, pile.entries[max(turn * len(pile.entries) // PICTURES_IN_A_PILE, turn)])
        for turn in range(PICTURES_IN_A_PILE)
        for pile in piles
        if turn < len(pile.entries)
    ]
    deadline = time.monotonic() + PICTURE_SECONDS
    for some in batched(turns[:MOST_PICTURES], PICTURES_AT_A_TIME):
        read = Source("").read([entry for _, entry in some], Prepared.of, guarded=True)
        pictures = {id(entry): one.thumbnail or one.data for batch in read for entry, one in batch}
        for pile, entry in some:
            pile.pictures.append(pictures.get(id(entry)))
        if time.monotonic() > deadline:
            return


def _relabels(actor: Actor, project: Project, plan: Plan) -> list[Relabel]:
    """Those that would lose a label come first."""
    changes = sorted(plan.changes, key=lambda change: change[1].old.class_number is None)
    first = changes[:MOST_CHANGES]
    named = select(Photo).where(Photo.number.in_([row.number for _, row in first]))
    with actor.lab.database.read() as db:
        photos = {one.number: one for one in db.scalars(named.filter_by(project_id=project.id))}
    return [
        Relabel(photos[row.number], name, plan.place_of(plan.lots[name], row))
        for name, row in first
    ]
