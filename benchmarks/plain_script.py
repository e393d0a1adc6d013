"""The alternative to the command line: train on a task, and score it."""

import gzip
import sys
from pathlib import Path

import numpy as np
from PIL import Image
from sklearn.linear_model import LogisticRegression


def load(folder):
    files = sorted(folder.glob("*/*"))
    rows = [np.asarray(Image.open(file).convert("RGB").resize((32, 32))).ravel() for file in files]
    return np.array(rows) / 255, [file.parent.name for file in files]


def load_idx(folder, prefix):
    images, labels = (
        np.frombuffer(gzip.decompress((folder / name).read_bytes()), np.uint8, offset=offset)
        for name, offset in (
            (f"{prefix}-images-idx3-ubyte.gz", 16),
            (f"{prefix}-labels-idx1-ubyte.gz", 8),
        )
    )
    return images.reshape(len(labels), -1) / np.float32(255), labels


if __name__ == "__main__":
    task = Path(sys.argv[1])
    if (task / "Training").is_dir():
        training, test = load(task / "Training"), load(task / "Development")
    else:
        training, test = load_idx(task, "train"), load_idx(task, "t10k")
    print(LogisticRegression().fit(*training).score(*test))
