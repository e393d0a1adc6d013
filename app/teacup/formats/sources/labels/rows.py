"""What each row says about its photo, once the columns are known."""

import re
from collections.abc import Iterator

from teacup.errors import BadFile
from teacup.formats.sources.labels import label_column
from teacup.formats.sources.labels.columns import COLLECTION, GROUP, LABELS, Column
from teacup.formats.sources.labels.label_column import Choice
from teacup.formats.sources.layouts.folder_names import collection_named
from teacup.formats.sources.source import Label
from teacup.terms import Collection

NO_LABEL = ("", "?", "-", "unlabelled", "unlabeled", "nan", "null", "na", "n/a", "#n/a")


def split_column(columns: list[Column]) -> Column | None:
    """The one that gives collections. `set` may as well hold the name of a set of cards."""
    for column in columns:
        named = sum(1 for one in column.values if collection_named(one))
        by_its_cells = 2 * named > len(column.values) and not column.is_headed(LABELS[0])
        if column.is_headed(COLLECTION) or (named and column.is_headed("set")) or by_its_cells:
            return column
    return None


def filled_in(
    photos: list[Label],
    choice: Choice,
    split: Column | None,
    others: list[Column],
    by_table_name: Collection | None,
) -> Iterator[Label]:
    group = next((one for one in others if one.is_headed(GROUP)), None)
    actual = any(one.is_headed("actual") for one in choice.columns[:1])
    collections = {cell: collection_named(cell) for cell in split.values} if split else {}
    names = _names(choice) if choice.columns else [[]] * len(photos)
    for row, photo in enumerate(photos):
        if not photo.file:
            continue
        cell = split.cells[row] if split else ""
        collection, own, fault = collections.get(cell), names[row], None
        if cell and not collection:
            fault = BadFile(photo.table, "row-not-collection", photo=photo.file, cell=cell)
        elif slip := _slip(choice, row):
            fault = BadFile(photo.table, "row-not-0-or-1", photo=photo.file, cell=slip)
        elif len(own) > 1:
            fault = BadFile(photo.table, "row-several-labels", photo=photo.file, labels=own[:5])
        yield photo._replace(
            name=own[0] if len(own) == 1 and collection is not Collection.UNLABELLED else None,
            collection=collection,
            group=group.cells[row] if group else "",
            only_if_unlabelled=actual,
            by_table_name=by_table_name,
            otherwise=Collection.TRAINING if split else None,
            fault=fault,
        )


def _slip(choice: Choice, row: int) -> str:
    cells = [one.cells[row] for one in choice.columns] if choice.one_for_each_class else []
    return next((cell for cell in cells if label_column.tick(cell) is None), "")


def _names(choice: Choice) -> list[list[str]]:
    """Each row's labels."""
    cells = choice.columns[0].cells
    if choice.one_for_each_class:
        found = [label_column.ticked(choice.columns, row) for row in range(len(cells))]
        return [[one for one in own if one.casefold() not in NO_LABEL] for own in found]
    values = choice.columns[0].values
    parts = {cell: _parts(cell, values) for cell in {*cells}}
    return [parts[cell] for cell in cells]


def _parts(cell: str, values: set[str]) -> list[str]:
    """`cat;dog` and `['cat', 'dog']` are lists. `cat, dog` is one if either is also a label."""
    if cell.startswith("[") and cell.endswith("]"):
        parts = [one.strip(" '\"") for one in cell[1:-1].split(",")]
    else:
        parts = [one.strip() for one in cell.split(",")]
        if values.isdisjoint(parts) or len(parts) == 1:
            parts = [one.strip() for one in re.split("[;|](?=.)", cell)]
    return [one for one in dict.fromkeys(parts) if one.casefold() not in NO_LABEL]
