"""One suite over every view, with the real networks."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image

from teacup.formats.networks.weights import reader
from teacup.learn.pictures.heat import heat_map
from teacup.learn.views import BEST, QUICK, Pixels, view_from
from tests.drawings import KINDS, confetti, drawing, for_reference
from tests.learn import publishers
from tests.models import each_pretrained, each_view, ring_or_cross, rows_of, trained


@pytest.mark.parametrize(
    ("view", "tolerance"), [(QUICK, 0.002), (BEST, 0.15)], ids=["quick", "best"]
)
def test_the_graphs_agree_with_the_publishers_code(view, tolerance, models_folder):
    """`best` has more room because it rounds to 8 bits."""
    expected = json.loads(publishers.PATH.read_text())[view.key]
    ends = np.cumsum([part.length for part in view.parts])
    for row, parts in zip(rows_of(for_reference(), view, models_folder), expected, strict=True):
        for ours, theirs in zip(np.split(row, ends)[:2], parts, strict=True):
            gap = np.subtract(publishers.kept(ours), theirs)
            assert np.linalg.norm(gap) / np.linalg.norm(theirs) < tolerance


@each_view
def test_a_key_names_exactly_its_view(view):
    assert view_from(view.key) == view


@pytest.mark.parametrize("key", ["quick", "best-0", "best-999"])
def test_another_version_of_a_view_is_not_taken_for_this_one(key):
    with pytest.raises(ValueError, match=key):
        view_from(key)


@each_view
def test_a_row_is_the_same_alone_and_among_threads(view, models_folder):
    images = [drawing("ring", seed) for seed in range(4)]
    read = reader(view, models_folder)
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(read, images))
    assert together == [read(image) for image in images[::-1]][::-1]
    assert len(set(together)) == 4


@each_view
def test_blank_grey_and_tiny_photos_have_rows(view, models_folder):
    images = [Image.new("L", (1, 1), 0), Image.new("RGB", (512, 3), "white")]
    rows = rows_of(images, view, models_folder)
    assert rows.shape == (2, view.length)
    assert np.isfinite(rows).all()


@each_pretrained
def test_shapes_are_told_apart_even_at_the_edge_of_a_wide_photo(view, models_folder):
    places = [(0.5, 0.5), (0.13, 0.5), (0.87, 0.5)]
    images = [drawing(kind, 99, (480, 200), at) for at in places for kind in KINDS]
    scores = ring_or_cross(view, models_folder).classifier.scores(
        rows_of(images, view, models_folder)
    )
    assert scores.argmax(axis=1).tolist() == [0, 1] * 3


@each_pretrained
def test_the_colour_part_follows_tint_and_not_brightness(view, models_folder):
    colours = [(200, 100, 40), (146, 71, 26), (200, 160, 40)]
    rows = rows_of([Image.new("RGB", (9, 9), one) for one in colours], view, models_folder)
    orange, dimmer, yellow = rows[:, -view.parts[-1].length :] / view.parts[-1].size
    assert orange @ dimmer > 0.99
    assert orange @ yellow < 0.5


@each_view
def test_a_photo_unlike_training_is_marked(view, models_folder):
    images = [drawing("ring", 50), drawing("cross", 50), confetti(1)]
    marks = ring_or_cross(view, models_folder).unfamiliar(rows_of(images, view, models_folder))
    assert marks.tolist() == [False, False, True]


@each_view
def test_a_heat_map_adds_up_to_the_models_own_sums(view, models_folder):
    model = ring_or_cross(view, models_folder)
    look = reader(view, models_folder).look(drawing("cross", 51))
    (sums,) = model.classifier.sums(view.stack([look.row])) - model.classifier.biases
    assert heat_map(model, look, 1).sum() == pytest.approx(sums[1] - sums[0], abs=1e-3)


@each_pretrained
@pytest.mark.parametrize("at", [(0.25, 0.3), (0.75, 0.3), (0.25, 0.7)])
def test_heat_lies_where_the_object_is(view, at, models_folder):
    look = reader(view, models_folder).look(drawing("cross", 52, at=at))
    heat = heat_map(ring_or_cross(view, models_folder), look, KINDS.index("cross"))
    quarters = heat.reshape(2, len(heat) // 2, 2, -1).sum(axis=(1, 3))
    assert quarters[round(at[1]), round(at[0])] == quarters.max()


def test_pixel_heat_lies_on_the_only_pixel_that_matters(tmp_path):
    view = Pixels(3, 2, grey=True)
    rows = np.zeros((3, 6), np.uint8)
    rows[:, 2] = 0, 100, 250
    model = trained(view, rows, np.arange(3), classes="abc")
    look = reader(view, tmp_path).look(Image.fromarray(rows[2].reshape(2, 3)))
    assert np.sign(heat_map(model, look, 2)).tolist() == [[0, 0, 1], [0, 0, 0]]
    assert heat_map(model, look, 0)[0, 2] < 0


def test_pixels_and_the_names_of_views_load_no_network_library():
    script = """
import pathlib, sys
from teacup.formats import model_file
from teacup.formats.networks import weights
from teacup.learn import views
from teacup.learn.pictures import heat
weights.reader(views.Pixels(), pathlib.Path())
weights.is_ready(views.view_from(views.BEST.key), pathlib.Path())
print({"onnx", "onnxruntime", "huggingface_hub", "safetensors"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
