"""Making, copying and deleting projects."""

from collections.abc import Iterable, Sequence

from sqlalchemy import ColumnElement, delete, insert, literal, select

from teacup.edits import Edit
from teacup.errors import Refusal
from teacup.lab.access import ownership, quotas
from teacup.lab.access.actor import Actor
from teacup.lab.pictures import storage
from teacup.lab.projects import classes
from teacup.store.database import Writer
from teacup.store.tables.base import Table, now
from teacup.store.tables.history import Evaluation, Run
from teacup.store.tables.jobs import Hold, Job
from teacup.store.tables.projects import Class, Note, Photo, Project, Tally
from teacup.text import checked


def listed(actor: Actor) -> Sequence[Project]:
    with actor.lab.database.read() as db:
        return db.scalars(actor.own_projects().order_by(Project.changed.desc())).all()


def find(actor: Actor, project_id: str) -> Project:
    with actor.viewing(project_id) as (_, project):
        return project


def blank(db: Writer, actor: Actor, name: str) -> Project:
    quotas.check(db, actor, projects=1)
    name = checked(name, "project-name")
    project = Project(name=name, all_classes=[], tallies=[])
    ownership.give(project, actor.id)
    db.add(project)
    db.flush()
    return project


def create(actor: Actor, name: str, rules: Iterable[tuple[str, str]]) -> Project:
    """`rules` pairs each class's name with its rule. Wholly empty pairs are passed over."""
    with actor.lab.database.write() as db:
        project = blank(db, actor, name)
        for class_name, rule in rules:
            if class_name.strip() or rule.strip():
                classes.append(project, class_name, rule)
        if len(project.classes) < 2:
            raise Refusal("name-two-classes")
        return project


def rename(actor: Actor, project_id: str, edit: Edit) -> str:
    with actor.editing(project_id) as (_, project):
        project.name = checked(edit.over(project.name), "project-name")
        return project.name


def copy(actor: Actor, project_id: str, name: str) -> Project:
    """With its history, so that a copy is no way to see Final test afresh."""
    with actor.editing(project_id) as (db, original):
        new = blank(db, actor, name)
        new.last_photo, new.given_photos = original.last_photo, original.given_photos
        new.chosen_run, new.final_looks = original.chosen_run, original.final_looks
        new.view, new.opened_runs = original.view, original.opened_runs
        new.sample_photos, new.sample_started = original.sample_photos, original.sample_started
        new.guess_first, new.count_first = original.guess_first, original.count_first
        for table in (Class, Photo, Tally, Note, Run, Evaluation):
            copy_rows(db, table, original, new)
        quotas.check(db, actor, photos=0, runs=0)
        db.refresh(new)
        return new


def copy_rows(
    db: Writer, table: type[Table], original: Project, new: Project, *only: ColumnElement[bool]
) -> None:
    columns = table.__table__.c
    values = (literal(new.id) if one.name == "project_id" else one for one in columns)
    rows = select(*values).where(columns.project_id == original.id, *only)
    db.execute(insert(table).from_select(list(columns), rows))


def put_in_bin(actor: Actor, project_id: str) -> None:
    with actor.editing(project_id) as (_, project):
        if project.assignment_id:  # starting again would seal its Final test again
            raise Refusal("assignment-stays")
        project.deleted = now()


def restore(actor: Actor, project_id: str) -> None:
    with actor.lab.database.write() as db:
        actor.project(db, project_id, deleted=True).deleted = None


def erase(actor: Actor, project_id: str) -> None:
    with actor.lab.database.write() as db:
        erase_where(db, Project.id == actor.project(db, project_id, deleted=True).id)


def erase_where(db: Writer, condition: ColumnElement[bool]) -> None:
    shown = select(Photo.digest).join(Project).where(condition)
    held = select(Hold.digest).join(Job).join(Project).where(condition)
    digests = db.scalars(shown.union(held)).all()
    db.connection().execute(delete(Project).where(condition))
    storage.drop_unused(db, digests)
    db.erased = True
