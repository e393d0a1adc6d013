"""A model to take away: one ONNX file from pixels to scores, and a script that uses it."""

import json
from pathlib import Path

import onnx

from teacup.formats.networks import weights
from teacup.learn.model import Model
from teacup.learn.networks.graph import PHOTO, Graph
from teacup.learn.views import Pixels, View

MODEL_NAME, EXAMPLE_NAME = "model.onnx", "predict.py"


def members(model: Model, models_folder: Path) -> list[tuple[str, bytes]]:
    """The download's files, for `container.zipped`."""
    example = Path(__file__).with_name("onnx_example.py").read_bytes()
    return [(MODEL_NAME, write(model, models_folder)), (EXAMPLE_NAME, example)]


def write(model: Model, models_folder: Path) -> bytes:
    view, classifier = model.recipe.view, model.classifier
    graph = _up_to_the_row(view, models_folder)

    centred = graph("Sub", "row", classifier.centre)
    sums = graph("MatMul", centred, classifier.weights.T / classifier.scale)
    scores = graph("Softmax", graph("Add", sums, classifier.biases))
    graph.output("scores", scores, [len(model.classes)])

    unsure = graph("Less", graph("ReduceMax", scores, keepdims=0), float(model.threshold))
    graph.output("review", unsure, [], onnx.TensorProto.BOOL)
    graph.output("unfamiliar", _unfamiliar(graph, model), [], onnx.TensorProto.BOOL)

    about = {
        "run": model.name,
        "view": view.key,
        "classes": json.dumps(list(model.classes), ensure_ascii=False),
        "threshold": str(model.threshold),
        "mode": view.mode,
        "filter": view.filter.name,
    }
    if not isinstance(view, Pixels):
        about["credit"] = (
            f"Holds weights converted from https://huggingface.co/{view.weights.repository}, "
            "under the Apache License 2.0: https://www.apache.org/licenses/LICENSE-2.0"
        )
    onnx.helper.set_model_props(graph.model, about)
    return graph.as_bytes()


def _up_to_the_row(view: View, models_folder: Path) -> Graph:
    if isinstance(view, Pixels):
        graph = Graph.taking([view.height, view.width, 1 if view.grey else 3])
        graph.output("row", graph.decimals(graph("Reshape", PHOTO, [-1])), [view.length])
    else:
        weights.reader(view, models_folder)  # refuses a damaged network
        graph = Graph(onnx.load_from_string(weights.graph_bytes(view, models_folder)))
    del graph.model.graph.output[:]
    return graph


def _unfamiliar(graph: Graph, model: Model) -> str:
    if (familiar := model.familiar) is None:
        return graph("Identity", False)
    gap = graph("Sub", graph("Slice", "row", [0], [len(familiar.centre)]), familiar.centre)
    directions, cuts = familiar.squeeze.directions, familiar.squeeze.cuts
    if len(directions):
        usual = graph("MatMul", graph("MatMul", gap, directions.T * cuts), directions)
        gap = graph("Sub", gap, usual)
    return graph("Greater", graph("ReduceSumSquare", gap, keepdims=0), float(familiar.limit))
