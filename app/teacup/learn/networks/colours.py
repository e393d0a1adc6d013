"""How much of each colour a photo holds. Networks learn to overlook what tells two apples apart."""

import numpy as np

from teacup.learn.networks.graph import Graph, Value

BINS = 16  # from green to red, and from blue to yellow
DOT = 4  # pixels each way that are averaged first, which calms noise
DARK = 16.0  # added to every colour, because near black their ratios are mostly noise
STRONGEST = 1.6  # the logarithm of a ratio of 5 to 1
OPPOSITES = np.array([[1, 0.5], [-1, 0.5], [0, -1]])  # red against green, yellow against blue


def counts(graph: Graph, planes: Value, side: int, grid: int) -> Value:
    """For each cell, how many of its dots fall in each of BINS × BINS colours."""
    each = side // DOT // grid
    dots = graph("AveragePool", planes, kernel_shape=[DOT, DOT], strides=[DOT, DOT])
    dots = graph(
        "Transpose", graph("Reshape", dots, [3, grid, each, grid, each]), perm=[1, 3, 0, 2, 4]
    )
    dots = graph("Reshape", dots, [grid * grid, 3, each * each])

    # Ratios of red, green and blue stay the same in brighter or dimmer light.
    tints = graph("MatMul", OPPOSITES.T / STRONGEST, graph("Log", graph("Add", dots, DARK)))

    # Most things are nearly grey, so a square root gives weak tints more of the bins.
    tints = graph("Mul", graph("Sign", tints), graph("Sqrt", graph("Abs", tints)))
    places = graph("Mul", graph("Add", graph("Clip", tints, -1.0, 1.0), 1.0), (BINS - 1) / 2)

    # A dot between two bins is shared between them, so a tiny change never makes a jump.
    gaps = graph("Sub", graph("Unsqueeze", places, [2]), np.arange(float(BINS))[:, None])
    shares = graph("Relu", graph("Sub", 1.0, graph("Abs", gaps)))
    red, yellow = (graph("Gather", shares, which, axis=1) for which in (0, 1))
    return graph("Flatten", graph("MatMul", red, graph("Transpose", yellow, perm=[0, 2, 1])))
