"""A link by which a phone, with no sign-in, can add photos to one project and do nothing else."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import delete, select

from teacup.intake.files import File
from teacup.lab.access import ownership
from teacup.lab.access.actor import Actor
from teacup.lab.imports import additions
from teacup.lab.lab import Lab
from teacup.store.tables.base import now
from teacup.store.tables.people import Account
from teacup.store.tables.projects import Project
from teacup.store.tables.uploads import PhoneLink
from teacup.terms import Collection

LASTS = timedelta(hours=1)


@dataclass(frozen=True)
class Phone:
    """Stands in for the project's owner, and lends out none of their other powers."""

    _owner: Actor
    project: Project

    def upload(
        self,
        files: Iterable[File],
        collection: Collection,
        class_number: int,
        group: str,
        stamps: Sequence[str],
    ) -> additions.Receipt:
        return additions.upload(
            self._owner, self.project.id, files, collection, class_number, group, stamps
        )


def holder_of(lab: Lab, token: str) -> Phone | None:
    linked = select(Project, Account).join(PhoneLink)
    linked = linked.outerjoin(Account, ownership.owned_by(Account.id))
    linked = linked.where(PhoneLink.token == token, PhoneLink.expires > now())
    with lab.database.read() as db:
        found = db.execute(linked.where(Project.deleted.is_(None))).first()
    return Phone(Actor(lab, found.Account), found.Project) if found else None


def current(actor: Actor, project_id: str) -> PhoneLink | None:
    """Only the owner is shown it."""
    with actor.lab.database.read() as db:
        own = select(PhoneLink).join(Project).where(ownership.owned_by(actor.id))
        return db.scalar(own.where(Project.id == project_id, PhoneLink.expires > now()))


def start(actor: Actor, project_id: str) -> None:
    if current(actor, project_id) is None:
        with actor.editing(project_id) as (db, project):
            token = secrets.token_urlsafe(16)
            db.merge(PhoneLink(project_id=project.id, token=token, expires=now() + LASTS))


def end(actor: Actor, project_id: str) -> None:
    with actor.editing(project_id) as (db, project):
        db.execute(delete(PhoneLink).filter_by(project_id=project.id))
