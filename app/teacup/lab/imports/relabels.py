"""A dropped table's rows that name photos which the project already has."""

from collections.abc import Iterator

from sqlalchemy import select

from teacup.errors import BadFile
from teacup.formats.sources.matching import Finder
from teacup.formats.sources.source import Label, Source
from teacup.store.database import Reader
from teacup.store.tables.projects import Photo, Project
from teacup.terms import photo_id
from teacup.text import name_key


def own_photos_named(db: Reader, project: Project, source: Source) -> Iterator[tuple[int, Label]]:
    """A table's rows that name none of the dropped files may name photos of the project."""
    labels, source.stray_labels = source.stray_labels, []
    if not labels:
        return
    columns = select(Photo.number, Photo.file, Photo.collection, Photo.class_number)
    photos = db.execute(columns.filter_by(project_id=project.id, deleted=False)).all()
    finder = Finder([one.file for one in photos], [one.number for one in photos])

    given: dict[int, str] = {}
    for label in labels:
        places = finder.places_in_a_project(label)
        name = source.class_named(label.name or "")
        if not places:
            source.stray_labels.append(label)
            continue
        photo, named = photos[places[0]], label._replace(name=name)
        if len(places) > 1:
            source.skipped.append(
                BadFile(label.table, "row-needs-id", photo=label.file, count=len(places))
            )
        elif given.setdefault(photo.number, name) != name:
            source.skipped.append(BadFile(label.table, "row-labels-again", photo=label.file))
        elif photo.class_number is None:
            yield photo.number, named
        elif not label.only_if_unlabelled:
            yield photo.number, named._replace(collection=label.collection or photo.collection)
        elif name_key(project.class_by_number[photo.class_number].name) != name_key(name):
            source.skipped.append(
                BadFile(label.table, "actual-never-relabels", photo=photo_id(photo.number))
            )
