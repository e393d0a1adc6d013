"""Where a photo is: its collection, its class and its group."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from teacup.errors import Refusal
from teacup.formats.names import FOLDERS
from teacup.intake.parallel import batched
from teacup.store.tables.projects import Photo, Project
from teacup.terms import Collection
from teacup.text import checked


class Place(NamedTuple):
    """Where a photo is."""

    collection: Collection
    class_number: int | None = None
    group: str = ""
    deleted: bool = False


def valid_place(
    project: Project, collection: Collection, class_number: int | None, group: str
) -> Place:
    """Unlabelled targets have no class, and every other photo has one."""
    group = checked(group, "The object's name", required=False)
    if collection is Collection.UNLABELLED:
        return Place(collection, None, group)
    if class_number not in [one.number for one in project.classes]:
        raise Refusal(f"Photos in {FOLDERS[collection]} need a class. Choose one and try again.")
    return Place(collection, class_number, group)


def places(db: Session, project: Project, numbers: Iterable[int]) -> dict[int, Place]:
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
