"""Pictures with a known fault, or known to have none, for the checks' tests and benchmark."""

import gzip
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter

from teacup.formats.sources.detection import source_at
from teacup.intake.working_copy import WorkingCopy, encoded, reopened
from teacup.learn.checks import Measures, Photos, check_photos
from teacup.terms import Collection

TRAINING, DEVELOPMENT, FINAL_TEST, UNLABELLED = Collection


class Shot(NamedTuple):
    """One measured photo. A list of them is a project."""

    image: Image.Image
    row: bytes
    digest: str
    collection: Collection
    label: int
    group: str


def shot(image, label=0, collection=TRAINING, group=""):
    digest = WorkingCopy(image, None).digest
    return Shot(image, Measures().row(image), digest, collection, label, group)


def shots_in(source):
    """Every photo of a folder or a sample, as the lab would keep it."""
    return [
        shot(
            entry.load().image,
            source.classes.index(entry.label) if entry.label else -1,
            entry.collection,
            entry.group,
        )
        for entry in source.entries
    ]


def task(folder):
    with source_at(folder, folder.name) as source:
        return shots_in(source)


def idx_shots(folder, name, collection):
    images = gzip.decompress((folder / f"{name}-images-idx3-ubyte.gz").read_bytes())
    labels = gzip.decompress((folder / f"{name}-labels-idx1-ubyte.gz").read_bytes())[8:]
    pixels = np.frombuffer(images, np.uint8, offset=16).reshape(-1, 28, 28)
    return [
        shot(Image.fromarray(one), label, collection)
        for one, label in zip(pixels, labels, strict=True)
    ]


def edited(one, edit, **changes):
    return shot(edit(one.image), one.label, one.collection, one.group)._replace(**changes)


def photos_of(shots, classes=None):
    labels = np.array([one.label for one in shots], int)
    return Photos(
        Measures().stack(one.row for one in shots),
        [one.collection for one in shots],
        labels,
        [one.group for one in shots],
        [one.digest for one in shots],
        labels.max(initial=-1) + 1 if classes is None else classes,
    )


def found(shots, check, classes=None):
    """The findings of one check."""
    return [one for one in check_photos(photos_of(shots, classes)) if one.check == check]


def flagged(shots, check):
    return {photo for finding in found(shots, check) for photo in finding.photos}


def resized(image, factor):
    return image.resize([max(1, round(side * factor)) for side in image.size])


def recompressed(image, quality):
    return reopened(encoded(image, "JPEG", quality))


def lit(image, factor):
    return ImageEnhance.Brightness(image).enhance(factor)


def blurred(image, radius):
    return image.filter(ImageFilter.GaussianBlur(radius))


COPIES = {
    "exact": lambda image: image,
    "half size": lambda image: resized(image, 0.5),
    "JPEG quality 30": lambda image: recompressed(image, 30),
    "20% brighter": lambda image: lit(image, 1.2),
    "40 levels brighter": lambda image: image.point(lambda level: min(level + 40, 255)),
    "smaller, brighter and JPEG": lambda image: recompressed(lit(resized(image, 0.4), 1.3), 40),
    "mirrored": lambda image: image.transpose(Image.Transpose.FLIP_LEFT_RIGHT),
    "turned, smaller": lambda image: resized(image, 0.7).transpose(Image.Transpose.ROTATE_90),
}


def frame(image, seed, shake=0.005):
    """As a webcam sees a still scene: a little shake, flicker and sensor noise."""
    chance = np.random.default_rng(seed)
    left, top = chance.uniform(0, 2 * shake, 2) * image.size
    right, bottom = (left, top) + (1 - 2 * shake) * np.array(image.size)
    pixels = np.asarray(image.resize(image.size, box=(left, top, right, bottom)))
    noisy = pixels * chance.uniform(0.97, 1.03) + chance.integers(-6, 7, pixels.shape)
    return Image.fromarray(noisy.clip(0, 255).astype(np.uint8))


def before(background, thing, share=0.6, seed=0):
    """`thing` held up somewhere near the middle of `background`, taking `share` of its width."""
    image = background.copy()
    size = [round(side * share) for side in image.size]
    spare = np.subtract(image.size, size)
    corner = (spare * np.random.default_rng(seed).uniform(0.35, 0.65, 2)).astype(int)
    image.paste(thing.resize(size), tuple(corner))
    return image


def clutter(seed, size=(160, 120)):
    """Sharp patches of any colour: like no other picture, and like no class."""
    chance = np.random.default_rng(seed)
    patches = chance.integers(20, 236, (7, 9, 3), np.uint8)
    return Image.fromarray(patches).resize(size, Image.Resampling.NEAREST)


def doodle(shape, seed, side=200, unsteady=1):
    """A "ring", "cross" or "stroke" in black on white, by an unsteady hand."""
    chance = np.random.default_rng(seed)
    turn = np.linspace(0, 2 * np.pi, 13)
    lines = {
        "ring": [np.c_[np.cos(turn), np.sin(turn)]],
        "cross": [np.linspace((-1, -1), (1, 1), 4), np.linspace((-1, 1), (1, -1), 4)],
        "stroke": [np.linspace((0, -1), (0, 1), 4)],
    }[shape]
    middle, reach = [[0.5], [0.315]] + unsteady * chance.uniform(-0.06, 0.06, (2, 2))
    image = Image.new("RGB", (side, side), "white")
    for line in lines:
        points = side * (middle + reach * line + chance.normal(0, 0.015 * unsteady, line.shape))
        ImageDraw.Draw(image).line(points.ravel().tolist(), "black", side // 30, "curve")
    return image
