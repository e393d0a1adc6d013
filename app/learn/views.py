"""A view turns a photo into a row of numbers: all that the model ever sees of it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from PIL import Image

from app.learn.arrays import Rows

DEFAULT_SIDE = 32
MAX_SIDE = 128


class Shape(NamedTuple):
    width: int
    height: int
    grey: bool

    @classmethod
    def of(cls, image: Image.Image) -> Self:
        return cls(image.width, image.height, image.mode == "L")

    @property
    def small(self) -> bool:
        return max(self.width, self.height) <= DEFAULT_SIDE


@dataclass(frozen=True)
class Pixels:
    """The whole photo, squeezed to a few pixels. Nothing is cropped away."""

    width: int = DEFAULT_SIDE
    height: int = DEFAULT_SIDE
    grey: bool = False

    @classmethod
    def suited_to(cls, shapes: Iterable[Shape]) -> Self:
        """Small photos that are all alike, such as digits, are seen as they are."""
        shapes = set(shapes)
        sizes = {(shape.width, shape.height) for shape in shapes}
        if len(sizes) == 1 and all(shape.small for shape in shapes):
            return cls(*sizes.pop(), grey=all(shape.grey for shape in shapes))
        return cls()

    @property
    def key(self) -> str:
        """Names the view in model files, and the rows that are stored for it."""
        return f"pixels-{self.width}x{self.height}-{'grey' if self.grey else 'colour'}"

    @property
    def length(self) -> int:
        return self.width * self.height * (1 if self.grey else 3)

    def picture(self, image: Image.Image) -> Image.Image:
        """Each new pixel is the average of the part of the photo that it covers."""
        mode = "L" if self.grey else "RGB"
        if image.mode != mode:
            image = image.convert(mode)
        if image.size != (self.width, self.height):
            image = image.resize((self.width, self.height), Image.Resampling.BOX)
        return image

    def row(self, image: Image.Image) -> bytes:
        """The pixels in reading order, each from 0 to 255: red, green, blue, red, green..."""
        return self.picture(image).tobytes()

    def stack(self, rows: Iterable[bytes]) -> Rows:
        return np.frombuffer(b"".join(rows), np.uint8).reshape(-1, self.length)


def view_from(key: str) -> Pixels:
    match = re.fullmatch(r"pixels-([1-9]\d*)x([1-9]\d*)-(grey|colour)", key)
    if not match or max(int(match[1]), int(match[2])) > MAX_SIDE:
        raise ValueError(f"unknown view {key!r}")
    return Pixels(int(match[1]), int(match[2]), match[3] == "grey")
