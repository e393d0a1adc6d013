"""Draws a mug or a glass on a table."""

import colorsys
from dataclasses import dataclass
from random import Random

from PIL import Image, ImageDraw

from teacup.intake.working_copy import WorkingCopy

SIDE = 480  # drawn at twice the final size, for smooth edges
SHAKE = 14  # pixels: how far a hand moves the camera during a burst

Colour = tuple[int, int, int]


@dataclass(frozen=True)
class Vessel:
    is_mug: bool
    width: float  # these three as shares of the picture's side
    foot: float
    height: float
    colour: Colour  # of a mug, or of the drink in a glass
    level: float  # where a mug's stripe is, or how full a glass is


@dataclass(frozen=True)
class Scene:
    seed: int
    frame: int = 0  # the frames of a burst differ only by a shake
    room: float | None = None  # a hue for the wall and the table
    careless: bool = False  # the object is smaller and anywhere, which pixels find hard


def _colour(
    chance: Random, light: tuple[float, float], vivid: tuple[float, float], hue: float | None = None
) -> Colour:
    hue = chance.random() if hue is None else hue + chance.uniform(-0.02, 0.02)
    shares = colorsys.hls_to_rgb(hue, chance.uniform(*light), chance.uniform(*vivid))
    red, green, blue = (round(255 * share) for share in shares)
    return red, green, blue


def vessel_numbered(number: int, *, is_mug: bool) -> Vessel:
    chance = Random(number)
    width = chance.uniform(0.30, 0.42) if is_mug else chance.uniform(0.26, 0.36)
    return Vessel(
        is_mug,
        width,
        foot=width * (chance.uniform(0.85, 1) if is_mug else chance.uniform(0.65, 0.95)),
        height=chance.uniform(0.34, 0.50) if is_mug else chance.uniform(0.38, 0.58),
        colour=_colour(chance, (0.35, 0.95) if is_mug else (0.15, 0.6), (0.3, 0.8)),
        level=chance.uniform(0.15, 0.75),
    )


def photo(vessel: Vessel, scene: Scene) -> WorkingCopy:
    chance, room, frame = Random(scene.seed), scene.room, scene.frame
    vivid = ((0.1, 0.4), (0.1, 0.3)) if room is None else ((0.45, 0.6), (0.35, 0.5))
    image = Image.new("RGB", (SIDE, SIDE), _colour(chance, (0.68, 0.88), vivid[0], room))
    pen = ImageDraw.Draw(image, "RGBA")
    if (pattern := chance.randrange(3)) > 0:  # a plain, striped or tiled wall
        for line in range(chance.randrange(40), SIDE, chance.randrange(40, 90)):
            pen.line((line, 0, line, SIDE), (255, 255, 255, 80), 6)
            if pattern == 2:
                pen.line((0, line, SIDE, line), (255, 255, 255, 80), 6)
    table = SIDE * chance.uniform(0.55, 0.70)
    pen.rectangle((0, table, SIDE, SIDE), _colour(chance, (0.42, 0.62), vivid[1], room))
    sizes, sides = ((0.5, 0.8), (0.2, 0.8)) if scene.careless else ((0.9, 1.1), (0.36, 0.64))
    scale, middle = SIDE * chance.uniform(*sizes), SIDE * chance.uniform(*sides)
    _draw(pen, vessel, scale, middle, chance)
    if frame:
        left, top = (frame * 5) % SHAKE, (frame * 3) % SHAKE
        image = image.crop((left, top, SIDE - SHAKE + left, SIDE - SHAKE + top))
    return WorkingCopy.of(image.reduce(2))


def _draw(
    pen: ImageDraw.ImageDraw, vessel: Vessel, scale: float, middle: float, chance: Random
) -> None:
    bottom = SIDE * chance.uniform(0.78, 0.88)
    height = vessel.height * scale

    def ring(level: float) -> tuple[float, float, float, float]:
        """The box of the vessel's round outline, from its foot at 0 to its rim at 1."""
        radius = scale * (vessel.foot + (vessel.width - vessel.foot) * level) / 2
        y = bottom - height * level
        return middle - radius, y - radius / 5, middle + radius, y + radius / 5

    def wall(low: float, high: float, fill: tuple[int, ...]) -> None:
        (left, _, right, _), (top_left, _, top_right, _) = ring(low), ring(high)
        y, top = bottom - height * low, bottom - height * high
        pen.polygon([(left, y), (right, y), (top_right, top), (top_left, top)], fill)
        pen.chord(ring(low), 0, 180, fill)

    left, top, right, low = ring(0)
    pen.ellipse((left - 14, top, right + 34, low + 10), (0, 0, 0, 45))
    if vessel.is_mug:
        edge, reach = ring(0.5)[chance.choice((0, 2))], scale * 0.12
        handle = edge - reach, bottom - height * 0.82, edge + reach, bottom - height * 0.2
        pen.ellipse(handle, outline=vessel.colour, width=round(scale * 0.04))
        wall(0, 1, vessel.colour)
        pen.arc(ring(vessel.level), 0, 180, (255, 255, 255, 200), 9)
        pen.ellipse(ring(1), (70, 45, 30), vessel.colour, 7)
    else:
        wall(0.04, vessel.level, (*vessel.colour, 170))
        pen.ellipse(ring(vessel.level), (*vessel.colour, 200))
        wall(0, 1, (255, 255, 255, 95))
        for side in (0, 2):
            pen.line((ring(0)[side], bottom, ring(1)[side], bottom - height), (70, 90, 105, 150), 3)
        pen.arc(ring(0), 0, 180, (70, 90, 105, 150), 3)
        pen.ellipse(ring(1), (255, 255, 255, 60), (70, 90, 105, 150), 3)
