"""From a grid of cells to one row: add the cells up, a part at a time."""

import numpy as np

from teacup.learn.networks import colours, mobilenet, siglip
from teacup.learn.networks.graph import PHOTO, Graph, Tensors
from teacup.learn.views import BEST, QUICK, Pretrained

NETWORKS = {QUICK.name: mobilenet.layers, BEST.name: siglip.layers}


def graph_of(view: Pretrained, tensors: Tensors) -> Graph:
    """The photo goes in. Out come its `row`, and the `cells` that add up to the row."""
    graph = Graph.taking([view.side, view.side, 3])
    planes = graph("Unsqueeze", graph.decimals(graph("Transpose", PHOTO, perm=[2, 0, 1])), [0])
    found = NETWORKS[view.name](graph, tensors, planes, view.side)

    # People point a camera at what they mean. An edge counts about half as much as the centre.
    across = np.exp(-np.square((np.arange(found.grid) + 0.5) / found.grid * 2 - 1))
    central = np.outer(across, across).reshape(-1, 1)
    last = found.last if found.attends else graph("Mul", found.last, central)
    middle = graph("Mul", found.middle, central)

    # A colour enters as the square root of its count, or the background would outweigh the rest.
    counts = graph("Mul", colours.counts(graph, planes, view.side, found.grid), central)
    roots = graph("Sqrt", graph("Add", graph("ReduceSum", counts, [0]), 1e-6))
    colour = graph("Div", counts, roots)

    parts = []
    for cells, part in zip((last, middle, colour), view.parts, strict=True):
        size = graph("ReduceL2", graph("ReduceSum", cells, [0]))
        parts.append(graph("Mul", cells, graph("Div", part.size, size)))
    cells = graph("Concat", *parts, axis=1)
    shape = [found.grid, found.grid, view.length]
    graph.output("row", graph("ReduceSum", cells, [0], keepdims=0), [view.length])
    graph.output("cells", graph("Reshape", cells, shape), shape)
    return graph
