"""Reads tables against some photos, and notes in the source's `reading` what it assumed."""

from collections.abc import Callable
from dataclasses import dataclass, field

from teacup.errors import BadFile, Problem
from teacup.formats.sources.labels import file_column, label_column, names, rows
from teacup.formats.sources.labels.columns import FILE, ID, LABEL, PREDICTION, Column, columns_in
from teacup.formats.sources.labels.files import TableFile
from teacup.formats.sources.labels.label_column import Choice
from teacup.formats.sources.matching import Finder
from teacup.formats.sources.reading import Corrections, Doubt, Table
from teacup.formats.sources.source import Label, Source
from teacup.terms import Collection
from teacup.text import name_key

Found = list[tuple[Label, list[int]]]  # each row, and the places of the photos that it fits
EXAMPLES = 8


@dataclass
class Sheet:
    path: str
    columns: list[Column]
    file: Column | None = None  # None where it names no photo
    label: Choice = field(default_factory=lambda: Choice([]))
    found: Found = field(default_factory=list)
    why_unused: BadFile | None = None

    @property
    def headings(self) -> list[str]:
        return [one.heading for one in self.columns]

    @property
    def label_heading(self) -> str:
        has_one = self.label.columns and not self.label.one_for_each_class
        return self.label.columns[0].heading if has_one else ""


@dataclass
class TableReader:
    source: Source
    finder: Finder
    corrections: Corrections
    class_of: Callable[[int], str | None]  # of the photo in that place, before any table
    found: Found = field(default_factory=list)
    unanswered: Found = field(default_factory=list)  # rows with placeholder answers
    _sheets: list[Sheet] = field(default_factory=list)
    _classes: set[str] = field(default_factory=set)  # that tables have given so far

    def read(self, tables: list[TableFile]) -> None:
        """Training first, since it shows which column a test table lacks."""
        split = [(one, [columns_in(on, self.finder) for on in one.sheets]) for one in tables]
        every = [column for _, sheets in split for columns in sheets for column in columns]
        self._headings = {column.heading for column in every}
        split.sort(key=lambda one: _turn(one[0].path, one[1]))
        for table, sheets in split:
            self._note(table, [self._sheet(table.path, columns) for columns in sheets or [[]]])

    def _sheet(self, path: str, columns: list[Column]) -> Sheet:
        sheet, reading = Sheet(path, columns), self.source.reading
        self._doubts: list[Doubt] = []
        try:
            self._find_rows(sheet)
            if self._is_meant(sheet):
                self.found += sheet.found
                self._sheets.append(sheet)
                self._classes |= {name_key(one.name) for one, _ in sheet.found if one.name}
        except BadFile as error:
            sheet.why_unused = BadFile(path, error.problem.code, **error.problem.values)
        if not sheet.why_unused and self.corrections.tables.get(path, True):
            asked = [doubt.choices for doubt in reading.doubts[-EXAMPLES:]]
            reading.doubts += [doubt for doubt in self._doubts if doubt.choices not in asked]
        return sheet

    def _find_rows(self, sheet: Sheet) -> None:
        sheet.file = self._file_column(sheet)
        others = [one for one in sheet.columns if one is not sheet.file]
        told = self._told(sheet, self.corrections.label_column)
        if told and (told is sheet.file or told.is_headed(PREDICTION)):
            raise BadFile(sheet.path, "column-never-labels", column=told.heading)
        split = rows.split_column([one for one in others if one is not told])
        others = [one for one in others if one is not split]
        sheet.label = Choice([told], known=True) if told else self._label_column(sheet, others)
        others = [one for one in others if one.heading != sheet.label_heading]

        photos = file_column.photos_named(sheet.path, sheet.file, sheet.columns)
        split = None if self.corrections.collection else split
        labels = list(rows.filled_in(photos, sheet.label, split, others))
        if named := _collection(sheet):
            labels = [one._replace(by_table_name=named) for one in labels]
        sheet.found = list(zip(labels, self.finder.places(labels), strict=True))

    def _told(self, sheet: Sheet, heading: str) -> Column | None:
        """The column that a person chose. It may be in only one of the tables."""
        if heading and heading not in self._headings:
            raise BadFile(sheet.path, "no-such-column", column=heading, columns=sheet.headings)
        return next((one for one in sheet.columns if one.heading == heading), None)

    def _file_column(self, sheet: Sheet) -> Column:
        told = self._told(sheet, self.corrections.file_column)
        found = [told] if told else file_column.likeliest(sheet.path, sheet.columns, self.finder)
        if len(found) > 1:
            question = Problem("which-file-column", {"file": sheet.path})
            self._ask_which(sheet, question, "file_column", found)
        if not found:
            raise _names_no_photos(sheet)
        return found[0]

    def _label_column(self, sheet: Sheet, others: list[Column]) -> Choice:
        choice = label_column.likeliest(others)
        if not choice.known:
            for earlier in self._sheets[:EXAMPLES]:
                if earlier.label.columns and set(sheet.headings) <= set(earlier.headings):
                    return Choice([one for one in others if one.heading == earlier.label_heading])
        if len(choice.columns) > 1 and not choice.one_for_each_class:
            question = Problem("which-label-column", {"file": sheet.path})
            self._ask_which(sheet, question, "label_column", choice.columns)
        return choice

    def _ask_which(self, sheet: Sheet, question: Problem, part: str, among: list[Column]) -> None:
        if chosen := getattr(self.corrections, part):  # in another table
            raise BadFile(sheet.path, "no-such-column", column=chosen, columns=sheet.headings)
        choices = []
        for one in among:
            examples = [cell for cell in dict.fromkeys(one.cells) if cell][:3]
            words = Problem("column-with", {"column": one.heading, "examples": examples})
            choices.append((words, self.corrections.model_copy(update={part: one.heading})))
        self._doubts.append(Doubt(question, [*choices, self._choice(sheet, use=False)]))

    def _is_meant(self, sheet: Sheet) -> bool:
        """Whether the table is there to label these photos."""
        labels = [one for one, _ in sheet.found]
        if not any(places for _, places in sheet.found):
            sheet.file = None
            raise BadFile(sheet.path, "table-names-other-photos", photo=labels[0].file if labels else "")
        if (wanted := self.corrections.tables.get(sheet.path)) is False:
            return False
        if not wanted and names.holds_placeholders(sheet.path):
            self.unanswered += sheet.found
            raise BadFile(sheet.path, "placeholder-answers")
        if not wanted and label_column.has_boxes(sheet.columns):
            if not any(one.name for one in labels) or len({one.file for one in labels}) < len(labels):
                raise BadFile(sheet.path, "table-of-boxes")
            return self._ask_whether(sheet, Problem("one-box-each", {"file": sheet.path}), use=True)
        if not any(_says_something(one) for one in labels):
            if sheet.label.columns:
                raise BadFile(sheet.path, "table-without-labels")
            raise BadFile(sheet.path, "no-label-column")
        return wanted or self._has_likely_labels(sheet)

    def _has_likely_labels(self, sheet: Sheet) -> bool:
        given = [name_key(one.name) for one, _ in sheet.found if one.name]
        if not given or not sheet.label_heading:
            return True
        path, column = sheet.path, sheet.label.columns[0]
        if cell := rows.may_be_several(column):
            question = Problem("one-label-or-several", {"file": path, "cell": cell})
            return self._ask_whether(sheet, question, use=True)
        is_test = _collection(sheet) is Collection.FINAL_TEST
        if is_test and len(given) > 1 and len({*given}) == 1 and len(self._classes) > 1:
            question = Problem("all-one-answer", {"file": path, "cell": given[0]})
            is_a_class = given[0] in self._classes and len(given) < EXAMPLES
            return is_a_class or self._ask_whether(sheet, question, use=False)
        if not sheet.label.known and not self._doubts:
            labelled = {place for one, at in self.found if one.name for place in at[:1]}
            places = [at[0] for _, at in sheet.found if at]
            classes = {name_key(name) for name in map(self.class_of, places) if name}
            if (len(classes) > 1 and classes.isdisjoint(given)) or labelled.issuperset(places):
                question = Problem("classes-already", {"file": path, "column": column.heading})
                return self._ask_whether(sheet, question, use=False)
        return True

    def _ask_whether(self, sheet: Sheet, question: Problem, *, use: bool) -> bool:
        choices = [self._choice(sheet, use=use), self._choice(sheet, use=not use)]
        self._doubts.append(Doubt(question, choices))
        return use

    def _choice(self, sheet: Sheet, *, use: bool) -> tuple[Problem, Corrections]:
        tables = self.corrections.tables | {sheet.path: use}
        chosen = self.corrections.model_copy(update={"tables": tables})
        if use:
            return Problem("use-table", {"file": sheet.path}), chosen
        return Problem("ignore-table", {"file": sheet.path}), chosen

    def _note(self, table: TableFile, sheets: list[Sheet]) -> None:
        reading = self.source.reading
        used = [one for one in sheets if any(one is other for other in self._sheets[-len(sheets) :])]
        sheet = (used or [one for one in sheets if one.file] or sheets)[0]
        ignored = self.corrections.tables.get(table.path) is False
        why = None if ignored else sheet.why_unused
        if why:
            self.source.skipped.append(why)
        if not sheet.file and not ignored:
            reading.stray_tables.append(table)
        if not sheet.file and not ignored and table.path.lower().endswith(".txt"):
            return  # most are no tables
        reading.tables.append(
            Table(
                table.path,
                bool(used),
                sheet.headings,
                sheet.file.heading if sheet.file else "",
                sheet.label_heading,
                _collection(sheet),
                why.problem if why else None,
            )
        )
        if table.encoding and not ignored:
            reading.encoding = reading.encoding or table.encoding
            shown = [*sheet.label.columns, *sheet.columns]
            cells = (cell for one in shown for cell in (*one.cells, one.heading))
            foreign = dict.fromkeys([*reading.encoded, *(c for c in cells if not c.isascii())])
            reading.encoded = list(foreign)[:EXAMPLES]


def _turn(path: str, sheets: list[list[Column]]) -> tuple[bool, bool, bool]:
    has_labels = any(one.is_headed(LABEL) for columns in sheets for one in columns)
    is_held_out = names.collection_of(path) not in (None, Collection.TRAINING)
    return names.holds_placeholders(path), is_held_out, not has_labels


def _collection(sheet: Sheet) -> Collection | None:
    """A predictions.csv may be named after where its photos were, not where they belong."""
    if names.holds_placeholders(sheet.path):
        return Collection.FINAL_TEST
    is_a_result = any(one.is_headed("actual") for one in sheet.label.columns)
    return None if is_a_result else names.collection_of(sheet.path)


def _says_something(row: Label) -> bool:
    said = row.name, row.collection, row.by_table_name, row.group, row.fault
    return row.only_if_unlabelled or any(said)


def _names_no_photos(sheet: Sheet) -> BadFile:
    by_name = [one for one in sheet.columns if one.holds_file_names]
    by_heading = [one for one in sheet.columns if one.is_headed(f"{FILE}|{ID}")]
    for column in by_name + by_heading:
        if photo := next(filter(None, column.cells), ""):
            return BadFile(sheet.path, "table-names-other-photos", photo=photo)
    if by_heading:
        return BadFile(sheet.path, "table-without-labels")
    return BadFile(sheet.path, "not-a-label-table")
