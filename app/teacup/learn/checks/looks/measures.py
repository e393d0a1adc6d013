"""What the checks know of a picture: a thumbnail and three numbers, measured once and stored."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from PIL import Image

from teacup.learn.arrays import Rows

SIDE = 16  # of the thumbnail: enough to tell photos apart, too coarse to show JPEG's damage
DETAIL = 256  # light and focus are measured at this size at most, which averages noise away
SPECKS = 0.002  # the share of pixels that may be a lamp or a glint in a picture that is dark
REACH = 8  # pixels: the widest edge that can be measured
MIN_SIDE = 6 * REACH  # in a smaller picture, a soft edge says nothing about focus
MIN_STEP = 24  # of 255: a picture with no greater change in it has no edge to measure

ROW = np.dtype(
    [
        ("thumbnail", np.uint8, (SIDE, SIDE, 3)),
        ("side", "<u2"),  # the picture's longer side, in pixels
        ("highlight", np.uint8),  # how light its lightest part is, from 0 to 255
        ("edge_width", "<f2"),  # of its sharpest edges, from 1 to REACH; 0 where it has none
    ]
)


@dataclass(frozen=True)
class Measures:
    """Stored like a view, but no model is trained on it."""

    @property
    def key(self) -> str:
        """Raise the number whenever `row` changes, so that stored rows are measured again."""
        return "measures-1"

    def row(self, image: Image.Image) -> bytes:
        side = max(image.size)
        if side > DETAIL:
            image = image.reduce(math.ceil(side / DETAIL))
        grey = image if image.mode == "L" else image.convert("L")
        # Bilinear shrinking is smooth, so a photo gives the same thumbnail at any size.
        small = image.resize((SIDE, SIDE), Image.Resampling.BILINEAR, reducing_gap=4)
        thumbnail = np.frombuffer(small.convert("RGB").tobytes(), np.uint8).reshape(SIDE, SIDE, 3)
        # Pure blue is dark in grey, and a thin white line is dark in a thumbnail: ask both.
        highlight = max(_highlight(grey), int(thumbnail.max()))
        return np.array((thumbnail, side, highlight, _edge_width(grey)), ROW).tobytes()

    def stack(self, rows: Iterable[bytes]) -> Rows:
        """One record for each photo, with the fields of `ROW`."""
        return np.frombuffer(b"".join(rows), ROW)


def _highlight(grey: Image.Image) -> int:
    """The lightest level that more than a few specks reach."""
    specks = SPECKS * grey.width * grey.height
    lightest_first = accumulate(reversed(grey.histogram()))
    return next(255 - down for down, pixels in enumerate(lightest_first) if pixels > specks)


def _edge_width(grey: Image.Image) -> float:
    """A sharp edge makes its whole change in one pixel. A blurred one spreads it over several."""
    if min(grey.size) < MIN_SIDE:
        return 0
    pixels = np.asarray(grey).astype(np.int16)
    whole, steepest = _greatest_change(pixels, REACH), _greatest_change(pixels, 1)
    return whole / steepest if whole >= MIN_STEP else 0


def _greatest_change(pixels: Rows, apart: int) -> int:
    down, across = pixels[apart:] - pixels[:-apart], pixels[:, apart:] - pixels[:, :-apart]
    return int(max(np.abs(down).max(), np.abs(across).max()))
