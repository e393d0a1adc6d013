"""Drawings from the pad."""

from collections.abc import Sequence

from PIL import Image
from sqlalchemy import select

from teacup.errors import Refusal
from teacup.formats.sources.source import Entry
from teacup.intake import decoders
from teacup.intake.files import File
from teacup.intake.working_copy import WorkingCopy, reopened
from teacup.lab.access.actor import Actor
from teacup.lab.imports import additions
from teacup.lab.photos import albums, views
from teacup.lab.photos.places import Place
from teacup.learn.pictures import drawings
from teacup.store.database import Reader
from teacup.store.tables.pictures import PictureBytes
from teacup.store.tables.projects import Photo, Project
from teacup.terms import Collection

EXAMPLES = 200


def add(
    actor: Actor, project_id: str, file: File, place: Place, stamps: Sequence[str] = ()
) -> additions.Receipt:
    with actor.lab.database.read() as db:
        project = actor.project(db, project_id)
        copy = suited(db, project, decoders.copy_of(file))
    return additions.add(actor, project_id, [Entry(file.path, lambda: copy)], place, stamps)


def suited(db: Reader, project: Project, copy: WorkingCopy) -> WorkingCopy:
    """As it was drawn, unless the project is one of small grey pictures, such as digits."""
    if not any(copy.image.convert("L").histogram()[:128]):
        raise Refusal("pad-empty")
    if not views.suited_view(db, project).grey:
        return copy
    return WorkingCopy.of(drawings.like(_examples(db, project), copy.image))


def _examples(db: Reader, project: Project) -> list[Image.Image]:
    """Digests are as good as random, so the first few hold some of every class."""
    photos = albums.in_collection(project, Collection.TRAINING)
    digests = photos.with_only_columns(Photo.digest).order_by(Photo.digest).limit(EXAMPLES)
    stored = select(PictureBytes.data).where(PictureBytes.digest.in_(digests))
    return [reopened(data) for data in db.scalars(stored)]
