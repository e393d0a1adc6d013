"""A dropped table's rows that name photos which the project already has."""

from collections import defaultdict
from collections.abc import Iterator

from sqlalchemy import select
from sqlalchemy.orm import Session

from teacup.errors import BadFile
from teacup.formats.sources.source import Label, Source
from teacup.store.tables.projects import Photo, Project
from teacup.terms import photo_id
from teacup.text import name_key


def own_photos_named(db: Session, project: Project, source: Source) -> Iterator[tuple[int, Label]]:
    """A table's rows that name none of the dropped files may name photos of the project."""
    labels, source.stray_labels = source.stray_labels, []
    if not labels:
        return
    columns = select(Photo.number, Photo.file, Photo.collection, Photo.class_number)
    photos = {
        p.number: p for p in db.execute(columns.filter_by(project_id=project.id, deleted=False))
    }
    by_name = defaultdict(list)
    for photo in photos.values():
        for name in {photo.file, photo.file.rpartition(".")[0], photo_id(photo.number)}:
            by_name[name_key(name)].append(photo.number)

    given: dict[int, str] = {}
    for label in labels:
        fits = by_name.get(name_key(label.file.rpartition("/")[2]), [])
        if (
            label.number
            and label.number in photos
            and (label.number in fits or photo_id(label.number) in label.file)
        ):
            fits = [label.number]
        name, cause = source.class_named(label.name or ""), None
        if not fits:
            source.stray_labels.append(label)
        elif len(fits) > 1:
            cause = f"names {label.file}, which fits {len(fits)} photos. Use its ID"
        elif given.setdefault(fits[0], name) != name:
            cause = f"labels {label.file} a second time, differently"
        elif (now := photos[fits[0]]).class_number is None:
            yield now.number, label._replace(name=name)
        elif not label.only_if_unlabelled:
            yield (
                now.number,
                label._replace(name=name, collection=label.collection or now.collection),
            )
        elif name_key(project.class_by_number[now.class_number].name) != name_key(name):
            cause = f"would change the label of {photo_id(now.number)}, which “actual” never does"
        if cause:
            source.skipped.append(BadFile(label.table, cause))
