"""Split for me: moving a share of Training into Development and Final test."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

from pydantic import BaseModel, Field
from sqlalchemy import select

from teacup.errors import Refusal
from teacup.lab.access.actor import Actor
from teacup.lab.photos import changes, exposure, snapshots, tallies
from teacup.lab.photos.places import Place
from teacup.learn.splitting import Bundle, deal
from teacup.limits import MAX_SEED
from teacup.store.database import Reader
from teacup.store.tables.projects import Action, Change, Class, Photo, Project
from teacup.terms import Collection
from teacup.text import name_key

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

    def groups(self, collection: Collection) -> list[str]:
        return sorted({p.group for p in self.moves.values() if p.collection is collection} - {""})

    @property
    def token(self) -> int:
        """Differs when the moves do, so that what is done is what was shown."""
        pairs = ((n, HELD_OUT.index(place.collection)) for n, place in self.moves.items())
        return tallies.checksum(pairs)


def preview(actor: Actor, project_id: str, wish: Wish) -> Split:
    met = _met_in_training(actor, project_id)
    with actor.viewing(project_id) as (db, project):
        return _split(db, project, wish, met)


def carry_out(actor: Actor, project_id: str, wish: Wish, token: int) -> Change:
    met = _met_in_training(actor, project_id)
    with actor.editing(project_id) as (db, project):
        split = _split(db, project, wish, met)
        if split.token != token or not split.moves:
            raise Refusal("split-stale")
        return changes.undoably(db, project, split.moves, Action.SPLIT)


def _met_in_training(actor: Actor, project_id: str) -> set[str]:
    with actor.viewing(project_id) as (db, project):
        _, digests = snapshots.snapshot(db, project, Collection.TRAINING)
    return set(exposure.among(actor.lab, project, digests))


def _split(db: Reader, project: Project, wish: Wish, met: set[str]) -> Split:
    columns = select(Photo.number, Photo.digest, Photo.collection, Photo.class_number, Photo.group)
    labelled = columns.filter_by(project_id=project.id, deleted=False).where(Photo.class_number > 0)
    photos = db.execute(labelled.order_by(Photo.digest)).all()

    members, bundles = [], []
    for together in _belonging_together(photos):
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
    named = {(photo.class_number, name_key(photo.group)) for photo in photos if photo.group}
    groups = Counter(class_number for class_number, _ in named)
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


def _belonging_together(photos: Sequence[Any]) -> list[list[Any]]:
    """Photos of one group, and copies of one picture."""
    from scipy.cluster.hierarchy import DisjointSet  # slow to import

    linked = DisjointSet(photo.digest for photo in photos)
    first_of: dict[str, str] = {}
    for photo in (one for one in photos if one.group):
        linked.merge(first_of.setdefault(name_key(photo.group), photo.digest), photo.digest)
    together = defaultdict(list)
    for photo in photos:
        together[linked[photo.digest]].append(photo)
    return list(together.values())
