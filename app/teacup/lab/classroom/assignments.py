"""Assignments: a frozen starter project, of which each learner gets a copy."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import select

from teacup.errors import NotFound, Refusal
from teacup.lab.access.actor import Actor
from teacup.lab.classroom import kept_tests
from teacup.lab.photos.places import Place
from teacup.lab.photos.tallies import record
from teacup.lab.projects import projects
from teacup.limits import MAX_NOTE
from teacup.store.database import Reader, Writer
from teacup.store.tables.projects import Class, Photo, Project
from teacup.store.tables.teaching import Assignment, HandIn
from teacup.terms import Collection
from teacup.text import checked, checked_text


class Offered(NamedTuple):
    """An assignment as a learner meets it."""

    assignment: Assignment
    project_id: str | None  # None until they start
    hand_in: HandIn | None


def in_classroom(db: Reader, classroom_id: str | None) -> Sequence[Assignment]:
    own = select(Assignment).filter_by(classroom_id=classroom_id)
    return db.scalars(own.order_by(Assignment.created)).all()


def listed(actor: Actor, classroom_id: str) -> Sequence[Assignment]:
    with actor.lab.database.read() as db:
        return in_classroom(db, actor.classroom(db, classroom_id).id)


def find(db: Reader, actor: Actor, assignment_id: str) -> Assignment:
    """For its teacher."""
    rooms = db.scalars(actor.own_classrooms())
    assignment = db.get(Assignment, assignment_id)
    if assignment is None or assignment.classroom_id not in [room.id for room in rooms]:
        raise NotFound("no-assignment")
    return assignment


def starter_of(db: Reader, assignment: Assignment) -> Project:
    return db.scalars(select(Project).filter_by(assignment_id=assignment.id, starter=True)).one()


def create(
    actor: Actor,
    project_id: str,
    assignment: Assignment,
    *,
    guess_first: bool = False,
    count_first: bool = False,
) -> Assignment:
    with actor.lab.database.read() as db:
        actor.classroom(db, assignment.classroom_id)
        original = actor.project(db, project_id)
    kept_tests.check_new(actor.lab, assignment, original)
    with actor.lab.database.write() as db:
        actor.classroom(db, assignment.classroom_id)
        original = actor.project(db, project_id)
        assignment.title = checked(assignment.title, "title")
        assignment.instructions = checked_text(assignment.instructions, "instructions", MAX_NOTE)
        if assignment.teachers_test and not original.count(Collection.FINAL_TEST):
            raise Refusal("no-test-to-keep", project=original.name)
        db.add(assignment)
        db.flush()
        starter = _copy(db, actor, original, assignment, without_test=False)
        starter.starter, starter.guess_first, starter.count_first = True, guess_first, count_first
        return assignment


def tasks(actor: Actor) -> list[Offered]:
    if actor.account is None or not actor.is_learner:
        return []
    with actor.lab.database.read() as db:
        own = actor.own_projects().with_only_columns(Project.assignment_id, Project.id)
        started = dict(db.execute(own).all())
        handed_in = db.scalars(select(HandIn).filter_by(learner_id=actor.id))
        done = {one.assignment_id: one for one in handed_in}
        every = in_classroom(db, actor.account.classroom_id)
        return [Offered(one, started.get(one.id), done.get(one.id)) for one in reversed(every)]


def start(actor: Actor, assignment_id: str) -> Project:
    with actor.lab.database.write() as db:
        assignment = db.get(Assignment, assignment_id)
        if not (
            assignment and actor.account and assignment.classroom_id == actor.account.classroom_id
        ):
            raise NotFound("no-assignment")
        return db.scalar(actor.own_projects().filter_by(assignment_id=assignment.id)) or _copy(
            db, actor, starter_of(db, assignment), assignment, without_test=assignment.teachers_test
        )


def _copy(
    db: Writer, actor: Actor, original: Project, assignment: Assignment, *, without_test: bool
) -> Project:
    """Classes and photos alone: no runs, looks or notes. The pictures are shared, not copied."""
    new = projects.blank(db, actor, assignment.title)
    new.assignment_id = assignment.id
    new.last_photo = new.given_photos = original.last_photo
    new.guess_first, new.count_first = original.guess_first, original.count_first
    db.flush()
    wanted = kept_tests.for_learners(original, teachers_test=without_test)
    projects.copy_rows(db, Class, original, new)
    projects.copy_rows(db, Photo, original, new, wanted)
    db.refresh(new)
    copied = select(Photo.number, Photo.collection, Photo.class_number).filter_by(project_id=new.id)
    record(new, ((n, Place(where, label)) for n, where, label in db.execute(copied)), +1)
    return new


def release(actor: Actor, assignment_id: str, *, released: bool) -> None:
    with actor.lab.database.write() as db:
        find(db, actor, assignment_id).released = released


def reopen(actor: Actor, assignment_id: str, learner_id: str, *, reopened: bool = True) -> None:
    with actor.lab.database.write() as db:
        if hand_in := db.get(HandIn, (find(db, actor, assignment_id).id, learner_id)):
            hand_in.reopened = reopened


def erase(actor: Actor, assignment_id: str) -> Assignment:
    """Learners keep their copies, as ordinary projects."""
    with actor.lab.database.write() as db:
        assignment = find(db, actor, assignment_id)
        projects.erase_where(db, Project.id == starter_of(db, assignment).id)
        db.delete(assignment)
    return assignment
