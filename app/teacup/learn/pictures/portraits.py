"""Rows of numbers, turned back into pictures that a person can read."""

from typing import NamedTuple, Self

import numpy as np
from PIL import Image

from teacup.learn.arrays import Labels, Rows, chunks
from teacup.learn.views import Pixels

FOR, AGAINST = (77, 175, 30), (118, 42, 160)  # green and purple, which the colour-blind tell apart


def picture(view: Pixels, row: Rows) -> Image.Image:
    pixels = np.rint(row).astype(np.uint8)
    return Image.frombytes(view.mode, (view.width, view.height), pixels.tobytes())


class Summary(NamedTuple):
    """One number for each place in the row, over many photos."""

    mean: Rows
    maximum: Rows
    zeros: Rows  # the share of photos that have 0 there

    @classmethod
    def of(cls, rows: Rows) -> Self:
        zeros = sum((chunk == 0).sum(axis=0) for chunk in chunks(rows))
        return cls(rows.mean(axis=0), rows.max(axis=0), np.divide(zeros, len(rows)))


def of_weights(view: Pixels, weights: Rows) -> list[Image.Image]:
    """Grey is no weight. A class likes a pixel to be the colour that it shows there."""
    contrast = weights - weights.mean(axis=0)
    reach = np.quantile(np.abs(contrast), 0.995) or 1
    return [picture(view, 127.5 * (1 + np.clip(row / reach, -1, 1))) for row in contrast]


def heat_over(seen: Image.Image, heat: Rows) -> Image.Image:
    """The picture in pale grey, tinted where it spoke for the answer and where against."""
    strength = np.clip(heat / (np.quantile(np.abs(heat), 0.98) or 1), -1, 1)
    tint = np.dstack([np.where(strength[..., None] > 0, FOR, AGAINST), 215 * np.abs(strength)])
    layer = Image.fromarray(tint.astype(np.uint8)).resize(seen.size, Image.Resampling.BILINEAR)
    pale = seen.convert("L").point(lambda level: 80 + level * 0.68).convert("RGBA")
    return Image.alpha_composite(pale, layer).convert("RGB")


def most_similar(row: Rows, rows: Rows, count: int) -> Labels:
    """The places of the rows whose numbers differ least from this one's."""
    own = row.astype(np.float32)
    distances = np.concatenate([np.square(chunk - own).sum(axis=1) for chunk in chunks(rows)])
    return np.argsort(distances, kind="stable")[:count]
