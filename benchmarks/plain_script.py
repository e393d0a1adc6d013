"""The alternative to the command line: train on TASK/Training, and score TASK/Development."""

import sys
from pathlib import Path

import numpy as np
from PIL import Image
from sklearn.linear_model import LogisticRegression


def load(folder):
    files = sorted(folder.glob("*/*"))
    rows = [np.asarray(Image.open(file).convert("RGB").resize((32, 32))).ravel() for file in files]
    return np.array(rows) / 255, [file.parent.name for file in files]


if __name__ == "__main__":
    task = Path(sys.argv[1])
    model = LogisticRegression().fit(*load(task / "Training"))
    print(model.score(*load(task / "Development")))
