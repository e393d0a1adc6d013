"""Who may see or change a project. Nothing else reads or writes `Project.owner_id`.

Its owner may do both, and the owner's teacher may see it. In a lab with no accounts, the one
user's ID is None.
"""

from functools import lru_cache

from sqlalchemy import ColumnElement, Select, SQLColumnExpression, bindparam, func, select, update
from sqlalchemy.orm import immediateload

from teacup.store.database import Reader, Writer
from teacup.store.tables.people import Account, Classroom
from teacup.store.tables.projects import Project


def owner_of(project: Project) -> str | None:
    return project.owner_id


def owned_by(account_id: str | SQLColumnExpression[str] | None) -> ColumnElement[bool]:
    return Project.owner_id == account_id


def owned_by_any(account_ids: Select[str]) -> ColumnElement[bool]:
    return Project.owner_id.in_(account_ids)


def give(project: Project, account_id: str | None) -> None:
    project.owner_id = account_id


def give_all_ownerless(db: Writer, account_id: str) -> None:
    db.execute(update(Project).where(owned_by(None)).values(owner_id=account_id))


def learners_of(teacher_id: str | None) -> Select[Account]:
    return select(Account).join(Classroom).where(Classroom.teacher_id == teacher_id)


@lru_cache(maxsize=1024)  # building a query takes longer than running it
def visible_to(account_id: str | None, is_teacher: bool) -> Select[Project]:
    """The project whose ID is given as the parameter `project_id`, if they may see it."""
    allowed = owned_by(account_id)
    if is_teacher:
        allowed |= learners_of(account_id).where(owned_by(Account.id)).exists()
    wanted = select(Project).filter_by(id=bindparam("project_id"), starter=False).where(allowed)
    return wanted.options(immediateload(Project.all_classes), immediateload(Project.tallies))


def latest_of_each_owner(db: Reader, *among: ColumnElement[bool]) -> dict[str | None, Project]:
    """Of these projects, the one that each owner changed last."""
    recency = func.row_number().over(partition_by=Project.owner_id, order_by=Project.changed.desc())
    ranked = select(Project.id, recency.label("recency")).where(*among).subquery()
    latest = select(Project).join(ranked, ranked.c.id == Project.id).where(ranked.c.recency == 1)
    return {project.owner_id: project for project in db.scalars(latest)}
