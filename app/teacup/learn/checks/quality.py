"""Photos in which there is little to see."""

from collections.abc import Iterator

import numpy as np

from teacup.learn.arrays import Mask
from teacup.learn.checks.finding import Finding
from teacup.learn.checks.photos import Photos

DARK = 64  # of 255: even the lightest part is below a quarter of white
SOFT = 4.0  # an edge's width, in pixels of 256: it is 1 to 3 in a photo that is in focus
SOFTER = 2.0  # times the width in the project's sharper photos: if all are soft, that is the style
SHARPER = 0.25  # the share of the photos that counts as the sharper ones


def very_dark(photos: Photos) -> Iterator[Finding]:
    """Judged by the lightest part, so that a white digit on black is not dark."""
    if found := np.flatnonzero(_dark(photos)).tolist():
        yield Finding("very-dark", found, delete=found)


def blurred(photos: Photos) -> Iterator[Finding]:
    """Judged by the sharpest edge, so that a sharp object on a soft background is not blurred."""
    widths = np.where(_dark(photos), 0, photos.rows["edge_width"]).astype(np.float32)
    if not widths.any():
        return
    usual = float(np.quantile(widths[widths > 0], SHARPER))
    if found := np.flatnonzero(widths >= max(SOFT, SOFTER * usual)).tolist():
        yield Finding("blurred", found, delete=found)


def _dark(photos: Photos) -> Mask:
    dark: Mask = photos.rows["highlight"] < DARK
    return dark
