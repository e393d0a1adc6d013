"""The label is under a known heading, in the only column that could hold it, or a 1 among 0s."""

import re
from typing import NamedTuple

from teacup.formats.sources.labels.columns import GROUP, ID, LABELS, PREDICTION, ROW_NUMBER, Column

NOT_LABELS = (
    r"(image|img)?(width|height|size|url|link|hash)|notes?|comments?|remarks?|description|caption"
    r"|text|prompt|date|time(stamp)?|(k?fold)|licen[cs]e|author|photographer|source"
)
BOX = r"b?box(es)?|bounding(box(es)?)?|(bbox|box|roi)?([xy](min|max|1|2|cent(er|re))|min[xy])"
YES, NO = {"1", "1.0", "true", "yes", "x"}, {"0", "0.0", "false", "no", ""}
MOST_UNALIKE = 12  # more rows than this that all differ are not sorted into classes


class Choice(NamedTuple):
    columns: list[Column]  # more than one is a doubt, unless each is a class
    known: bool = False  # the table itself says that these are labels
    one_for_each_class: bool = False


def likeliest(columns: list[Column]) -> Choice:
    """Among the columns that hold neither the file nor the collection."""
    for pattern in LABELS:
        if known := [one for one in columns if one.is_headed(pattern)]:
            unalike = [one for one in known[1:] if one.values and one.cells != known[0].cells]
            return Choice([known[0], *unalike], known=True)
    if any(one.is_headed(PREDICTION) for one in columns):
        return Choice([])  # the rest are a model's words too

    flags = [one for one in columns if _is_flag(one)]
    others = [one for one in columns if _could_label(one)]
    if len(flags) > 1:
        ticks = [len(ticked(flags, row)) for row in range(len(flags[0].cells))]
        if max(ticks) == 1 or all(one in flags for one in others):
            return Choice(flags, known=True, one_for_each_class=True)
    return Choice([one for one in others if len(one.values) > 1] or others)


def ticked(columns: list[Column], row: int) -> list[str]:
    return [one.heading for one in columns if one.cells[row].casefold() in YES]


def has_boxes(columns: list[Column]) -> bool:
    """As a table for finding things in photos has."""
    corner = [one for one in columns if one.is_headed("x|y|w|h|width|height|left|top")]
    at_a_place = len(corner) >= 4
    return at_a_place or any(one.is_headed(BOX) and one.values for one in columns)


def _is_flag(column: Column) -> bool:
    values = {one.casefold() for one in column.values}
    names_a_class = column.key and not column.is_headed(f"{ID}|{ROW_NUMBER}")
    return bool(values and names_a_class) and values <= YES | NO


def _could_label(column: Column) -> bool:
    values = column.values
    if not values or column.is_headed(f"{NOT_LABELS}|{GROUP}|{BOX}") or column.holds_file_names:
        return False
    if any(re.fullmatch(r"-?[0-9]*[.,][0-9]*[1-9]0*", one) for one in values):
        return False  # measurements
    if len(values) < len(column.cells):
        return True
    is_numbering = column.is_headed(f".*id|{ROW_NUMBER}")
    return len(values) <= MOST_UNALIKE and not is_numbering
