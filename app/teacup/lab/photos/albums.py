"""Looking through a project's photos, a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import Select, bindparam, func, select

from teacup.errors import NotFound
from teacup.lab.access.actor import Actor
from teacup.store.database import Reader
from teacup.store.tables.pictures import PictureBytes
from teacup.store.tables.projects import Class, Photo, Project
from teacup.terms import Collection

PAGE_SIZE = 120
SHELF_SIZE = 10  # the fewest photos that a class shows when many classes share a page
GROUPS_SUGGESTED = 200


@dataclass(frozen=True)
class Page:
    asked: int
    total: int
    size: int = PAGE_SIZE

    @property
    def last(self) -> int:
        return max(-(-self.total // self.size), 1)

    @property
    def number(self) -> int:
        return min(max(self.asked, 1), self.last)

    @property
    def start(self) -> int:
        return (self.number - 1) * self.size


class Shelf(NamedTuple):
    """Some of one class's photos in one collection, newest first."""

    label: Class | None
    photos: Sequence[Photo]
    page: Page


class Album(NamedTuple):
    project: Project
    shelves: list[Shelf]
    groups: Sequence[str]
    binned: int


def in_collection(project: Project, collection: Collection) -> Select[Photo]:
    return select(Photo).filter_by(project_id=project.id, deleted=False, collection=collection)


def album(
    actor: Actor, project_id: str, collection: Collection, only: int | None, page: int
) -> Album:
    """The start of every class's shelf, or a page of `only` one class's."""
    with actor.viewing(project_id) as (db, project):
        labels: Sequence[Class | None] = [None]
        if collection is not Collection.UNLABELLED:
            labels = [one for one in project.classes if one.number == only] or project.classes
        size = max(PAGE_SIZE // len(labels), SHELF_SIZE)
        shelves = []
        for label in labels:
            number = label.number if label else None
            photos = in_collection(project, collection).filter_by(class_number=number)
            shown = Page(page if len(labels) == 1 else 1, project.count(collection, number), size)
            shelves.append(Shelf(label, _page_of(db, photos, shown), shown))
        named = select(Photo.group).where(Photo.project_id == project.id, Photo.group > "")
        groups = db.scalars(named.distinct().order_by(Photo.group).limit(GROUPS_SUGGESTED)).all()
        return Album(project, shelves, groups, _count(db, _binned(project)))


def in_bin(actor: Actor, project_id: str, page: int) -> tuple[Project, Shelf]:
    with actor.viewing(project_id) as (db, project):
        shown = Page(page, _count(db, _binned(project)))
        return project, Shelf(None, _page_of(db, _binned(project), shown), shown)


def numbers_on_shelf(
    actor: Actor, project_id: str, collection: Collection, class_number: int | None
) -> Sequence[int]:
    with actor.viewing(project_id) as (db, project):
        photos = in_collection(project, collection).filter_by(class_number=class_number)
        return db.scalars(photos.with_only_columns(Photo.number)).all()


def numbers_in_bin(actor: Actor, project_id: str) -> Sequence[int]:
    with actor.viewing(project_id) as (db, project):
        return db.scalars(_binned(project).with_only_columns(Photo.number)).all()


def photo(actor: Actor, project_id: str, number: int) -> tuple[Project, Photo]:
    with actor.viewing(project_id) as (db, project):
        found = db.get(Photo, (project.id, number))
    if found is None or found.erased:
        raise NotFound("no-photo")
    return project, found


def picture(actor: Actor, project_id: str, number: int, *, thumbnail: bool) -> bytes:
    """One query, because a page asks for a hundred of these."""
    query = _picture_query(actor.one_visible_project(), thumbnail)
    with actor.lab.database.read() as db:
        data = db.connection().scalar(query, {"project_id": project_id, "number": number})
    if data is None:
        raise NotFound("no-photo")
    return data


@lru_cache(maxsize=1024)
def _picture_query(project: Select[Project], thumbnail: bool) -> Select[bytes]:
    small = func.coalesce(PictureBytes.thumbnail, PictureBytes.data)
    return (
        select(small if thumbnail else PictureBytes.data)
        .join_from(Photo, PictureBytes, PictureBytes.digest == Photo.digest)
        .where(Photo.project_id == project.with_only_columns(Project.id).scalar_subquery())
        .where(Photo.number == bindparam("number"))
    )


def _binned(project: Project) -> Select[Photo]:
    return (
        select(Photo)
        .filter_by(project_id=project.id, deleted=True)
        .where(Photo.digest.is_not(None))
    )


def _count(db: Reader, photos: Select[Photo]) -> int:
    return db.scalar(photos.with_only_columns(func.count(Photo.number))) or 0


def _page_of(db: Reader, photos: Select[Photo], page: Page) -> Sequence[Photo]:
    if not page.total:
        return []
    return db.scalars(
        photos.order_by(Photo.number.desc()).offset(page.start).limit(page.size)
    ).all()
