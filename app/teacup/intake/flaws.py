"""Flaws that leave every pixel of a photo whole: a malformed EXIF block, and no end marker."""

import io
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from PIL import ExifTags, Image, JpegImagePlugin

JPEG_START, JPEG_END = b"\xff\xd8\xff", b"\xff\xd9"
EXIF_START = b"Exif\0\0"
READ_AHEAD = 8  # bytes that the JPEG decoder may ask for beyond those that it uses
_SCAN = re.compile(rb"(?s)\xff\xda\0.(?:\x01(.{5})|\x02(.{7})|\x03(.{9})|\x04(.{11}))")


def orientation(image: Image.Image) -> int:
    with suppress(Exception):  # Pillow raises whatever its parser does
        return int(image.getexif()[ExifTags.Base.Orientation])
    # Pillow gives up at the first bad entry, and the orientation may come after that.
    block = (image.info.get("exif") or b"").removeprefix(EXIF_START)
    order: Literal["little", "big"] = "little" if block.startswith(b"II") else "big"

    def number(at: int, length: int = 2) -> int:
        return int.from_bytes(block[at : at + length], order)

    first = number(4, 4) + 2
    entries = range(first, min(first + 12 * number(first - 2), len(block)), 12)
    return next((number(at + 8) for at in entries if number(at) == ExifTags.Base.Orientation), 1)


def mended(data: bytes, check_size: Callable[[Image.Image], None]) -> Image.Image:
    """A photo that Pillow refused, opened again. Raises if any of its picture is missing."""
    if data.startswith(JPEG_START):
        return _mended_jpeg(data, check_size)
    # AVIF parses the block on opening too, and keeps the orientation elsewhere.
    image = Image.open(io.BytesIO(data.replace(b"Exif", b"skip", 1)), formats=["AVIF"])
    check_size(image)
    return image


def _mended_jpeg(data: bytes, check_size: Callable[[Image.Image], None]) -> Image.Image:
    data = data.removesuffix(b"\xff")  # half an end marker
    hidden = data.replace(EXIF_START, bytes(len(EXIF_START)), 1)  # opening parses it
    image = _opened(hidden)
    check_size(image)
    if "progressive" in image.info and not _has_every_scan(image, data):
        raise EOFError
    # With an end marker, the decoder makes up whatever is missing. Only a progressive JPEG needs
    # one. A picture is whole if it is the same whatever bytes follow it.
    end = JPEG_END if "progressive" in image.info else b""
    one, other = (hidden + filler * READ_AHEAD + end for filler in (b"\0", b"\xb6"))
    if _opened(one).histogram() != _opened(other).histogram():
        raise EOFError
    image = _opened(one)
    image.info["exif"] = data.partition(EXIF_START)[2][: 2**16]
    return image


def _opened(data: bytes) -> JpegImagePlugin.JpegImageFile:
    return JpegImagePlugin.JpegImageFile(io.BytesIO(data))


def _has_every_scan(image: JpegImagePlugin.JpegImageFile, data: bytes) -> bool:
    """A progressive JPEG sends each colour's 64 coefficients a few bits at a time."""
    waiting = {colour: set(range(64)) for colour, *_ in image.layer}
    for scan in _SCAN.finditer(data):
        *colours, first, last, bits = b"".join(scan.groups(b""))
        if bits & 0x0F == 0 and (first, last) != (0, 63):  # the last bit, and not of a thumbnail
            for colour in waiting.keys() & colours[::2]:
                waiting[colour] -= set(range(first, last + 1))
    return not any(waiting.values())
