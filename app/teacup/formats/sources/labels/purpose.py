"""Whether a table that names the photos is there to label them."""

import re
from dataclasses import dataclass, field

from teacup.errors import BadFile, Problem
from teacup.formats.sources.labels import label_column, names
from teacup.formats.sources.labels.columns import Column
from teacup.formats.sources.labels.sheet import Sheet
from teacup.formats.sources.source import Label
from teacup.terms import Collection
from teacup.text import name_key

BY_CHANCE = 2  # so many test photos may well be of one class


@dataclass
class Known:
    """What folders and earlier tables have said of the photos, by their places."""

    in_folders: dict[int, str]
    in_tables: set[int] = field(default_factory=set)
    classes: set[str] = field(default_factory=set)  # the keys of those in tables

    def learn(self, sheet: Sheet) -> None:
        for row, places in sheet.found:
            if row.name and places:
                self.in_tables.add(places[0])
                self.classes.add(name_key(row.name))


def is_to_use(sheet: Sheet, known: Known) -> bool:
    """Raises the reason where it surely is not, and asks where it may not be."""
    rows = [row for row, _ in sheet.found]
    has_boxes = label_column.has_boxes(sheet.columns)
    if sheet.wanted is None and names.holds_placeholders(sheet.path):
        raise BadFile(sheet.path, "placeholder-answers")
    if sheet.wanted is None and has_boxes and not _label_a_photo_each(rows):
        raise BadFile(sheet.path, "table-of-boxes")
    is_empty = not any(one.name or one.fault or one.only_if_unlabelled for one in rows)
    if is_empty and sheet.label.columns and sheet.collection is not Collection.FINAL_TEST:
        raise BadFile(sheet.path, "table-without-labels")
    if is_empty and not any(one.collection or one.by_table_name or one.group for one in rows):
        raise BadFile(sheet.path, "no-label-column")
    if sheet.wanted is not None:
        return sheet.wanted
    if has_boxes:
        return sheet.ask_whether(Problem("one-box-each", {"file": sheet.path}), use=True)
    given = [row.name for row in rows if row.name]
    return not (given and sheet.label_heading) or _are_labels(sheet, given, known)


def _label_a_photo_each(rows: list[Label]) -> bool:
    return any(one.name for one in rows) and len({one.file for one in rows}) == len(rows)


def _are_labels(sheet: Sheet, given: list[str], known: Known) -> bool:
    path, column, classes = sheet.path, sheet.label.columns[0], {*map(name_key, {*given})}
    all_alike = len(classes) == 1 and len(given) > (BY_CHANCE if classes <= known.classes else 1)
    if all_alike and sheet.collection is Collection.FINAL_TEST and len(known.classes) > 1:
        question = Problem("all-one-answer", {"file": path, "cell": given[0]})
        return sheet.ask_whether(question, use=False)
    if not sheet.label.known and sheet.collection is None:
        places = [at[0] for _, at in sheet.found if at]
        folders = {name_key(known.in_folders[n]) for n in places if n in known.in_folders}
        in_tables = known.in_tables.issuperset(places)
        if in_tables or (len(folders) > 1 and folders.isdisjoint(classes)):
            question = Problem("classes-already", {"file": path})
            slight = in_tables or len(sheet.label.columns) > 1
            return sheet.ask_whether(question, use=False, slight=slight)
    if cell := _perhaps_several(column):
        question = Problem("one-label-or-several", {"file": path, "cell": cell})
        return sheet.ask_whether(question, use=True)
    return True


def _perhaps_several(column: Column) -> str:
    """A cell such as `orange juice`, where `orange` and `juice` are labels too."""
    alone = {one.casefold() for one in column.values}
    are_tags = column.is_headed("tags")
    for cell in dict.fromkeys(column.cells):
        words = set(re.split(r"\s*[+&/]\s*| ", cell.casefold()))
        if len(words) > 1 and (words <= alone or are_tags) and not re.search("[,;|]", cell):
            return cell
    return ""
