"""Drawings from the pad."""

from PIL import Image
from sqlalchemy import select
from sqlalchemy.orm import Session

from app.errors import Refusal
from app.formats.source import Entry
from app.intake import decoders
from app.intake.files import File
from app.intake.working_copy import WorkingCopy, reopened
from app.lab import adding, browsing, training
from app.lab.actor import Actor
from app.lab.tallies import Place
from app.learn import drawings
from app.store.pictures import PictureBytes
from app.store.projects import Photo, Project
from app.words import Collection

EXAMPLES = 200


def add(actor: Actor, project_id: str, file: File, place: Place) -> adding.Receipt:
    with actor.lab.database.read() as db:
        copy = suited(db, actor.project(db, project_id), file)
    return adding.add(actor, project_id, [Entry(file.path, lambda: copy)], place)


def suited(db: Session, project: Project, file: File) -> WorkingCopy:
    """As it was drawn, unless the project is one of small grey pictures, such as digits."""
    copy = decoders.copy_of(file)
    if not any(copy.image.convert("L").histogram()[:128]):
        raise Refusal("The pad is empty. Draw something first.")
    if not training.suited_view(db, project).grey:
        return copy
    return WorkingCopy.of(drawings.like(_examples(db, project), copy.image))


def _examples(db: Session, project: Project) -> list[Image.Image]:
    """Digests are as good as random, so the first few hold some of every class."""
    photos = browsing.in_collection(project, Collection.TRAINING)
    digests = photos.with_only_columns(Photo.digest).order_by(Photo.digest).limit(EXAMPLES)
    stored = select(PictureBytes.data).where(PictureBytes.digest.in_(digests))
    return [reopened(data) for data in db.scalars(stored)]
