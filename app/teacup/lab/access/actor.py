"""Who is acting. Projects and classrooms are found only through here."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import Select, select

from teacup.errors import NotFound, ReadOnly
from teacup.lab.access import ownership
from teacup.lab.lab import Lab
from teacup.store.database import Reader, Writer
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
    def is_teacher(self) -> bool:
        return self.account is not None and self.account.is_teacher

    @property
    def teacher(self) -> Account:
        if self.account is None or not self.account.is_teacher:
            raise NotFound("no-page")
        return self.account

    def own_classrooms(self) -> Select[Classroom]:
        return select(Classroom).filter_by(teacher_id=self.teacher.id)

    def own_learners(self) -> Select[Account]:
        return ownership.learners_of(self.teacher.id)

    def own_projects(self) -> Select[Project]:
        return select(Project).where(ownership.owned_by(self.id), ~Project.starter)

    def one_visible_project(self) -> Select[Project]:
        """The one whose ID is given as `project_id`, if it is theirs or one of their learners'."""
        return ownership.visible_to(self.id, self.is_teacher)

    def may_change(self, project: Project) -> bool:
        return ownership.owner_of(project) == self.id

    def learner_with(self, db: Reader, project: Project) -> Account:
        """Whose project it is, for their teacher."""
        return self.learner(db, ownership.owner_of(project) or "")

    def classroom(self, db: Reader, classroom_id: str) -> Classroom:
        if found := db.scalar(self.own_classrooms().filter_by(id=classroom_id)):
            return found
        raise NotFound("no-classroom")

    def learner(self, db: Reader, learner_id: str) -> Account:
        if found := db.scalar(self.own_learners().where(Account.id == learner_id)):
            return found
        raise NotFound("no-learner")

    def visible_project(self, db: Reader, project_id: str, *, deleted: bool = False) -> Project:
        project = db.scalar(self.one_visible_project(), {"project_id": project_id})
        if project is None or bool(project.deleted) != deleted:
            raise NotFound("no-project")
        return project

    def project(self, db: Reader, project_id: str, *, deleted: bool = False) -> Project:
        """One that may be changed."""
        project = self.visible_project(db, project_id, deleted=deleted)
        if not self.may_change(project):
            raise ReadOnly
        return project

    def changeable(self, project_id: str) -> Project:
        """For checking before slow work. What is then saved must find the project again."""
        with self.lab.database.read() as db:
            return self.project(db, project_id)

    @contextmanager
    def viewing(self, project_id: str) -> Iterator[tuple[Reader, Project]]:
        with self.lab.database.read() as db:
            yield db, self.visible_project(db, project_id)

    @contextmanager
    def editing(self, project_id: str) -> Iterator[tuple[Writer, Project]]:
        with self.lab.database.write() as db:
            project = self.project(db, project_id)
            project.changed = now()
            yield db, project
