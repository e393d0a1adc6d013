"""Keeps one learner from filling the disk that a classroom shares. Teachers have no quota."""

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from teacup.errors import Refusal
from teacup.lab.access.actor import Actor
from teacup.store.tables.history import Run
from teacup.store.tables.projects import Photo, Project


def check(
    actor: Actor,
    db: Session,
    *,
    photos: int | None = None,
    projects: int | None = None,
    runs: int | None = None,
) -> None:
    """Refuse unless there is room for this many more. A starter's photos do not count."""
    if not actor.is_learner:
        return
    quota = actor.lab.settings.quota
    own = select(func.count()).select_from(Project).where(Project.owner_id == actor.id)
    own_photos = own.join(Photo).where(
        Photo.number > Project.given_photos, Photo.digest.is_not(None)
    )
    for what, more, kept, most in (
        ("photos", photos, own_photos, quota.photos),
        ("projects", projects, own, quota.projects),
        ("runs", runs, own.join(Run), quota.runs),
    ):
        if more is not None and (db.scalar(kept) or 0) + more > most:
            raise Refusal(
                f"You can keep at most {most:,} {what}. To make room, empty a bin or erase a "
                "deleted project, or ask your teacher."
            )
