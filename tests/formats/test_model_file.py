import io
import json
import pickle
from dataclasses import replace

import numpy as np
import pytest

from teacup.errors import BadFile
from teacup.formats import model_file
from teacup.formats.container import MODEL_MANIFEST, array_bytes
from teacup.intake.files import in_memory
from teacup.learn.model import Examples, Recipe, train
from teacup.learn.views import BEST, Pixels
from tests.factories import refused, unzipped, zip_of
from tests.models import trained

ROWS = np.arange(48, dtype=np.uint8).reshape(4, 12)
EXAMPLES = Examples(ROWS, np.array([0, 1, 1, 1]), [letter * 32 for letter in "abcd"])
MODEL = train("Run 1", ["mug", "杯"], EXAMPLES, Recipe(Pixels(2, 2)))
MEMBERS = unzipped(model_file.write(MODEL))


def read(members):
    return model_file.read(in_memory(zip_of(members), "mine.teacup"))


def header(**changes):
    return {MODEL_MANIFEST: json.dumps(json.loads(MEMBERS[MODEL_MANIFEST]) | changes)}


def test_a_model_comes_back_whole():
    model = read(MEMBERS)
    assert (model.classifier.scores(ROWS) == MODEL.classifier.scores(ROWS)).all()
    assert (model.name, model.classes, model.baseline) == ("Run 1", ["mug", "杯"], 1)
    assert (model.recipe, model.trained_on) == (MODEL.recipe, MODEL.trained_on)


def test_the_view_threshold_and_what_is_familiar_come_back():
    rows = np.random.default_rng(0).normal(0, 0.01, (20, BEST.length)).astype(np.float32)
    saved = replace(trained(BEST, rows, np.arange(20) % 2), threshold=0.8)
    members = unzipped(model_file.write(saved))
    model = read(members)
    assert (model.recipe.view, model.threshold) == (BEST, 0.8)
    assert (model.familiar.distances(rows) == saved.familiar.distances(rows)).all()
    assert model.unfamiliar(rows[:2] * [[1], [9]]).tolist() == [False, True]
    with refused(r"familiar-cuts\.npy holds the wrong numbers", BadFile):
        read(members | {"familiar-cuts.npy": members["biases.npy"]})


def test_a_model_inside_a_project_cannot_expand_a_second_time():
    digests = np.random.default_rng(0).integers(0, 2, (50_000, 16), np.uint8)
    file = in_memory(zip_of(MEMBERS | {"trained-on.npy": array_bytes(digests)}), "mine.teacup")
    assert model_file.read(file).classes == ["mug", "杯"]
    with refused("would unpack to far more", BadFile):
        model_file.checked(file.read())


def test_the_documented_formula_gives_the_scores():
    arrays = {name[:-4]: np.load(io.BytesIO(d)) for name, d in MEMBERS.items() if ".npy" in name}
    scaled = (ROWS[0] - arrays["centre"]) / json.loads(MEMBERS[MODEL_MANIFEST])["scale"]
    sums = np.exp(arrays["weights"] @ scaled + arrays["biases"])
    assert sums / sums.sum() == pytest.approx(MODEL.classifier.scores(ROWS)[0], abs=1e-6)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (header(format=2, classes="changed"), "was made by a newer Teacup"),
        (header(view="x-ray"), "needs the view “x-ray”"),
        (header(classes=["mug", "MUG"]), "is damaged"),
        (header(scale=0), "is damaged"),
        (header(threshold=1.5), "is damaged"),
        (header(familiar_limit=1), "is damaged: familiar-directions.npy is missing"),
        ({MODEL_MANIFEST: "[" * 100_000}, "is damaged"),
        ({"weights.npy": pickle.dumps([1])}, "is damaged"),
        ({"weights.npy": MEMBERS["weights.npy"][:-4]}, "is damaged"),
        ({"weights.npy": MEMBERS["biases.npy"]}, "is damaged"),
        ({"biases.npy": array_bytes(np.array([np.nan, 0], np.float32))}, "is damaged"),
    ],
)
def test_a_bad_model_is_named_with_its_cause(change, cause):
    with refused(f"^mine.teacup {cause}", BadFile):
        read(MEMBERS | change)
