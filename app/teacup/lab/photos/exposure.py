"""Has a model met this photo, or a copy of it? Then a test on it is not clean.

Exposure belongs to a person, and holds in all of their projects. One exception lets a lesson be
done again: a sample's own photos count only what has met them since that sample was started.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import compress
from typing import NamedTuple

from sqlalchemy import ColumnElement, func, insert, select

from teacup.intake.parallel import batched
from teacup.intake.working_copy import WorkingCopy
from teacup.lab.access import ownership
from teacup.lab.lab import Lab
from teacup.lab.pictures import features, sketches
from teacup.lab.pictures.features import IS_LARGE, Progress, unreported
from teacup.learn.checks import Measures
from teacup.learn.checks.copies import copies_by_sketch, copies_of
from teacup.learn.views import DEFAULT_SIDE
from teacup.store.database import Reader, Writer
from teacup.store.tables.history import Exposure
from teacup.store.tables.pictures import Picture
from teacup.store.tables.projects import Photo, Project
from teacup.terms import Met

Found = dict[str, Met]
"""How each of some pictures was met, by its digest."""


def note(
    db: Writer,
    project: Project,
    digests: Iterable[str],
    how: Met = Met.USED,
    sketch: bytes | None = None,
) -> None:
    """Once is enough, until the person starts a sample. Then it is noted again."""
    owner = ownership.owner_of(project)
    since = db.scalar(select(func.max(Project.sample_started)).where(ownership.owned_by(owner)))
    noted = select(Exposure.digest).filter_by(how=how).where(*_theirs(project, since))
    row = {"account_id": owner, "how": how, "project_id": project.id, "sketch": sketch}
    for batch in batched(sorted(set(digests)), 1000):
        if new := set(batch).difference(db.scalars(noted.where(Exposure.digest.in_(batch)))):
            db.connection().execute(insert(Exposure), [row | {"digest": one} for one in new])


def note_unstored(db: Writer, project: Project, copy: WorkingCopy) -> None:
    """With its sketch, so that a copy is known too."""
    note(db, project, [copy.digest], sketch=sketches.packed(Measures().row(copy.image)))


def exactly(db: Reader, project: Project, digests: Iterable[str]) -> Found:
    """Those of these very pictures that have been met. `among` finds copies too."""
    found: Found = {}
    for asked, since in _by_start(db, project, digests):
        for how, met in _met(db, project, since).items():
            found = dict.fromkeys(met.digests.intersection(asked), how) | found
    return found


def among(
    lab: Lab, project: Project, digests: Iterable[str], progress: Progress = unreported
) -> Found:
    """Those that have been met: as they are, or resized, brightened, turned or mirrored."""
    with lab.database.read() as db:
        parts = [(asked, _met(db, project, at)) for asked, at in _by_start(db, project, digests)]
    found: Found = {}
    for asked, ways in parts:
        for how, met in ways.items():
            rest = [digest for digest in asked if digest not in found]
            found |= dict.fromkeys(copies_among(lab, met, rest, progress), how)
    return found


class Originals(NamedTuple):
    digests: set[str]
    sketches: Sequence[bytes] = ()  # of those that the lab does not store


def copies_among(
    lab: Lab, originals: Originals, digests: Sequence[str], progress: Progress = unreported
) -> set[str]:
    """Which of these stored pictures are one of the originals, or a copy of one."""
    found = originals.digests.intersection(digests)
    others = sorted(set(digests) - found)
    if not others or not originals.digests:
        return found
    rows = features.rows(lab, others, Measures(), progress)
    if originals.sketches:
        found.update(
            compress(others, copies_by_sketch(sketches.unpacked(originals.sketches), rows))
        )
    with lab.database.read() as db:
        stored = _stored(db, originals.digests, small_too=rows["side"].min() <= DEFAULT_SIDE)
    if stored:
        own = features.rows(lab, stored, Measures(), progress)
        found.update(compress(others, copies_of(own, rows)))
    return found


def is_one_of(lab: Lab, copy: WorkingCopy, digests: Sequence[str]) -> bool:
    """Also as a near copy, which is what a photo becomes when a browser shrinks it."""
    measures = Measures()
    own = measures.stack([measures.row(copy.image)])
    return copy.digest in digests or bool(copies_of(features.rows(lab, digests, measures), own)[0])


def _theirs(project: Project, since: datetime | None) -> list[ColumnElement[bool]]:
    theirs = Exposure.account_id == ownership.owner_of(project)
    return [theirs, Exposure.created >= since] if since else [theirs]


def _by_start(
    db: Reader, project: Project, digests: Iterable[str]
) -> list[tuple[list[str], datetime | None]]:
    """The pictures in up to two lots, each with the moment from which exposure counts for it."""
    own = select(Photo.digest).filter_by(project_id=project.id)
    of_sample = set(db.scalars(own.where(Photo.number <= project.sample_photos)))
    lots: dict[datetime | None, list[str]] = {}
    for digest in digests:
        lots.setdefault(project.sample_started if digest in of_sample else None, []).append(digest)
    return [(asked, since) for since, asked in lots.items()]


def _met(db: Reader, project: Project, since: datetime | None) -> dict[Met, Originals]:
    """All that the project's owner has met, in the order of `Met`."""
    digests: dict[Met, set[str]] = {how: set() for how in Met}
    kept: dict[Met, list[bytes]] = {how: [] for how in Met}
    rows = select(Exposure.digest, Exposure.how, Exposure.project_id, Exposure.sketch)
    for digest, how, where, sketch in db.connection().execute(rows.where(*_theirs(project, since))):
        told = Met.USED_ELSEWHERE if how is Met.USED and where != project.id else how
        digests[told].add(digest)
        if sketch:
            kept[told].append(sketch)
    return {how: Originals(digests[how], kept[how]) for how in Met}


def _stored(db: Reader, digests: Iterable[str], *, small_too: bool) -> list[str]:
    """Leaving out small pictures spares ordinary photos a search through a big set of digits."""
    stored = select(Picture.digest).order_by(Picture.digest)
    if not small_too:
        stored = stored.where(IS_LARGE)
    batches = batched(sorted(digests), 1000)
    return [one for batch in batches for one in db.scalars(stored.where(Picture.digest.in_(batch)))]
