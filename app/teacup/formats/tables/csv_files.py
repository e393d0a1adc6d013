"""CSV files that open rightly in Excel and pandas."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from teacup.intake.parallel import batched
from teacup.learn.arrays import Floats
from teacup.learn.evidence.thresholds import for_review
from teacup.learn.model import Model

_FORMULA = re.compile(r"[=+@\t\r\n]|-(?![0-9]+$)")


def csv_file(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[bytes]:
    """With the byte-order mark that tells Excel it is UTF-8, and no cell that Excel would run."""
    for place, batch in enumerate(batched(chain([header], rows))):
        text = io.StringIO()
        csv.writer(text).writerows([_as_text(cell) for cell in row] for row in batch)
        yield text.getvalue().encode("utf-8" if place else "utf-8-sig")


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


class Prediction(NamedTuple):
    id: str
    file: str
    actual: str
    scores: Floats


class Answerer(NamedTuple):
    """All that predictions.csv tells of a model, so that it can be written without reading one."""

    name: str
    classes: Sequence[str]
    threshold: float


def predictions_csv(model: Model | Answerer, predictions: Iterable[Prediction]) -> Iterator[bytes]:
    """A model with a threshold gets one more column, `review`."""

    def row(one: Prediction) -> list[str]:
        best = int(one.scores.argmax())
        scores = [f"{score:.6f}" for score in one.scores.tolist()]
        cells = [one.id, one.file, one.actual, model.classes[best], scores[best], *scores]
        review = "yes" if for_review(one.scores, model.threshold) else "no"
        return [*cells, model.name, *([review] if model.threshold else [])]

    columns = [f"score_{name}" for name in model.classes]
    header = ["id", "file", "actual", "prediction", "score", *columns, "run"]
    header += ["review"] if model.threshold else []
    return csv_file(header, map(row, predictions))
