"""An ONNX graph is a list of steps, each naming the earlier results that it works on."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np
import onnx
from numpy.typing import ArrayLike
from onnx import helper, numpy_helper

from teacup.learn.arrays import Floats

OPSET, IR_VERSION = 20, 9  # not the newest, so that older runtimes can read an export
PHOTO = "photo"  # every graph's input: height × width × colours, each from 0 to 255

Value = str
"""The name of a step's result."""

Tensors = Mapping[str, Floats]
"""A network's weights, under the names that its publisher gave them."""


class Layers(NamedTuple):
    """What a network found in each cell of a square grid over the photo: cells × numbers."""

    last: Value
    middle: Value
    grid: int
    attends: bool  # whether `last` already weighs each cell by how much it matters


class Graph:
    def __init__(self, model: onnx.ModelProto) -> None:
        self.model = model

    @classmethod
    def taking(cls, photo_shape: Sequence[int]) -> Self:
        photo = helper.make_tensor_value_info(PHOTO, onnx.TensorProto.UINT8, photo_shape)
        empty = helper.make_graph([], "teacup", [photo], [])
        opsets = [helper.make_opsetid("", OPSET)]
        return cls(helper.make_model(empty, opset_imports=opsets, ir_version=IR_VERSION))

    def __call__(self, step: str, *inputs: Value | ArrayLike, **settings: object) -> Value:
        """Add a step. Inputs that are not earlier results are stored in the graph."""
        names = [one if isinstance(one, str) else self._stored(one) for one in inputs]
        result = f"step{len(self.model.graph.node)}"
        node = helper.make_node(step, names, [result])
        node.attribute.extend(helper.make_attribute(*setting) for setting in settings.items())
        self.model.graph.node.append(node)
        return result

    def decimals(self, value: Value) -> Value:
        return self("Cast", value, to=onnx.TensorProto.FLOAT)

    def output(
        self, name: str, value: Value, shape: Sequence[int], kind: int = onnx.TensorProto.FLOAT
    ) -> None:
        self.model.graph.node.append(helper.make_node("Identity", [value], [name]))
        self.model.graph.output.append(helper.make_tensor_value_info(name, kind, shape))

    def as_bytes(self) -> bytes:
        data: bytes = self.model.SerializeToString()
        return data

    def _stored(self, numbers: ArrayLike) -> Value:
        array = np.asarray(numbers)
        if array.dtype == np.float64:
            array = array.astype(np.float32)
        name = f"stored{len(self.model.graph.initializer)}"
        self.model.graph.initializer.append(numpy_helper.from_array(array, name))
        return name
