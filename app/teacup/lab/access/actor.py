"""Who is acting. Projects and classrooms are found only through here."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache

from sqlalchemy import Select, bindparam, select
from sqlalchemy.orm import Session, immediateload

from teacup.errors import NotFound, ReadOnly
from teacup.lab.lab import Lab
from teacup.store.tables.base import now
from teacup.store.tables.people import Account, Classroom
from teacup.store.tables.projects import Project


@dataclass(frozen=True)
class Actor:
    lab: Lab
    account: Account | None = None  # None for the only user of a lab with no accounts

    @property
    def id(self) -> str | None:
        return self.account.id if self.account else None

    @property
    def is_learner(self) -> bool:
        return self.account is not None and not self.account.is_teacher

    @property
    def teacher(self) -> Account:
        if self.account is None or not self.account.is_teacher:
            raise NotFound("no-page")
        return self.account

    def own_classrooms(self) -> Select[Classroom]:
        return select(Classroom).filter_by(teacher_id=self.teacher.id)

    def own_learners(self) -> Select[Account]:
        return _learners_of(self.teacher.id)

    def own_projects(self) -> Select[Project]:
        return select(Project).filter_by(owner_id=self.id, starter=False)

    def one_visible_project(self) -> Select[Project]:
        """The one whose ID is given as `project_id`, if it is theirs or one of their learners'."""
        return _visible(self.id, self.account is not None and self.account.is_teacher)

    def classroom(self, db: Session, classroom_id: str) -> Classroom:
        if found := db.scalar(self.own_classrooms().filter_by(id=classroom_id)):
            return found
        raise NotFound("no-classroom")

    def learner(self, db: Session, learner_id: str) -> Account:
        if found := db.scalar(self.own_learners().where(Account.id == learner_id)):
            return found
        raise NotFound("no-learner")

    def visible_project(self, db: Session, project_id: str, *, deleted: bool = False) -> Project:
        project = db.scalar(self.one_visible_project(), {"project_id": project_id})
        if project is None or bool(project.deleted) != deleted:
            raise NotFound("no-project")
        return project

    def project(self, db: Session, project_id: str, *, deleted: bool = False) -> Project:
        """One that may be changed."""
        project = self.visible_project(db, project_id, deleted=deleted)
        if project.owner_id != self.id:
            raise ReadOnly
        return project

    @contextmanager
    def viewing(self, project_id: str) -> Iterator[tuple[Session, Project]]:
        with self.lab.database.read() as db:
            yield db, self.visible_project(db, project_id)

    @contextmanager
    def editing(self, project_id: str) -> Iterator[tuple[Session, Project]]:
        with self.lab.database.write() as db:
            project = self.project(db, project_id)
            project.changed = now()
            yield db, project


def _learners_of(teacher_id: str | None) -> Select[Account]:
    return select(Account).join(Classroom).where(Classroom.teacher_id == teacher_id)


@lru_cache(maxsize=1024)  # building a query takes longer than running it
def _visible(account_id: str | None, is_teacher: bool) -> Select[Project]:
    allowed = Project.owner_id == account_id
    if is_teacher:
        allowed |= _learners_of(account_id).where(Account.id == Project.owner_id).exists()
    wanted = select(Project).filter_by(id=bindparam("project_id"), starter=False).where(allowed)
    return wanted.options(immediateload(Project.all_classes), immediateload(Project.tallies))
