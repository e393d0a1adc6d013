"""IDX files, as MNIST and Fashion-MNIST ship: `train-*` is Training, and `t10k-*` Final test."""

import gzip
import math
import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO

from teacup.errors import BadFile
from teacup.formats.sources.source import Entry, Source
from teacup.formats.sources.tools.grey_images import GreyImage, GreyImages
from teacup.intake.files import MEGABYTE, UNREADABLE, File, grows_enormously
from teacup.intake.working_copy import SIDE
from teacup.limits import MAX_PHOTOS
from teacup.terms import Collection

SETS = {"train": Collection.TRAINING, "t10k": Collection.FINAL_TEST, "test": Collection.FINAL_TEST}
UNSIGNED_BYTE = 8

_NAME = re.compile(r"(?:^|[/_-])(train|t10k|test)[_-](images|labels)[._-]idx\d-ubyte(?:\.gz)?$")


def read(name: str, files: list[File]) -> Source | None:
    found: dict[str, dict[str, File]] = {}
    source = Source(name)
    for file in files:
        if not (match := _NAME.search(file.path.lower())):
            source.skipped.append(BadFile(file.path, "idx-stray-file"))
            continue
        first = found.setdefault(match[1], {}).setdefault(match[2], file)
        if _bare_name(first) != _bare_name(file):  # the same file, packed and unpacked, is fine
            raise BadFile(name, "two-sets", one=first.path, other=file.path)
    if not found:
        return None
    for prefix, collection in SETS.items():
        match found.get(prefix, {}):
            case {"images": images, "labels": labels}:
                _add(source, collection, images, labels)
            case {"images": images}:
                raise BadFile(images.path, "idx-half-missing", half=f"{prefix}-labels")
            case {"labels": labels}:
                source.skipped.append(
                    BadFile(labels.path, "idx-half-missing", half=f"{prefix}-images")
                )
    source.classes.sort(key=int)
    return source


def _bare_name(file: File) -> str:
    return re.sub(r"\W|gz$", "", file.name.lower())


def _add(source: Source, collection: Collection, file: File, label_file: File) -> None:
    with _opened(file, dimensions=3) as (_, shape):
        count, height, width = shape
    if count > MAX_PHOTOS or not all(1 <= side <= SIDE for side in (height, width)):
        raise BadFile(file.path, "idx-too-large", most=MAX_PHOTOS, side=SIDE)
    if grows_enormously(file.size, math.prod(shape)):
        raise BadFile(file.path, "images-grow")
    with _opened(label_file, dimensions=1) as (stream, _):
        labels = stream.read(count + 1)
    if len(labels) != count:
        raise BadFile(label_file.path, "idx-label-count", count=count)
    images = GreyImages(width, height, partial(_pixels, file, shape))
    names = {label: source.class_named(str(label)) for label in set(labels)}
    stem = file.name.partition("-")[0]
    source.entries += (
        Entry(f"{stem}-{place:05d}", GreyImage(images, place), collection, names[label])
        for place, label in enumerate(labels)
    )


@contextmanager
def _opened(file: File, dimensions: int) -> Iterator[tuple[IO[bytes] | gzip.GzipFile, list[int]]]:
    """The stream after its header, and the size of each dimension."""
    packed = file.start(2) == b"\x1f\x8b"
    try:
        with file.open() as raw:
            stream = gzip.GzipFile(fileobj=raw, mode="rb") if packed else raw
            header = struct.unpack(f">HBB{dimensions}I", stream.read(4 + 4 * dimensions))
            if header[:3] != (0, UNSIGNED_BYTE, dimensions):
                if dimensions == 1:
                    raise BadFile(file.path, "not-idx-labels")
                raise BadFile(file.path, "not-idx-images")
            yield stream, list(header[3:])
    except (struct.error, gzip.BadGzipFile, *UNREADABLE) as error:
        raise BadFile(file.path, "images-cut-off") from error


def _pixels(file: File, shape: list[int]) -> Iterator[bytes]:
    left = math.prod(shape)
    with _opened(file, dimensions=3) as (stream, _):
        while left >= 0 and (piece := stream.read(MEGABYTE)):
            left -= len(piece)
            yield piece
    if left:
        raise BadFile(file.path, "idx-image-count", count=shape[0])
