"""Recognises a detection set, whose labels are boxes around things and not one class a photo."""

import re
from collections.abc import Callable

from teacup.errors import BadFile
from teacup.intake.decoding import SUFFIXES
from teacup.intake.files import MEGABYTE, File

SAMPLED = 20  # files of each kind
START_BYTES = 100_000
COCO_BYTES = 50 * MEGABYTE  # its boxes come after its list of photos

_YOLO_ROW = re.compile(rb"\s*\d+( +[01]?\.\d+(e-\d+)?| +[01]){4,}\s*?(\n|$)")
_NO_CLASS = re.compile(
    r"(jpeg)?images?|imgs?|data|obj|masks?|segmentation\w*|"
    r"(\w+[_-])?(train(ing)?|val(id(ation)?)?|test(ing)?)([_-]\w+|\d*)|"
)


def format_of(files: list[File]) -> str | None:
    """None also for photos in class folders, which can be used whatever boxes come with them."""
    photos = [file for file in files if file.suffix in SUFFIXES]
    folders = {f"/{file.path}".split("/")[-2].lower() for file in photos}
    if sum(not _NO_CLASS.fullmatch(folder) for folder in folders) > 1:
        return None
    stems = {file.stem for file in photos}
    for kind, suffix, holds_boxes in (("YOLO", ".txt", _is_yolo), ("Pascal VOC", ".xml", _is_voc)):
        notes = [f for f in files if f.suffix == suffix and (f.stem in stems or not stems)]
        if 2 * len(notes) >= len(stems) and _any(holds_boxes, notes):
            return kind
    return "COCO" if _any(_is_coco, [file for file in files if file.suffix == ".json"]) else None


def _any(holds_boxes: Callable[[File], bool], files: list[File]) -> bool:
    try:
        return any(map(holds_boxes, [file for file in files if file.size][:SAMPLED]))
    except BadFile:  # it is named when the folders are read
        return False


def _is_yolo(file: File) -> bool:
    start = file.start(START_BYTES)
    return b"." in start and bool(_YOLO_ROW.match(start))


def _is_voc(file: File) -> bool:
    return b"<bndbox>" in file.start(START_BYTES)


def _is_coco(file: File) -> bool:
    if not re.search(rb'"(images|annotations)"\s*:\s*\[', file.start(START_BYTES)):
        return False
    return b'"bbox"' in file.start(COCO_BYTES)
