"""A Final test that the teacher keeps is fair only while learners have none of its photos."""

from collections import Counter
from typing import NamedTuple

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import aliased

from teacup.errors import Refusal
from teacup.lab.access import ownership
from teacup.lab.lab import Lab
from teacup.lab.photos import exposure, snapshots
from teacup.lab.photos.exposure import Originals
from teacup.lab.pictures.features import Progress
from teacup.store.database import Reader
from teacup.store.tables.people import Account
from teacup.store.tables.projects import Photo, Project
from teacup.store.tables.teaching import Assignment
from teacup.terms import Collection, Met

GIVEN = "given"  # a reason beside those of `Met`: the learner has the photo, or is offered it


class Parts(NamedTuple):
    """The digests of an assignment's photos."""

    assignment: Assignment
    given: set[str]
    kept: list[str]


def for_learners(starter: Project, *, teachers_test: bool) -> ColumnElement[bool]:
    """A kept photo stays back by its picture, in case it is in another collection too."""
    if not teachers_test:
        return ~Photo.deleted
    test = select(aliased(Photo).digest).filter_by(
        project_id=starter.id, collection=Collection.FINAL_TEST, deleted=False
    )
    return ~Photo.deleted & Photo.digest.not_in(test)


def check_new(lab: Lab, assignment: Assignment, original: Project) -> None:
    """Refuses one that would give away a test whose results are not released."""
    with lab.database.read() as db:
        given = Originals(_parts(db, assignment, original).given)
        others = _in_classroom(db, assignment.classroom_id)
    for other in others:
        if other.assignment.released:
            continue
        lost = sorted(exposure.copies_among(lab, given, other.kept))
        # One that gives out a copy of its own test has lost that photo already.
        if count := len(lost) - len(exposure.copies_among(lab, Originals(other.given), lost)):
            raise Refusal("gives-away-a-test", count=count, title=other.assignment.title)


def given_away(lab: Lab, assignment: Assignment) -> list[tuple[Assignment | None, int]]:
    """The assignments that give out photos which this one keeps, each with how many.

    None stands for any others of them that learners hold.
    """
    with lab.database.read() as db:
        every = _in_classroom(db, assignment.classroom_id)
        learners = select(Account.id).filter_by(classroom_id=assignment.classroom_id)
        theirs = select(Photo.digest).join(Project).where(ownership.owned_by_any(learners))
        held = set(filter(None, db.scalars(theirs.distinct())))
    kept = [digest for one in every if one.assignment.id == assignment.id for digest in one.kept]
    found: list[tuple[Assignment | None, set[str]]] = [
        (one.assignment, exposure.copies_among(lab, Originals(one.given), kept)) for one in every
    ]
    found.append((None, held.intersection(kept).difference(*(lost for _, lost in found))))
    return [(giver, sum(digest in lost for digest in kept)) for giver, lost in found if lost]


def why_not_clean(
    lab: Lab, project: Project, assignment: Assignment, progress: Progress
) -> dict[str, int]:
    """How many of the kept photos the project's owner has met or been given, for each reason.

    An earlier hand-in on them does not count, because it is the teacher who allows another.
    """
    with lab.database.read() as db:
        every = _in_classroom(db, assignment.classroom_id)
        theirs = ownership.owned_by(ownership.owner_of(project))
        held = db.scalars(select(Photo.digest).join(Project).where(theirs))
        given = set(filter(None, held)).union(*(one.given for one in every))
    kept = [digest for one in every if one.assignment.id == assignment.id for digest in one.kept]

    met = exposure.among(lab, project, kept, progress)
    reasons: dict[str, str] = {d: how for d, how in met.items() if how is not Met.MARKED_ON}
    rest = [digest for digest in kept if digest not in reasons]
    reasons |= dict.fromkeys(exposure.copies_among(lab, Originals(given), rest, progress), GIVEN)
    return dict(Counter(reasons[digest] for digest in kept if digest in reasons))


def _in_classroom(db: Reader, classroom_id: str) -> list[Parts]:
    starters = select(Assignment, Project).join(Project).where(Project.starter)
    own = starters.where(Assignment.classroom_id == classroom_id).order_by(Assignment.created)
    return [_parts(db, assignment, starter) for assignment, starter in db.execute(own).all()]


def _parts(db: Reader, assignment: Assignment, starter: Project) -> Parts:
    keeps = assignment.teachers_test
    photos = select(Photo.digest).filter_by(project_id=starter.id)
    given = db.scalars(photos.where(for_learners(starter, teachers_test=keeps))).all()
    kept = snapshots.snapshot(db, starter, Collection.FINAL_TEST)[1] if keeps else []
    return Parts(assignment, set(filter(None, given)), kept)
