"""Split for me: moving a share of Training into Development and Final test."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

import numpy as np
from pydantic import BaseModel, Field
from sqlalchemy import select

from teacup.errors import Refusal
from teacup.lab.access.actor import Actor
from teacup.lab.photos import changes, exposure, snapshots, tallies
from teacup.lab.photos.places import Place
from teacup.learn.splitting import Bundle, deal
from teacup.limits import MAX_SEED
from teacup.store.tables.projects import Action, Change, Class, Photo, Project
from teacup.terms import Collection

HELD_OUT = (Collection.DEVELOPMENT, Collection.FINAL_TEST)
ENOUGH_GROUPS = 3  # one for each side


class Wish(BaseModel):
    development: Annotated[int, Field(ge=0, le=45)] = 15  # per cent
    final_test: Annotated[int, Field(ge=0, le=45)] = 15
    seed: Annotated[int, Field(ge=0, lt=MAX_SEED)] = 0
    use_met: bool = False  # photos that a run has met may go into Final test


@dataclass(frozen=True)
class Split:
    project: Project
    moves: dict[int, Place]
    unnamed: int  # Training photos with no group
    short_of_groups: list[Class]
    met: int  # Training photos that a run has trained on or scored
    met_in_final_test: int

    def arriving(self, collection: Collection, label: Class) -> int:
        return self._arrivals[collection, label.number]

    @cached_property
    def _arrivals(self) -> Counter[tuple[Collection, int | None]]:
        return Counter((place.collection, place.class_number) for place in self.moves.values())

    def groups(self, collection: Collection, label: Class) -> list[str]:
        return sorted(self._names[collection, label.number] - {""})

    @cached_property
    def _names(self) -> defaultdict[tuple[Collection, int | None], set[str]]:
        names = defaultdict(set)
        for place in self.moves.values():
            names[place.collection, place.class_number].add(place.group)
        return names

    @property
    def token(self) -> int:
        """Differs when the moves do, so that what is done is what was shown."""
        pairs = ((n, HELD_OUT.index(place.collection)) for n, place in self.moves.items())
        return tallies.checksum(pairs)


def carry_out(actor: Actor, project_id: str, wish: Wish, token: int) -> Change:
    split = preview(actor, project_id, wish)
    with actor.editing(project_id) as (db, project):
        if project.state != split.project.state or split.token != token or not split.moves:
            raise Refusal("split-stale")
        to = changes.only_collection(split.moves)
        return changes.undoably(db, project, split.moves, Action.SPLIT, to)


def preview(actor: Actor, project_id: str, wish: Wish) -> Split:
    columns = select(Photo.number, Photo.class_number, Photo.digest, Photo.collection, Photo.group)
    with actor.viewing(project_id) as (db, project):
        shown = columns.filter_by(project_id=project.id, deleted=False)
        photos = db.execute(shown.where(Photo.class_number > 0).order_by(Photo.digest)).all()
    in_training = [photo.digest for photo in photos if photo.collection is Collection.TRAINING]
    met = exposure.among(actor.lab, project, in_training)
    numbered = np.array([photo[:2] for photo in photos], int).reshape(-1, 2)
    objects = snapshots.objects_of(actor.lab, project, numbered, [one.digest for one in photos])
    by_object = defaultdict(list)
    for photo, number in zip(photos, objects.numbers.tolist(), strict=True):
        by_object[number].append(photo)

    members, bundles = [], []
    for together in by_object.values():
        if own := [photo for photo in together if photo.collection is Collection.TRAINING]:
            barred = _barred_by({photo.collection for photo in together})
            if not wish.use_met and any(photo.digest in met for photo in own):
                barred.add(Collection.FINAL_TEST)
            members.append(own)
            bundles.append(Bundle(Counter(photo.class_number for photo in own), frozenset(barred)))
    already = {c: Counter(p.class_number for p in photos if p.collection is c) for c in HELD_OUT}
    shares = dict(zip(HELD_OUT, (wish.development / 100, wish.final_test / 100), strict=True))
    dealt = deal(bundles, shares, already, wish.seed)
    moving = [(photo, to) for place, to in dealt.items() for photo in members[place]]

    training = [photo for own in members for photo in own]
    groups = Counter(label for own in by_object.values() for label in {p.class_number for p in own})
    return Split(
        project,
        moves={p.number: Place(to, p.class_number, p.group) for p, to in moving},
        unnamed=sum(not photo.group for photo in training),
        short_of_groups=[one for one in project.classes if groups[one.number] < ENOUGH_GROUPS],
        met=sum(photo.digest in met for photo in training),
        met_in_final_test=sum(p.digest in met and to is Collection.FINAL_TEST for p, to in moving),
    )


def _barred_by(occupied: set[Collection]) -> set[Collection]:
    """An object with photos in Development may not get some in Final test, and the reverse."""
    barred = set()
    if Collection.DEVELOPMENT in occupied:
        barred.add(Collection.FINAL_TEST)
    if Collection.FINAL_TEST in occupied:
        barred.add(Collection.DEVELOPMENT)
    return barred
