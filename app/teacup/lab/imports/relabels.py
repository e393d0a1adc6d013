"""A dropped table's rows that name photos which the project already has."""

from collections.abc import Iterator
from itertools import groupby

from sqlalchemy import select

from teacup.errors import BadFile
from teacup.formats.sources.labels import agreement, tables
from teacup.formats.sources.labels.sheet import Found
from teacup.formats.sources.matching import Finder, ProjectFinder
from teacup.formats.sources.source import Label, Source
from teacup.store.database import Reader
from teacup.store.tables.projects import Photo, Project
from teacup.terms import Collection, photo_id
from teacup.text import name_key


def own_photos_named(db: Reader, project: Project, source: Source) -> Iterator[tuple[int, Label]]:
    """Tables and rows that name none of the dropped files may name photos of the project."""
    if not (source.stray_labels or source.reading.stray_tables):
        return
    columns = select(Photo.number, Photo.file, Photo.collection, Photo.class_number, Photo.group)
    photos = db.execute(columns.filter_by(project_id=project.id, deleted=False)).all()
    names = {number: one.name for number, one in project.class_by_number.items()}
    classes = [names.get(one.class_number, "") for one in photos]
    finder = ProjectFinder(
        [one.file for one in photos],
        [one.number for one in photos],
        [(one.collection, name, one.group) for one, name in zip(photos, classes, strict=True)],
        follows_paths=not source.entries,  # beside photos, a path means a file of the drop
    )
    given = agreement.agreed(_rows(source, finder))
    for place, row in agreement.with_whole_numbers(given, names.values()).items():
        photo = photos[place]
        if row.fault:
            source.skipped.append(row.fault)
        elif not row.name:
            continue
        elif not classes[place]:
            said = row.collection, row.by_table_name, row.otherwise
            to = next((one for one in said if one and one is not Collection.UNLABELLED), None)
            yield photo.number, row._replace(name=source.class_named(row.name), collection=to)
        elif not row.only_if_unlabelled:  # a table's name does not undo a split
            at = row.collection or photo.collection
            yield photo.number, row._replace(name=source.class_named(row.name), collection=at)
        elif name_key(classes[place]) != name_key(row.name):
            source.skipped.append(
                BadFile(row.table, "actual-never-relabels", photo=photo_id(photo.number))
            )


def _rows(source: Source, finder: Finder) -> Iterator[tuple[int, Label]]:
    """Those that fit one photo."""
    strays, source.stray_labels = source.stray_labels, []
    found = _in_stray_tables(source, finder)
    for _, of_a_table in groupby(strays, key=lambda row: row.table):
        rows = list(of_a_table)
        found += zip(rows, finder.places(rows), strict=True)
    for row, places in found:
        if len(places) == 1:
            yield places[0], row
        elif row.name and places:
            source.skipped.append(
                BadFile(row.table, "row-needs-id", photo=row.file, count=len(places))
            )
        elif row.name:
            source.stray_labels.append(row)


def _in_stray_tables(source: Source, finder: Finder) -> Found:
    """They are read again, since only the photos show which column names them."""
    reading = source.reading
    strays, reading.stray_tables = reading.stray_tables, []
    paths = {one.path for one in strays}
    reading.tables = [one for one in reading.tables if one.path not in paths]
    source.skipped = [one for one in source.skipped if one.name not in paths]
    sheets = tables.read(strays, source, finder, in_folders={})
    return [row for sheet in sheets if sheet.used for row in sheet.found]
