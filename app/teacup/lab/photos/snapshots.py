"""A collection's photos at one moment, as arrays."""

from collections.abc import Container, Sequence
from typing import NamedTuple

import numpy as np
from sqlalchemy import func, select

from teacup.lab.lab import Lab
from teacup.lab.photos import albums
from teacup.lab.pictures import features
from teacup.lab.pictures.features import IS_LARGE
from teacup.learn.arrays import Labels
from teacup.learn.checks import Measures, objects
from teacup.store.database import Reader, Writer
from teacup.store.tables.history import Run
from teacup.store.tables.pictures import Picture
from teacup.store.tables.projects import Photo, Project
from teacup.terms import Collection


def snapshot(db: Reader, project: Project, collection: Collection) -> tuple[Labels, list[str]]:
    """Each photo's number and its class's (0 for none), and each photo's digest."""
    columns = Photo.number, func.coalesce(Photo.class_number, 0), Photo.digest
    found = sorted(
        db.execute(albums.in_collection(project, collection).with_only_columns(*columns))
    )
    photos = np.array([row[:2] for row in found], np.int32).reshape(-1, 2)
    return photos, [str(row[2]) for row in found]


def places_among(class_numbers: Sequence[int], photos: Labels) -> Labels:
    """Each photo's class as a place in this list, or -1 where it is not in it."""
    places = {number: place for place, number in enumerate(class_numbers)}
    return np.array([places.get(number, -1) for number in photos[:, 1].tolist()], int)


class Objects(NamedTuple):
    numbers: Labels  # one for each photo, equal for one object
    names: list[str]

    @property
    def unnamed(self) -> int:
        return self.names.count("")


def objects_of(lab: Lab, project: Project, photos: Labels, digests: Sequence[str]) -> Objects:
    """Of the photos in a snapshot, in its order."""
    with lab.database.read() as db:
        names = names_of(db, project, photos)
        own = select(Photo.digest).filter_by(project_id=project.id)
        large = set(db.scalars(own.join(Picture, Picture.digest == Photo.digest).where(IS_LARGE)))
    wanted = [digest for digest in digests if digest in large]
    measured = dict(zip(wanted, features.rows(lab, wanted, Measures()), strict=True))
    return Objects(objects.find(photos[:, 1], names, digests, measured), names)


def names_of(db: Reader, project: Project, photos: Labels) -> list[str]:
    """What each of these photos' objects is called today, or "" where it has no name."""
    return names_and_pictures(db, project, photos)[0]


def names_and_pictures(db: Reader, project: Project, photos: Labels) -> tuple[list[str], Labels]:
    """With a number for each photo, equal for named copies of one picture."""
    numbers = photos[:, 0].tolist()
    about = Photo.number.between(min(numbers, default=0), max(numbers, default=0))
    named = select(Photo.number, Photo.group, Photo.digest).filter_by(project_id=project.id)
    found = db.connection().execute(named.where(about, Photo.group > "")).all()
    names = {number: name for number, name, _ in found}
    one_of = {digest: number for number, _, digest in found}
    copies = {number: one_of[digest] for number, _, digest in found}
    pictures = np.array([copies.get(number, number) for number in numbers], int)
    return [names.get(number, "") for number in numbers], pictures


def forget_names(db: Writer, project: Project, erased: Container[int]) -> None:
    """Runs keep what their Training photos were called, but an erased photo leaves only its ID."""
    for run in db.scalars(select(Run).filter_by(project_id=project.id)):
        run.names = ["" if number in erased else name for number, name in run.named.items()]
