"""A teacher's classrooms."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, delete, func, select

from teacup.edits import Edit
from teacup.errors import Refusal
from teacup.lab.access import accounts, ownership, secrets
from teacup.lab.access.actor import Actor
from teacup.lab.jobs import uploads
from teacup.lab.pictures import storage
from teacup.lab.projects import projects
from teacup.store.database import Reader, Writer
from teacup.store.tables.history import Exposure
from teacup.store.tables.jobs import Hold, Job
from teacup.store.tables.people import Account, Classroom
from teacup.store.tables.projects import Project
from teacup.store.tables.teaching import Assignment
from teacup.text import checked, name_key


def listed(actor: Actor) -> Sequence[tuple[Classroom, int]]:
    """Each with its number of learners."""
    size = select(func.count()).where(Account.classroom_id == Classroom.id).scalar_subquery()
    with actor.lab.database.read() as db:
        rooms = actor.own_classrooms().add_columns(size).order_by(Classroom.created)
        return [(classroom, learners) for classroom, learners in db.execute(rooms)]


def find(actor: Actor, classroom_id: str) -> Classroom:
    with actor.lab.database.read() as db:
        return actor.classroom(db, classroom_id)


def learners_in(db: Reader, classroom: Classroom) -> Sequence[Account]:
    own = select(Account).filter_by(classroom_id=classroom.id)
    return db.scalars(own.order_by(Account.key)).all()


def with_learners(actor: Actor, classroom_id: str) -> tuple[Classroom, Sequence[Account]]:
    with actor.lab.database.read() as db:
        classroom = actor.classroom(db, classroom_id)
        return classroom, learners_in(db, classroom)


def create(actor: Actor, name: str) -> Classroom:
    with actor.lab.database.write() as db:
        classroom = Classroom(teacher_id=actor.teacher.id, code=_unused_code(db))
        classroom.name = checked(name, "classroom-name")
        db.add(classroom)
        return classroom


def rename(actor: Actor, classroom_id: str, edit: Edit) -> str:
    with actor.lab.database.write() as db:
        classroom = actor.classroom(db, classroom_id)
        classroom.name = checked(edit.over(classroom.name), "classroom-name")
        return classroom.name


def set_joinable(actor: Actor, classroom_id: str, *, joinable: bool) -> None:
    with actor.lab.database.write() as db:
        actor.classroom(db, classroom_id).joinable = joinable


def replace_code(actor: Actor, classroom_id: str) -> None:
    with actor.lab.database.write() as db:
        actor.classroom(db, classroom_id).code = _unused_code(db)


def end_lesson(actor: Actor, classroom_id: str) -> None:
    with actor.lab.database.write() as db:
        classroom = actor.classroom(db, classroom_id)
        accounts.sign_out_everywhere(db, Account.classroom_id == classroom.id)


def erase(actor: Actor, classroom_id: str, typed_name: str) -> None:
    with actor.lab.database.write() as db:
        classroom = actor.classroom(db, classroom_id)
        if name_key(typed_name) != name_key(classroom.name):
            raise Refusal("type-the-name", name=classroom.name)
        erase_learners(db, Account.classroom_id == classroom.id)
        assignments = select(Assignment.id).filter_by(classroom_id=classroom.id)
        projects.erase_where(db, Project.assignment_id.in_(assignments))
        db.delete(classroom)
    uploads.sweep(actor.lab)


def erase_learners(db: Writer, condition: ColumnElement[bool]) -> None:
    """With all that they made."""
    learners = select(Account.id).where(condition)
    held = db.scalars(select(Hold.digest).join(Job).where(Job.owner_id.in_(learners))).all()
    db.execute(delete(Exposure).where(Exposure.account_id.in_(learners)))  # first: no sketch is due
    projects.erase_where(db, ownership.owned_by_any(learners))
    db.connection().execute(delete(Account).where(condition))
    storage.drop_unused(db, held)


def _unused_code(db: Reader) -> str:
    codes = iter(secrets.new_code, None)
    return next(code for code in codes if not db.scalar(select(Classroom.id).filter_by(code=code)))
