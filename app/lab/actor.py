"""Who is acting. Projects are found only through here."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import Select, select
from sqlalchemy.orm import Session

from app.errors import NotFound
from app.lab.pool import Pool
from app.settings import Settings
from app.store.base import now
from app.store.database import Database
from app.store.projects import Project


@dataclass(frozen=True)
class Lab:
    settings: Settings
    database: Database
    pool: Pool


@dataclass(frozen=True)
class Actor:
    lab: Lab

    def own_projects(self) -> Select[Project]:
        return select(Project)

    def project(self, db: Session, project_id: str, *, deleted: bool = False) -> Project:
        project = db.scalar(self.own_projects().where(Project.id == project_id))
        if project is None or bool(project.deleted) != deleted:
            raise NotFound("project")
        return project

    @contextmanager
    def viewing(self, project_id: str) -> Iterator[tuple[Session, Project]]:
        with self.lab.database.read() as db:
            yield db, self.project(db, project_id)

    @contextmanager
    def editing(self, project_id: str) -> Iterator[tuple[Session, Project]]:
        with self.lab.database.write() as db:
            project = self.project(db, project_id)
            project.changed = now()
            yield db, project
