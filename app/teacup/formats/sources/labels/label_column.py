"""The label is under a known heading, in the only column that could hold it, or a 1 among 0s."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from teacup.formats.sources.labels.columns import GROUP, ID, LABELS, PREDICTION, ROW_NUMBER, Column

NOT_LABELS = (
    r"(image|img)?(width|height|size|url|link|hash)|notes?|comments?|remarks?|description|caption"
    r"|text|prompt|date|time(stamp)?|(k?fold)|licen[cs]e|author|photographer|source"
)
BOX = r"b?box(es)?|bounding(box(es)?)?|(bbox|box|roi)?([xy](min|max|1|2|cent(er|re))|min[xy])"
TICKS = {"true": True, "yes": True, "x": True, "false": False, "no": False, "": False}
MOSTLY = 0.85  # of a column's cells are 0 or 1, where the rest are slips or a total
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
    return [one.heading for one in columns if tick(one.cells[row])]


@lru_cache(maxsize=256)
def tick(cell: str) -> bool | None:
    """None where it is neither a 1 nor a 0."""
    number = _number(cell)
    return bool(number) if number in (0, 1) else TICKS.get(cell.casefold())


def has_boxes(columns: list[Column]) -> bool:
    """As a table for finding things in photos has."""
    corner = [one for one in columns if one.is_headed("x|y|w|h|width|height|left|top")]
    at_a_place = len(corner) >= 4
    return at_a_place or any(one.is_headed(BOX) and one.values for one in columns)


def _is_flag(column: Column) -> bool:
    if not column.key or column.is_headed(f"{ID}|{ROW_NUMBER}") or not column.values:
        return False
    counts = Counter(one for one in column.cells if one)
    return sum(n for one, n in counts.items() if tick(one) is not None) >= MOSTLY * counts.total()


def _number(cell: str) -> float | None:
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return None


def _could_label(column: Column) -> bool:
    values = column.values
    if not values or column.is_headed(f"{NOT_LABELS}|{GROUP}|{BOX}") or column.holds_file_names:
        return False
    if any((_number(one) or 0) % 1 > 0 for one in values):
        return False  # measurements
    if len(values) < len(column.cells):
        return True
    is_numbering = column.is_headed(f".*id|{ROW_NUMBER}")
    return len(values) <= MOST_UNALIKE and not is_numbering
