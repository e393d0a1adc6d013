"""Digits as a CSV: each row has the pixels of one square grey image, and perhaps its label."""

import gzip
import io
import math
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from teacup.errors import BadFile
from teacup.formats.sources.layouts.folder_names import collection_named
from teacup.formats.sources.source import Entry, Source
from teacup.formats.sources.tools.grey_images import GreyImage, GreyImages
from teacup.formats.tables.sheets import SEPARATORS, heading
from teacup.intake.decoding import SUFFIXES
from teacup.intake.files import MEGABYTE, UNREADABLE, File, grows_enormously
from teacup.intake.parallel import batched
from teacup.intake.working_copy import SIDE
from teacup.limits import MAX_CLASSES, MAX_PHOTOS
from teacup.terms import Collection

MIN_SIDE = 8
MAX_TABLES = 20
MAX_ILLUSTRATIONS = 5  # with more photos than this, it is a set of photos
MAX_ROW_CHARACTERS = 8 * MEGABYTE
PIXELS_AT_ONCE = 250_000

_NAME = re.compile(r"(?i)\.[ct]sv(\.gz)?$")
_NUMBER = re.compile(r"-?([0-9]++\.?[0-9]*+|\.[0-9]+)([eE][-+]?[0-9]{1,2})?")
_ROW_NUMBER = re.compile(r"(image|row)?id|index|unnamed0|")
_LABEL = re.compile(r"labels?|class|digit|target|category|y")


@dataclass(frozen=True)
class _Table:
    file: File
    separator: str
    header: list[str]  # empty if it has none
    width: int

    def rows(self) -> Iterator[str]:
        for count, row in enumerate(islice(_lines(self.file), bool(self.header), None), 1):
            if count > MAX_PHOTOS:
                raise BadFile(self.file.path, "too-many-rows", most=MAX_PHOTOS)
            if row.count(self.separator) + 1 != self.width:
                raise BadFile(self.file.path, "pixel-row-length", row=self.row_number(count))
            yield row

    def row_number(self, count: int) -> int:
        return count + bool(self.header)

    def cell(self, row: str, column: int) -> str:
        """Without splitting the whole row."""
        if column < self.width // 2:
            return _bare(row.split(self.separator, column + 1)[column])
        return _bare(row.rsplit(self.separator, self.width - column)[1])


def read(name: str, files: list[File]) -> Source | None:
    photos = [file.path.rpartition("/")[0] for file in files if file.suffix in SUFFIXES]
    if len(photos) > MAX_ILLUSTRATIONS or len(set(photos)) > 1:
        return None
    candidates = [file for file in files if _NAME.search(file.name)][:MAX_TABLES]
    tables = _by_collection(name, [*filter(None, map(_table_in, candidates))])
    if not tables:
        return None
    source = Source(name)
    source.reading.plain = False
    for collection in (None, *Collection):
        if collection in tables:
            _add(source, tables[collection], collection)
    source.classes.sort(key=lambda one: (0, int(one), "") if one.isdecimal() else (1, 0, one))
    used = {_stem(table.file) for table in tables.values()}
    source.skipped += [BadFile(f.path, "pixel-stray-file") for f in files if _stem(f) not in used]
    return source


def _stem(file: File) -> str:
    return _NAME.sub("", file.name)


def _by_collection(name: str, tables: list[_Table]) -> dict[Collection | None, _Table]:
    named = [(_collection_of(table.file), table) for table in tables]
    has_training = any(collection is Collection.TRAINING for collection, _ in named)
    found: dict[Collection | None, _Table] = {}
    for collection, table in named:
        if collection or not has_training:
            first = found.setdefault(collection, table).file
            if _stem(first) != _stem(table.file):  # downloads often hold one table twice
                raise BadFile(name, "two-sets", one=first.path, other=table.file.path)
    return found


def _collection_of(file: File) -> Collection | None:
    words = re.findall("[A-Z]?[a-z]+|[A-Z]+", _stem(file)) + file.path.split("/")[-2:-1]
    return next(filter(None, map(collection_named, words)), None)


def _bare(cell: str) -> str:
    return cell.strip(' "')


def _lines(file: File) -> Iterator[str]:
    packed, length = file.start(2) == b"\x1f\x8b", 0
    try:
        with file.open() as raw:
            stream = gzip.GzipFile(fileobj=raw, mode="rb") if packed else raw
            text = io.TextIOWrapper(stream, "utf-8-sig", errors="replace")
            while line := text.readline(MAX_ROW_CHARACTERS):
                length += len(line) + 100  # so that empty lines cannot go on for ever
                if grows_enormously(file.size, length):
                    raise BadFile(file.path, "images-grow")
                if line.strip(f"{SEPARATORS} \n"):
                    yield line.rstrip("\n")
    except (gzip.BadGzipFile, *UNREADABLE) as error:
        raise BadFile(file.path, "images-cut-off") from error


def _table_in(file: File) -> _Table | None:
    """None unless its rows are long, and hold little but numbers."""
    if not (lines := list(islice(_lines(file), 2))):
        return None
    separator = max(SEPARATORS, key=lines[0].count)
    first, second = ([*map(_bare, lines[n].split(separator))] for n in (0, -1))
    middle = len(first) // 2
    if len(first) < MIN_SIDE**2 or sum(bool(_NUMBER.fullmatch(cell)) for cell in second) < middle:
        return None
    if not re.search(r"\d", first[middle]) or any(map(_names_a_photo, second)):
        return None  # a label table, with a column for each class
    # pandas heads its columns 0, 1, 2 and so on.
    counts_up = any(
        first[2:-2] == [str(n) for n in range(start, start + len(first) - 4)] for start in range(4)
    )
    is_named = not _NUMBER.fullmatch(first[middle]) or any(
        _LABEL.fullmatch(heading(first[end])) for end in (0, -1)
    )
    return _Table(file, separator, first if counts_up or is_named else [], len(first))


def _names_a_photo(cell: str) -> bool:
    return f".{cell.rpartition('.')[2].lower()}" in SUFFIXES


def _columns(table: _Table) -> tuple[list[int], int | None]:
    """Those of the pixels, and that of the label."""
    headings = [heading(cell) for cell in table.header] or ["0"] * table.width
    used = [n for n, one in enumerate(headings) if not _ROW_NUMBER.fullmatch(one)]
    pixels = [n for n in used if re.search(r"\d", headings[n])]
    words = [n for n in used if not re.search(r"\d", headings[n])]
    labels = words if len(words) == 1 else [n for n in words if _LABEL.fullmatch(headings[n])]
    if not words and _is_square(len(pixels) - 1):
        labels = [_label_end(table, pixels)]
        pixels.remove(labels[0])
    if not _is_square(len(pixels)):
        raise BadFile(table.file.path, "pixels-not-square", least=MIN_SIDE, side=SIDE)
    if words and len(labels) != 1:
        raise BadFile(table.file.path, "pixel-label-unclear")
    return pixels, labels[0] if labels else None


def _is_square(count: int) -> bool:
    return MIN_SIDE**2 <= count <= SIDE**2 and math.isqrt(count) ** 2 == count


def _label_end(table: _Table, columns: list[int]) -> int:
    """First or last? Labels are words or small numbers, and a pixel is like the one beside it."""
    beside = {columns[0]: columns[1], columns[-1]: columns[-2]}
    pairs: dict[int, Counter[tuple[str, str]]] = {end: Counter() for end in beside}
    for row in table.rows():
        for end, inner in beside.items():
            pairs[end][table.cell(row, end), table.cell(row, inner)] += 1
    gaps, likely = {}, []
    for end, counted in pairs.items():
        numbers = {pair: n for pair, n in counted.items() if all(map(_NUMBER.fullmatch, pair))}
        if 2 * sum(numbers.values()) <= counted.total():
            return end
        values = np.array(list(numbers), float)
        gaps[end] = np.abs(values[:, 0] - values[:, 1]) @ list(numbers.values())
        own = values[:, 0]
        if own.min() < own.max() <= MAX_CLASSES and (own % 1 == 0).all():
            likely.append(end)
    likely = likely or list(gaps)
    best, *others = sorted(likely, key=gaps.__getitem__, reverse=True)
    if others and gaps[best] <= 2 * gaps[others[0]]:
        raise BadFile(table.file.path, "pixel-label-unclear")
    return best


def _add(source: Source, table: _Table, collection: Collection | None) -> None:
    pixels, column = _columns(table)
    side, stem = math.isqrt(len(pixels)), _stem(table.file)
    images = GreyImages(side, side, partial(_pixels, table, pixels))
    names: dict[str, str | None] = {"": None, "?": None}
    for place, row in enumerate(table.rows()):
        cell = "" if column is None else table.cell(row, column)
        if cell not in names:
            names[cell] = source.class_named(_label(table, cell))
        where = collection if names[cell] else Collection.UNLABELLED
        image = GreyImage(images, place)
        source.entries.append(Entry(f"{stem}-{place:05d}", image, where, names[cell]))


def _label(table: _Table, cell: str) -> str:
    if "\ufffd" in cell:
        raise BadFile(table.file.path, "pixel-labels-not-unicode")
    with suppress(ValueError):
        if float(cell).is_integer():  # NumPy saves 7 as 7.000000000000000000e+00
            return str(int(float(cell)))
    return cell


def _pixels(table: _Table, columns: list[int]) -> Iterator[bytes]:
    white, done = 0, 0
    for rows in batched(table.rows(), PIXELS_AT_ONCE // len(columns) + 1):
        values = _numbers(table, rows, columns)
        white = white or _white(values)
        if (wrong := ~((values >= 0) & (values <= white)).all(axis=1)).any():
            row = table.row_number(done + int(wrong.argmax()) + 1)
            raise BadFile(table.file.path, "pixel-out-of-range", row=row, most=white)
        done += len(rows)
        yield np.rint(values * np.float32(255 / white)).astype(np.uint8).tobytes()


def _numbers(table: _Table, rows: list[str], columns: list[int]) -> NDArray[np.float32]:
    """A row that holds anything but numbers is given as NaN."""
    parse = partial(np.loadtxt, delimiter=table.separator, comments=None, quotechar='"', ndmin=2)
    for kind in (np.uint8, np.float32):  # whole numbers are far quicker to parse
        with suppress(ValueError):
            return parse(rows, dtype=kind, usecols=columns).astype(np.float32)
    if len(rows) == 1:
        return np.full((1, len(columns)), np.nan, np.float32)
    return np.concatenate([_numbers(table, [row], columns) for row in rows])


def _white(values: NDArray[np.float32]) -> int:
    """Pixels go up to 255, or to 1, or to 16 in scikit-learn's 8 × 8 digits."""
    brightest = np.nan_to_num(values).max()
    if 0 < brightest <= 1:
        return 1
    return 16 if 0 < brightest <= 16 and values.shape[1] == MIN_SIDE**2 else 255
