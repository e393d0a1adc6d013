"""MobileNetV3-Large: small filters slide over the photo, each layer over the one before."""

import numpy as np

from teacup.learn.networks.graph import Graph, Layers, Tensors, Value

# The average and spread of red, green and blue in the photos that the network learned from.
AVERAGE = np.array([0.485, 0.456, 0.406]).reshape(3, 1, 1) * 255
SPREAD = np.array([0.229, 0.224, 0.225]).reshape(3, 1, 1) * 255

STAGES = {1: (2, 2), 2: (3, 2), 3: (4, 2), 4: (2, 1), 5: (3, 2)}  # blocks, and how far it shrinks
MIDDLE_STAGE = 4
CELL = 32  # pixels


def layers(graph: Graph, tensors: Tensors, planes: Value, side: int) -> Layers:
    def filtered(x: Value, name: str, norm: str, stride: int = 1) -> Value:
        """A convolution, with the fixed rescaling that follows it folded in."""
        filters = tensors[f"{name}.weight"]
        gain = tensors[f"{norm}.weight"] / np.sqrt(tensors[f"{norm}.running_var"] + 1e-5)
        return graph(
            "Conv",
            x,
            filters * gain[:, None, None, None],
            tensors[f"{norm}.bias"] - gain * tensors[f"{norm}.running_mean"],
            strides=[stride] * 2,
            pads=[filters.shape[2] // 2] * 4,
            group=len(filters) if filters.shape[1] == 1 else 1,
        )

    def gated(x: Value, by: Value) -> Value:
        return graph("Mul", x, graph("HardSigmoid", by, alpha=1 / 6))

    def bent(x: Value, *, smoothly: bool = True) -> Value:
        """Without a bend between them, many layers could do no more than one."""
        return gated(x, x) if smoothly else graph("Relu", x)

    def excited(x: Value, name: str) -> Value:
        """Turn each filter up or down, by what the whole photo holds."""
        reduce, expand = (
            (tensors[f"{name}.conv_{half}.weight"], tensors[f"{name}.conv_{half}.bias"])
            for half in ("reduce", "expand")
        )
        summary = graph("Relu", graph("Conv", graph("GlobalAveragePool", x), *reduce))
        return gated(x, graph("Conv", summary, *expand))

    def cells(x: Value) -> Value:
        return graph("Transpose", graph("Flatten", x, axis=2))

    x = graph("Div", graph("Sub", planes, AVERAGE), SPREAD)
    x = bent(filtered(x, "conv_stem", "bn1", stride=2))
    y = bent(filtered(x, "blocks.0.0.conv_dw", "blocks.0.0.bn1"), smoothly=False)
    x = graph("Add", x, filtered(y, "blocks.0.0.conv_pw", "blocks.0.0.bn2"))
    widest = {}
    for stage, (blocks, shrink) in STAGES.items():
        for block in range(blocks):
            # Widen, look at the neighbours, narrow again, and add that to what was known.
            name, stride, smoothly = f"blocks.{stage}.{block}", 1 if block else shrink, stage > 2
            y = bent(filtered(x, f"{name}.conv_pw", f"{name}.bn1"), smoothly=smoothly)
            y = bent(filtered(y, f"{name}.conv_dw", f"{name}.bn2", stride), smoothly=smoothly)
            widest[stage] = y
            if f"{name}.se.conv_reduce.weight" in tensors:
                y = excited(y, f"{name}.se")
            y = filtered(y, f"{name}.conv_pwl", f"{name}.bn3")
            x = graph("Add", x, y) if block else y
    last = bent(filtered(x, "blocks.6.0.conv", "blocks.6.0.bn1"))
    middle = graph("AveragePool", widest[MIDDLE_STAGE], kernel_shape=[2, 2], strides=[2, 2])
    return Layers(cells(last), cells(middle), side // CELL, attends=False)
