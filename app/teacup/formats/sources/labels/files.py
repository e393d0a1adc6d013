"""The cells of a file that may be a label table: a spreadsheet, JSON lines or info.labels."""

import json
import re
from typing import NamedTuple

from teacup.errors import BadFile
from teacup.formats.tables import sheets
from teacup.formats.tables.sheets import Row
from teacup.intake.files import MEGABYTE, File
from teacup.text import tidy

JSON_SUFFIXES = (".jsonl", ".ndjson", ".labels")
SUFFIXES = (*sheets.SUFFIXES, *JSON_SUFFIXES)


class TableFile(NamedTuple):
    path: str
    sheets: list[list[Row]]
    encoding: str = ""  # empty for Unicode


def read(file: File, encoding: str) -> TableFile:
    if file.suffix in JSON_SUFFIXES:
        return TableFile(file.path, [_json_rows(file)])
    found = sheets.read(file, encoding)
    return TableFile(file.path, [*map(_cut_at_spaces, found.sheets)], found.encoding)


def _cut_at_spaces(rows: list[Row]) -> list[Row]:
    """Lists such as `train.txt` have only a space between a file's name and its label."""
    lines = [len(row) == 1 and re.fullmatch(r"(.+?\.[A-Za-z]{3,4}) (.+)", row[0]) for row in rows]
    return [list(line.groups()) for line in lines if line] if all(lines) else rows


def _json_rows(file: File) -> list[Row]:
    """A row for each record, under a header of their keys."""
    if file.size > sheets.MAX_BYTES:
        raise BadFile(file.path, "file-too-large", megabytes=sheets.MAX_BYTES // MEGABYTE)
    if not file.size:
        raise BadFile(file.path, "empty-file")
    try:
        text = file.read()
        records = _edge_impulse(text) if file.suffix == ".labels" else _json_lines(file.path, text)
        keys = list({key: None for record in records for key in record})[: sheets.MAX_COLUMNS]
        if len(records) > sheets.MAX_ROWS:
            raise BadFile(file.path, "too-many-rows", most=sheets.MAX_ROWS)
        if len(records) * len(keys) > sheets.MAX_CELLS:
            raise BadFile(file.path, "too-many-cells", most=sheets.MAX_CELLS)
        return [[*map(tidy, keys)], *([_cell(one.get(key)) for key in keys] for one in records)]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise BadFile(file.path, "labels-damaged") from error


def _json_lines(name: str, text: bytes) -> list[dict[str, object]]:
    records = []
    for number, line in enumerate(text.splitlines()[: sheets.MAX_LINES], 1):
        try:
            if line.strip():
                records.append(_flat(json.loads(line)))
        except (ValueError, AttributeError) as error:
            raise BadFile(name, "line-not-json", line=number) from error
    return records


def _flat(record: dict[str, object]) -> dict[str, object]:
    """Hugging Face keeps boxes under `objects`, and may keep a path under `image`."""
    flat: dict[str, object] = {}
    for key, value in record.items():
        flat |= value if isinstance(value, dict) else {key: value}
    return flat


def _edge_impulse(text: bytes) -> list[dict[str, object]]:
    whole = json.loads(text)
    if "boundingBoxes" in whole:  # bounding_boxes.labels
        return [{"path": path, "boxes": boxes} for path, boxes in whole["boundingBoxes"].items()]
    records = []
    for one in whole["files"]:
        label = one.get("label")
        if isinstance(label, dict):
            label = label.get("label", [part["label"] for part in label.get("labels", [])])
        record = {"path": one["path"], "split": one.get("category"), "label": label}
        records.append(record | {"boxes": one.get("boundingBoxes")})
    return records


def _cell(value: object) -> str:
    if isinstance(value, list):
        return ";".join(map(_cell, value))
    return "" if value is None else tidy(str(value))
