"""A collection's photos at one moment, as arrays."""

from collections.abc import Sequence

import numpy as np
from sqlalchemy import func

from teacup.lab.photos import albums
from teacup.learn.arrays import Labels
from teacup.store.database import Reader
from teacup.store.tables.projects import Photo, Project
from teacup.terms import Collection
from teacup.text import name_key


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


def groups_of(db: Reader, project: Project, collection: Collection) -> list[str]:
    """In the order of `snapshot`. A photo that is in no group makes one with its exact copies."""
    columns = Photo.number, Photo.group, Photo.digest
    found = db.execute(albums.in_collection(project, collection).with_only_columns(*columns))
    return [name_key(group) or str(digest) for _, group, digest in sorted(found)]
