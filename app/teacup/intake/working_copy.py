"""The one form in which the lab keeps a photo: upright, sRGB, small, and with no metadata."""

import hashlib
import io
import math
from dataclasses import dataclass
from typing import Self

from PIL import Image

from teacup.intake.decoding import decode
from teacup.intake.files import File

SIDE = 512
TINY_SIDE = 128  # up to here every pixel counts, so the copy is a PNG and loses nothing
THUMBNAIL_SIDE = 176


@dataclass(frozen=True, slots=True)
class WorkingCopy:
    image: Image.Image  # exactly what decoding `data` gives
    jpeg: bytes | None

    @classmethod
    def read(cls, file: File) -> Self:
        """A working copy that comes back, from a download say, is never encoded again."""
        data = file.read()
        image, bare = decode(file.path, data, SIDE)
        return cls(image, data) if bare and max(image.size) > TINY_SIDE else cls.of(image)

    @classmethod
    def of(cls, image: Image.Image) -> Self:
        """From upright sRGB pixels that are already small enough."""
        if max(image.size) > TINY_SIDE:
            jpeg = encoded(image, "JPEG", quality=90)
            return cls(reopened(jpeg), jpeg)
        if image.mode == "RGB":
            red, green, blue = image.split()
            if red.tobytes() == green.tobytes() == blue.tobytes():
                image = red
        return cls(image, None)

    @property
    def data(self) -> bytes:
        return self.jpeg or encoded(self.image, "PNG")

    @property
    def digest(self) -> str:
        """The same for the same pixels, whatever file they came in."""
        shape = f"{self.image.mode} {self.image.width} {self.image.height} ".encode()
        return hashlib.sha256(shape + self.image.tobytes()).hexdigest()[:32]

    @property
    def thumbnail(self) -> bytes | None:
        """None where the copy is tiny enough to be its own thumbnail."""
        if self.jpeg is None:
            return None
        small = self.image.reduce(math.ceil(max(self.image.size) / THUMBNAIL_SIDE))
        return encoded(small, "JPEG", quality=80)


def encoded(image: Image.Image, kind: str, quality: int = 0) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, kind, quality=quality)
    return buffer.getvalue()


def reopened(data: bytes) -> Image.Image:
    """The pixels of a working copy that the lab stored itself."""
    image = Image.open(io.BytesIO(data), formats=("JPEG", "PNG"))
    image.load()
    return image


def is_png(data: bytes) -> bool:
    return data.startswith(b"\x89PNG")
