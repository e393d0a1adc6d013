"""Where a photo is: its collection, its class and its group."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import select

from teacup.errors import Refusal
from teacup.intake.parallel import batched
from teacup.store.database import Reader
from teacup.store.tables.projects import Photo, Project
from teacup.terms import Collection
from teacup.text import checked


class Place(NamedTuple):
    collection: Collection
    class_number: int | None = None
    group: str = ""
    deleted: bool = False


def valid(project: Project, wanted: Place) -> Place:
    """Unlabelled targets have no class, and every other photo has one."""
    group = checked(wanted.group, "object-name", required=False)
    if wanted.collection is Collection.UNLABELLED:
        return Place(wanted.collection, None, group)
    if wanted.class_number not in [one.number for one in project.classes]:
        raise Refusal("needs-a-class", collection=wanted.collection)
    return Place(wanted.collection, wanted.class_number, group)


def of(db: Reader, project: Project, numbers: Iterable[int]) -> dict[int, Place]:
    """Where each of these photos is. Erased ones are nowhere."""
    columns = select(Photo.number, Photo.collection, Photo.class_number, Photo.group, Photo.deleted)
    in_project = columns.where(Photo.project_id == project.id, Photo.digest.is_not(None))
    return {
        number: Place(collection, class_number, group, deleted)
        for batch in batched(numbers, 1000)
        for number, collection, class_number, group, deleted in db.execute(
            in_project.where(Photo.number.in_(batch))
        )
    }
