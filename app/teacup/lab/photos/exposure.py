"""Has a model met this photo, or a copy of it?"""

from collections.abc import Iterable

from sqlalchemy import insert, select
from sqlalchemy.orm import Session

from teacup.store.tables.history import Exposure
from teacup.store.tables.projects import Project


def exposed(db: Session, project: Project) -> set[str]:
    return set(db.scalars(select(Exposure.digest).filter_by(project_id=project.id)))


def expose(db: Session, project: Project, digests: Iterable[str]) -> None:
    if new := sorted(set(digests) - exposed(db, project)):
        rows = [{"project_id": project.id, "digest": digest} for digest in new]
        db.connection().execute(insert(Exposure), rows)
