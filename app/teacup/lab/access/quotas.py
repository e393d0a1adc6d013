"""Keeps one learner from filling the disk that a classroom shares. Teachers have no quota."""

from sqlalchemy import Select, func, select

from teacup.errors import Refusal
from teacup.lab.access import ownership
from teacup.lab.access.actor import Actor
from teacup.store.database import Reader
from teacup.store.tables.history import Run
from teacup.store.tables.projects import Photo, Project


def check(
    db: Reader,
    actor: Actor,
    *,
    photos: int | None = None,
    projects: int | None = None,
    runs: int | None = None,
) -> None:
    """Refuse unless there is room for this many more. A starter's photos do not count."""
    if not actor.is_learner:
        return
    quota = actor.lab.settings.quota
    own = select(func.count()).select_from(Project).where(ownership.owned_by(actor.id))
    own_photos = own.join(Photo).where(
        Photo.number > Project.given_photos, Photo.digest.is_not(None)
    )

    def overflows(kept: Select[int], more: int | None, most: int) -> bool:
        return more is not None and (db.scalar(kept) or 0) + more > most

    if overflows(own_photos, photos, quota.photos):
        raise Refusal("photo-quota", count=quota.photos)
    if overflows(own, projects, quota.projects):
        raise Refusal("project-quota", count=quota.projects)
    if overflows(own.join(Run), runs, quota.runs):
        raise Refusal("run-quota", count=quota.runs)
