"""The two things that a teacher can do to a learner's project: comment, and erase a photo."""

from sqlalchemy import select

from teacup.errors import NotFound, Refusal
from teacup.lab.access import ownership
from teacup.lab.access.actor import Actor
from teacup.lab.photos import erasure
from teacup.lab.runs import training
from teacup.limits import MAX_NOTE
from teacup.store.database import Reader
from teacup.store.tables.projects import Photo, Project
from teacup.store.tables.teaching import Comment
from teacup.text import checked_text


def comment(actor: Actor, project_id: str, text: str) -> None:
    with actor.lab.database.write() as db:
        project = _taught(db, actor, project_id)
        if not (text := checked_text(text, "comment", MAX_NOTE)):
            raise Refusal("comment-empty")
        db.add(Comment(project_id=project.id, author=actor.teacher.name, text=text))


def mark_read(actor: Actor, project_id: str, shown: list[str]) -> None:
    """Only these, since another may have come after the page was made."""
    with actor.editing(project_id) as (db, project):
        for one in db.scalars(select(Comment).filter_by(project_id=project.id, read=False)):
            one.read = one.id in shown


def erase_photo(actor: Actor, project_id: str, number: int) -> None:
    """From every project of that learner, because a photo that must go may have been copied."""
    with actor.lab.database.write() as db:
        project = _taught(db, actor, project_id)
        photo = db.get(Photo, (project.id, number))
        if photo is None or photo.digest is None:
            raise NotFound("no-photo")
        same = select(Project, Photo.number).join(Photo).where(Photo.digest == photo.digest)
        owner_id = ownership.owner_of(project)
        erasure.drop_models(db, owner_id, photo.digest)
        for holder, twin in db.execute(same.where(ownership.owned_by(owner_id))).all():
            training.break_off(db, holder)
            erasure.erase(db, holder, [twin])


def _taught(db: Reader, actor: Actor, project_id: str) -> Project:
    project = actor.visible_project(db, project_id)
    actor.learner_with(db, project)
    return project
