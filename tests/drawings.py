"""Shapes for networks to look at, drawn the same every time."""

import numpy as np
from PIL import Image, ImageDraw

KINDS = ("ring", "cross")


def drawing(kind, seed, size=(320, 240), at=None):
    """A ring or a cross in a chance colour. `at` is its centre, as shares of width and height."""
    chance = np.random.default_rng([seed, KINDS.index(kind)])
    paper = chance.integers(190, 250, (3, 4, 3), np.uint8)
    image = Image.fromarray(paper).resize(size, Image.Resampling.BILINEAR)
    x, y = np.multiply(at or chance.uniform(0.35, 0.65, 2), size)
    reach = min(size) * chance.uniform(0.2, 0.3)
    pen = {"width": int(reach / 4) + 1}
    ink, draw = tuple(chance.integers(0, 150, 3).tolist()), ImageDraw.Draw(image)
    if kind == "ring":
        draw.ellipse([x - reach, y - reach, x + reach, y + reach], outline=ink, **pen)
    else:
        for up in (reach, -reach):
            draw.line([x - reach, y - up, x + reach, y + up], fill=ink, **pen)
    return image


def confetti(seed, size=(320, 240)):
    """Unlike any drawing."""
    dots = np.random.default_rng(seed).integers(0, 2, (12, 16, 3), np.uint8) * 255
    return Image.fromarray(dots).resize(size, Image.Resampling.NEAREST)


def for_reference():
    return [drawing("ring", 0, at=(0.3, 0.6)), drawing("cross", 0, (200, 300)), confetti(0)]
