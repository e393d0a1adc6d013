"""A view turns a photo into a row of numbers: all that the model ever sees of it.

`Pixels` lists the photo's own colours. A `Pretrained` view lists what a network, trained by others
on millions of photos, notices in it. This file only describes those; `networks/` computes them.
"""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

import numpy as np
from PIL import Image

from teacup.learn.arrays import Floats, Rows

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


class Likeness(NamedTuple):
    """What a view knows of squared distances between photos, before it sees any Training."""

    length: int  # how many of a row's first numbers to compare
    near: float  # this close to Training, a photo shows the same kind of thing
    far: float  # this far away, it seldom does
    room: float = 1.8  # how much further new photos stray than left-out Training photos do


@dataclass(frozen=True)
class Pixels:
    """The whole photo, squeezed to a few pixels. Nothing is cropped away."""

    width: int = DEFAULT_SIDE
    height: int = DEFAULT_SIDE
    grey: bool = False

    name: ClassVar[str] = "pixels"
    filter: ClassVar[Image.Resampling] = Image.Resampling.BOX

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

    @property
    def mode(self) -> str:
        return "L" if self.grey else "RGB"

    @property
    def likeness(self) -> Likeness:
        return Likeness(self.length, near=self.length, far=math.inf, room=1.25)

    def picture(self, image: Image.Image) -> Image.Image:
        """Each new pixel is the average of the part of the photo that it covers."""
        if image.mode != self.mode:
            image = image.convert(self.mode)
        if image.size != (self.width, self.height):
            image = image.resize((self.width, self.height), self.filter)
        return image

    def row(self, image: Image.Image) -> bytes:
        """The pixels in reading order, each from 0 to 255: red, green, blue, red, green..."""
        return self.picture(image).tobytes()

    def stack(self, rows: Iterable[bytes]) -> Rows:
        return np.frombuffer(b"".join(rows), np.uint8).reshape(-1, self.length)


@dataclass(frozen=True)
class Weights:
    """One exact file of a publisher's, on huggingface.co."""

    repository: str
    revision: str
    sha256: str
    size: int


class Part(NamedTuple):
    """A stretch of a row. It is scaled to a fixed size, so that no part drowns the others."""

    length: int
    size: float


@dataclass(frozen=True)
class Pretrained:
    """What a network's last layer and a middle layer find in the whole photo, and its colours."""

    name: str
    version: int  # raise it whenever a photo's row would change
    weights: Weights
    side: int
    parts: tuple[Part, Part, Part]  # last layer, middle layer, colours
    likeness: Likeness

    mode: ClassVar[str] = "RGB"
    filter: ClassVar[Image.Resampling] = Image.Resampling.HAMMING

    @property
    def key(self) -> str:
        return f"{self.name}-{self.version}"

    @property
    def width(self) -> int:
        return self.side

    @property
    def height(self) -> int:
        return self.side

    @property
    def length(self) -> int:
        return sum(part.length for part in self.parts)

    def picture(self, image: Image.Image) -> Image.Image:
        """Squeezed to a square, not cropped: an object at the edge of a wide photo still counts."""
        return image.convert(self.mode).resize((self.side, self.side), self.filter)

    def stack(self, rows: Iterable[bytes]) -> Floats:
        return np.frombuffer(b"".join(rows), "<f4").reshape(-1, self.length)


View = Pixels | Pretrained

QUICK = Pretrained(
    name="quick",
    version=1,
    weights=Weights(
        repository="timm/mobilenetv3_large_100.ra_in1k",
        revision="96f46a1c52932f27492dff66c72378eb99b443a7",
        sha256="f425af34cc1cead2b5d6211f789a1f30b94835dc32f9c0fcc5a916e4fd2dde85",
        size=22_058_321,
    ),
    side=192,
    parts=(Part(960, 1.0), Part(672, 1.0), Part(256, 0.8)),
    likeness=Likeness(1888, near=0.95, far=1.23),
)
BEST = Pretrained(
    name="best",
    version=1,
    weights=Weights(
        repository="google/siglip-base-patch16-224",
        revision="7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed",
        sha256="2c63cb7d1f2e95ba501893cbb8faeb4ea9a3af295498d35097126228659c2af8",
        size=812_672_320,
    ),
    side=224,
    parts=(Part(768, 1.0), Part(768, 1.0), Part(256, 0.3)),
    likeness=Likeness(768, near=0.15, far=0.36),
)
PRETRAINED = {view.name: view for view in (QUICK, BEST)}


class Look(NamedTuple):
    """A photo's row, and where in the photo its numbers came from."""

    row: bytes
    cells: Rows  # height × width × numbers: the pixels, or pieces that add up to the row


def view_from(key: str) -> View:
    for view in PRETRAINED.values():
        if view.key == key:
            return view
    match = re.fullmatch(r"pixels-([1-9]\d*)x([1-9]\d*)-(grey|colour)", key)
    if not match or max(int(match[1]), int(match[2])) > MAX_SIDE:
        raise ValueError(f"unknown view {key!r}")
    return Pixels(int(match[1]), int(match[2]), match[3] == "grey")
