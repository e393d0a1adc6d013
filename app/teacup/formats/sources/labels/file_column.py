"""The file column is the one whose cells name the photos, whatever its heading."""

import re

from teacup.formats.sources.labels.columns import FILE, ID, LABEL, PREDICTION, ROW_NUMBER, Column
from teacup.formats.sources.matching import Finder, has_suffix
from teacup.formats.sources.source import Label
from teacup.intake.files import clean_path
from teacup.terms import photo_number

FEW = 0.5  # a column that names fewer photos than this share of the best one does so by chance
AS_WELL = 0.8  # and one that names this share of them is its equal


def likeliest(table: str, columns: list[Column], finder: Finder) -> list[Column]:
    """Several where they name the photos equally well, but differently."""
    columns = [one for one in columns if not one.is_headed(f"{LABEL}|{PREDICTION}")]
    of_files = [one for one in columns if one.is_headed(FILE) or one.holds_file_names]
    if (ids := _ids(columns)) and any(photo_number(one) in finder.numbers for one in ids.cells):
        return [*of_files, ids][:1]  # Teacup's own table, in which the two go together

    named = [(one, set(filter(finder.knows, one.values))) for one in columns]
    if any(one.is_headed(f"{FILE}|{ID}") and one.holds_file_names for one in columns):
        named = [(one, cells) for one, cells in named if _exactness(one, cells) > 1]
    most = max((len(cells) for _, cells in named), default=0)
    named = [(one, cells) for one, cells in named if cells and len(cells) >= FEW * most]
    best = max((_exactness(*one) for one in named), default=0)
    finalists = [one for one, cells in named if _exactness(one, cells) == best]
    return _rivals(table, finalists, finder) if len(finalists) > 1 else finalists


def photos_named(table: str, file: Column, columns: list[Column]) -> list[Label]:
    """Each row as a label that says nothing yet, except which photo it means."""
    ids = _ids(columns) or file
    return [
        Label(table, clean_path(name or one), photo_number(one or name), None, None, "", False)
        for name, one in zip(file.cells, ids.cells, strict=True)
    ]


def _ids(columns: list[Column]) -> Column | None:
    found = (one for one in columns if one.is_headed(ID) and any(map(photo_number, one.cells)))
    return next(found, None)


def _exactness(column: Column, cells: set[str]) -> int:
    """`0007.png` is surer than `0007`, that than `7`, and that than the number of a row."""
    if any(map(has_suffix, cells)):
        return 3
    if not all(re.fullmatch(r"(0|[1-9][0-9]*)(\.0+)?", cell) for cell in cells):
        return 2
    return 0 if column.is_headed(ROW_NUMBER) else 1


def _rivals(table: str, columns: list[Column], finder: Finder) -> list[Column]:
    readings = []
    for column in columns:
        found = finder.places(photos_named(table, column, []))
        readings.append((column, {row: one[0] for row, one in enumerate(found) if len(one) == 1}))
    readings.sort(key=lambda one: -len({*one[1].values()}))
    first, photos = readings[0]
    return [first] + [
        column
        for column, other in readings[1:]
        if len({*other.values()}) >= AS_WELL * len({*photos.values()})
        and any(photos.get(row, place) != place for row, place in other.items())
    ]
