"""SigLIP's image half: the photo is cut into patches, and each layer lets them consult each other.

It learned by matching photos to their captions, which makes it good at print and packaging.
"""

import numpy as np

from teacup.learn.arrays import Floats
from teacup.learn.networks.graph import Graph, Layers, Tensors, Value

PREFIX = "vision_model."
CELL = 16  # pixels
DEPTH, MIDDLE_LAYER = 12, 8
HEADS, HEAD_WIDTH = 12, 64
WIDTH = HEADS * HEAD_WIDTH
WEIGHT_LEVELS = 64  # not 127: older processors add two products in 16 bits, which must not overflow


def layers(graph: Graph, tensors: Tensors, planes: Value, side: int) -> Layers:
    grid = side // CELL
    cells = grid * grid

    def pair(name: str) -> tuple[Floats, Floats]:
        return tensors[f"{PREFIX}{name}.weight"], tensors[f"{PREFIX}{name}.bias"]

    def normed(x: Value, name: str) -> Value:
        return graph("LayerNormalization", x, *pair(name), epsilon=1e-6)

    def mixed(x: Value, weights: Floats, biases: Floats) -> Value:
        """Weighted sums in 8-bit whole numbers: more than twice as fast, and nearly the same.

        Each cell is rounded on its own scale, because a few cells hold very large numbers.
        """
        weight_step = np.maximum(np.abs(weights).max(axis=1), 1e-12) / WEIGHT_LEVELS
        high, low = graph("ReduceMax", x, [1]), graph("ReduceMin", x, [1])
        step = graph("Div", graph("Max", high, graph("Neg", low), 1e-12), 127.0)
        zeros = np.full(cells, 128, np.uint8)
        whole = graph("QuantizeLinear", x, graph("Reshape", step, [-1]), zeros, axis=0)
        rounded = np.rint(weights.T / weight_step).astype(np.int8)
        sums = graph.decimals(graph("MatMulInteger", whole, rounded, zeros[0]))
        return graph("Add", graph("Mul", graph("Mul", sums, weight_step), step), biases)

    def by_head(x: Value, order: list[int]) -> Value:
        return graph("Transpose", graph("Reshape", x, [cells, HEADS, HEAD_WIDTH]), perm=order)

    def joined(heads: Value) -> Value:
        return graph("Reshape", graph("Transpose", heads, perm=[1, 0, 2]), [cells, WIDTH])

    def attended(x: Value, name: str) -> Value:
        """Each cell asks a question, and takes most from the cells whose keys answer it."""
        asking = (one * HEAD_WIDTH**-0.5 for one in pair(f"{name}.q_proj"))
        questions = by_head(mixed(x, *asking), [1, 0, 2])
        keys = by_head(mixed(x, *pair(f"{name}.k_proj")), [1, 2, 0])
        values = by_head(mixed(x, *pair(f"{name}.v_proj")), [1, 0, 2])
        attention = graph("Softmax", graph("MatMul", questions, keys))
        return mixed(joined(graph("MatMul", attention, values)), *pair(f"{name}.out_proj"))

    def pooled(x: Value) -> Value:
        """One last, learned question. Its answer is a sum over the cells, left unsummed here."""
        weights = np.split(tensors[f"{PREFIX}head.attention.in_proj_weight"], 3)
        biases = np.split(tensors[f"{PREFIX}head.attention.in_proj_bias"], 3)
        question = weights[0] @ tensors[f"{PREFIX}head.probe"].ravel() + biases[0]
        matcher = (question[:, None] * weights[1]).reshape(HEADS, HEAD_WIDTH, WIDTH).sum(axis=1)
        matches = graph("MatMul", matcher * HEAD_WIDTH**-0.5, graph("Transpose", x))
        attention = graph("Unsqueeze", graph("Softmax", matches), [2])
        values = by_head(mixed(x, weights[2], biases[2]), [1, 0, 2])
        out_weights, out_biases = pair("head.attention.out_proj")
        out_biases = np.divide(out_biases, cells, dtype=np.float32)
        return mixed(joined(graph("Mul", attention, values)), out_weights, out_biases)

    x = graph("Sub", graph("Div", planes, 127.5), 1.0)
    x = graph("Conv", x, *pair("embeddings.patch_embedding"), strides=[CELL, CELL])
    x = graph("Transpose", graph("Flatten", x, axis=2))
    x = graph("Add", x, tensors[f"{PREFIX}embeddings.position_embedding.weight"])
    after = []
    for layer in range(DEPTH):
        name = f"encoder.layers.{layer}"
        x = graph("Add", x, attended(normed(x, f"{name}.layer_norm1"), f"{name}.self_attn"))
        y = mixed(normed(x, f"{name}.layer_norm2"), *pair(f"{name}.mlp.fc1"))
        # The exact curve: SigLIP's own approximation of it is within 0.0005, and slower here.
        x = graph("Add", x, mixed(graph("Gelu", y), *pair(f"{name}.mlp.fc2")))
        after.append(x)
    middle = graph("LayerNormalization", after[MIDDLE_LAYER - 1], np.ones(WIDTH), epsilon=1e-6)
    return Layers(pooled(normed(x, "post_layernorm")), middle, grid, attends=True)
