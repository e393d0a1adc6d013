"""Writes publishers.json: what the publishers' own code makes of the drawings.

Run it in an environment of its own, with torch, timm and transformers:

    python -m tests.learn.publishers
"""

import json
from pathlib import Path

import numpy as np

from teacup.learn.views import BEST, QUICK
from tests.drawings import for_reference

PATH = Path(__file__).with_suffix(".json")
KEPT = slice(None, None, 8)  # every eighth number is plenty


def pooled(grid):
    """Height × width × numbers, added up with the centre counting most."""
    across = np.linspace(-1, 1, 2 * len(grid) + 1)[1::2]
    return np.einsum("yxn,yx->n", grid, np.exp(-(across[:, None] ** 2 + across**2)))


def mobilenet(image):
    import timm
    import torch

    source = f"hf-hub:{QUICK.weights.repository}@{QUICK.weights.revision}"
    network = timm.create_model(source, pretrained=True).eval()
    middle = []
    network.blocks[4][-1].bn2.register_forward_hook(lambda _, __, out: middle.append(out))
    config = network.pretrained_cfg
    pixels = (np.asarray(QUICK.picture(image)) / 255 - config["mean"]) / config["std"]
    last = network.forward_features(torch.tensor(pixels).float().permute(2, 0, 1)[None])
    grids = last, torch.nn.functional.avg_pool2d(middle[0], 2)
    return [pooled(grid[0].permute(1, 2, 0).detach().numpy()) for grid in grids]


def siglip(image):
    import torch
    import transformers

    source = {"pretrained_model_name_or_path": BEST.weights.repository}
    source["revision"] = BEST.weights.revision
    network = transformers.SiglipModel.from_pretrained(**source).vision_model.eval()
    pixels = transformers.SiglipImageProcessorPil.from_pretrained(**source)(
        BEST.picture(image), return_tensors="pt"
    )
    last, middle = [], []
    network.head.attention.register_forward_hook(lambda _, __, out: last.append(out[0]))
    network.encoder.layers[7].register_forward_hook(lambda _, __, out: middle.append(out))
    network(**pixels)
    grid = torch.nn.functional.layer_norm(middle[0], [768], eps=1e-6).reshape(14, 14, -1)
    return [last[0].ravel().detach().numpy(), pooled(grid.detach().numpy())]


def kept(part):
    return [round(float(number), 5) for number in (part / np.linalg.norm(part))[KEPT]]


if __name__ == "__main__":
    outputs = {
        view.key: [[kept(part) for part in network(image)] for image in for_reference()]
        for view, network in ((QUICK, mobilenet), (BEST, siglip))
    }
    PATH.write_text(json.dumps(outputs, separators=(",", ":")) + "\n")
