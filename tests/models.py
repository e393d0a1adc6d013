"""The real networks, downloaded once for all tests and kept between runs, and models using them."""

import hashlib
from functools import cache
from pathlib import Path

import numpy as np
import platformdirs
import pytest

from teacup.formats.networks import weights
from teacup.learn import networks
from teacup.learn.model import Examples, Recipe, train
from teacup.learn.views import PRETRAINED, Pixels
from tests.drawings import KINDS, drawing

each_view = pytest.mark.parametrize(
    "view", [Pixels(), Pixels(20, 14, grey=True), *PRETRAINED.values()], ids=lambda view: view.key
)
each_pretrained = pytest.mark.parametrize("view", PRETRAINED.values(), ids=PRETRAINED)


def downloaded():
    """The folder is named after the code that builds graphs, so a stale one is never tested."""
    code = [path.read_bytes() for path in sorted(Path(networks.__file__).parent.glob("*.py"))]
    shapes = [(view.weights, view.side, view.parts) for view in PRETRAINED.values()]
    name = hashlib.sha256(repr([code, shapes]).encode()).hexdigest()[:12]
    folder = platformdirs.user_cache_path("Teacup", appauthor=False) / "test-models" / name
    for view in PRETRAINED.values():
        if not weights.is_ready(view, folder):
            weights.download(view, folder)  # under a lock, so parallel workers wait for the first
    return folder


@pytest.fixture(scope="session")
def models_folder():
    """Holds `quick` and `best`. Shared, so no test may change it."""
    return downloaded()


def rows_of(images, view, folder):
    return view.stack(map(weights.reader(view, folder), images))


def trained(view, rows, labels, classes=KINDS, **settings):
    digests = [hashlib.sha256(row.tobytes()).hexdigest()[:32] for row in rows]
    return train("Run 1", classes, Examples(rows, labels, digests), Recipe(view, **settings))


@cache
def ring_or_cross(view, folder):
    images = [drawing(kind, seed) for seed in range(8) for kind in KINDS]
    return trained(view, rows_of(images, view, folder), np.arange(16) % 2)
