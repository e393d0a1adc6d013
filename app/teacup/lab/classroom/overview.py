"""What a teacher sees of a classroom: one row for each learner."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import select

from teacup.errors import NotFound
from teacup.lab.access import ownership
from teacup.lab.access.actor import Actor
from teacup.lab.classroom import assignments, rooms
from teacup.lab.insight import findings
from teacup.lab.lesson import progress
from teacup.lab.lesson.progress import Progress
from teacup.store.database import Reader
from teacup.store.tables.base import now
from teacup.store.tables.history import Evaluation
from teacup.store.tables.people import Account, Classroom, SignIn
from teacup.store.tables.projects import Project
from teacup.store.tables.teaching import Assignment, HandIn

STUCK_AFTER = timedelta(minutes=7)
LESSON_OVER = timedelta(minutes=45)  # quiet for longer than this is gone home, not stuck


class Handed(NamedTuple):
    assignment: Assignment
    hand_in: HandIn


@dataclass(frozen=True)
class Row:
    learner: Account
    progress: Progress | None
    noticed: findings.Noticed
    present: bool  # signed in, and seen during this lesson
    last_handed: Handed | None  # for any assignment

    @property
    def hand_in(self) -> HandIn | None:
        """That of the project shown."""
        return self.progress.hand_in if self.progress else None

    @property
    def handed_elsewhere(self) -> Handed | None:
        """While the project shown is no assignment, such as a sample."""
        return None if self.progress and self.progress.assignment else self.last_handed

    @property
    def _done(self) -> HandIn | None:
        return self.hand_in if self.hand_in and not self.hand_in.reopened else None

    @property
    def development(self) -> Evaluation | None:
        return self.progress.development(self._done) if self.progress else None

    @property
    def _changed(self) -> datetime | None:
        return self.progress.project.changed if self.progress else None

    @property
    def active(self) -> datetime | None:
        moments = self.learner.active, self._changed
        return max(filter(None, moments), default=None)

    @property
    def _finished(self) -> bool:
        if self.hand_in:
            return not self.hand_in.reopened
        other = self.handed_elsewhere
        if other and not other.hand_in.reopened and now() - other.hand_in.created < LESSON_OVER:
            return True
        return bool(self.progress and self.progress.project.final_looks)

    @property
    def stuck(self) -> bool:
        """Here for the lesson and not finished, but has changed nothing for a while."""
        if self._finished or not self.present:
            return False
        moments = self.learner.arrived, self._changed
        return now() - max(filter(None, moments), default=now()) > STUCK_AFTER

    @property
    def below_baseline(self) -> bool:
        score = self.development
        return bool(score and score.right <= score.baseline_right)


class Overview(NamedTuple):
    classroom: Classroom
    assignments: Sequence[Assignment]
    assignment: Assignment | None
    rows: list[Row]


def of(actor: Actor, classroom_id: str, assignment_id: str = "") -> Overview:
    with actor.lab.database.read() as db:
        classroom = actor.classroom(db, classroom_id)
        every = assignments.in_classroom(db, classroom.id)
        assignment = next((one for one in every if one.id == assignment_id), None)
        if assignment_id and assignment is None:
            raise NotFound("no-assignment")
        return Overview(classroom, every, assignment, rows(db, classroom, assignment))


def of_assignment(actor: Actor, assignment_id: str) -> Overview:
    with actor.lab.database.read() as db:
        classroom_id = assignments.find(db, actor, assignment_id).classroom_id
    return of(actor, classroom_id, assignment_id)


def rows(db: Reader, classroom: Classroom, assignment: Assignment | None) -> list[Row]:
    """Each learner's work on the assignment, or else the project that they changed last."""
    learners = select(Account.id).filter_by(classroom_id=classroom.id)
    among = [ownership.owned_by_any(learners), Project.deleted.is_(None)]
    if assignment:
        among.append(Project.assignment_id == assignment.id)
    latest = ownership.latest_of_each_owner(db, *among)
    projects = list(latest.values())
    shown = dict(zip(latest, progress.of(db, projects), strict=True))
    noticed = findings.kept(db, projects)
    lately = SignIn.account_id.in_(learners), SignIn.seen > now() - LESSON_OVER
    present = set(db.scalars(select(SignIn.account_id).where(*lately)))
    handed = select(Assignment, HandIn).join(HandIn).where(Assignment.classroom_id == classroom.id)
    if assignment:
        handed = handed.where(Assignment.id == assignment.id)
    oldest_first = db.execute(handed.order_by(HandIn.created))
    last = {hand_in.learner_id: Handed(one, hand_in) for one, hand_in in oldest_first}

    def row(learner: Account) -> Row:
        own = shown.get(learner.id)
        found = noticed[own.project.id] if own else findings.Noticed()
        return Row(learner, own, found, learner.id in present, last.get(learner.id))

    return [row(learner) for learner in rooms.learners_in(db, classroom)]


def one_learner(actor: Actor, learner_id: str) -> tuple[Classroom, Account, Sequence[Project]]:
    with actor.lab.database.read() as db:
        learner = actor.learner(db, learner_id)
        return actor.classroom(db, learner.classroom_id or ""), learner, projects_of(db, learner)


def projects_of(db: Reader, learner: Account) -> Sequence[Project]:
    own = select(Project).filter_by(deleted=None).where(ownership.owned_by(learner.id))
    return db.scalars(own.order_by(Project.changed.desc())).all()
