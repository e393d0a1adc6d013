import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from teacup.learn.pictures import drawings


def ring(side, box, width):
    image = Image.new("L", (side, side), 255)
    ImageDraw.Draw(image).ellipse(box, outline=0, width=width)
    return image


@pytest.mark.parametrize("box", [(10, 10, 90, 110), (30, 5, 245, 275)])
@pytest.mark.parametrize(
    "style",
    [lambda image: image, ImageOps.invert, lambda image: image.point(lambda v: 16 - v // 16)],
)
def test_a_drawing_takes_on_the_examples_polarity_size_and_scale(style, box):
    example = style(ring(280, (60, 40, 220, 240), 30).reduce(10))
    made, example = (
        np.asarray(one, float) for one in (drawings.like([example], ring(280, box, 10)), example)
    )
    assert (made.shape, made.min(), made.max()) == (example.shape, example.min(), example.max())
    assert np.corrcoef(made.ravel(), example.ravel())[0, 1] > 0.9
