"""Usage: python -m benchmarks.accuracy [--run-peer] [VIEW...]

Mistakes, calibration and unfamiliar photos on ../shared/photos, with default settings. The peer's
mistakes are its recorded ones unless --run-peer is given, which needs npm and Chromium.
"""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path
from statistics import mean

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does, before NumPy loads

import numpy as np

from teacup.formats.networks.weights import reader
from teacup.intake.files import on_disk
from teacup.intake.parallel import on_every_core
from teacup.intake.working_copy import WorkingCopy
from teacup.learn.checks import Measures, objects
from teacup.learn.model import Examples, Recipe, train
from teacup.learn.views import PRETRAINED, Pixels
from tests.models import downloaded

SHARED = Path(__file__).parents[2] / "shared"
VIEWS = {"pixels": Pixels()} | PRETRAINED
RESAMPLINGS, SHARE_DRAWN = 20, 0.75
BANDS = [(0, 0.6), (0.6, 0.85), (0.85, 0.95), (0.95, 1)]


@dataclass
class Task:
    name: str
    classes: list[str]
    copies: list[WorkingCopy]
    labels: np.ndarray
    in_training: np.ndarray

    @classmethod
    def read(cls, folder):
        sides = ("Training", "Development")
        paths = [path for side in sides for path in sorted(folder.glob(f"{side}/*/*"))]
        classes, labels = np.unique([path.parent.name for path in paths], return_inverse=True)
        copies = on_every_core(lambda path: WorkingCopy.read(on_disk(path, path.name)), paths)
        in_training = np.array([path.parts[-3] == "Training" for path in paths])
        return cls(folder.name, classes.tolist(), copies, labels, in_training)

    def splits(self):
        """The given split, then others, with the two sides taking turns to be learned from.

        The sides are never mixed: each holds near-copies of its own photos.
        """
        yield self.in_training, ~self.in_training
        chance = np.random.default_rng(1)
        for turn in range(RESAMPLINGS):
            side = self.in_training ^ bool(turn % 2)
            drawn = np.zeros_like(side)
            for label in range(len(self.classes)):
                own = np.flatnonzero(side & (self.labels == label))
                drawn[chance.permutation(own)[: round(len(own) * SHARE_DRAWN)]] = True
            yield drawn, ~side


class Trial:
    """One view on one task. In each list, the given split comes first."""

    def __init__(self, view, task, read):
        began = time.process_time()
        self.rows = view.stack(on_every_core(lambda copy: read(copy.image), task.copies))
        self.photo_seconds = (time.process_time() - began) / len(self.rows)
        digests = np.array([copy.digest for copy in task.copies])
        measures = Measures().stack(Measures().row(copy.image) for copy in task.copies)
        measured = dict(zip(digests.tolist(), measures, strict=True))
        self.models, self.fit_seconds, self.sure, self.right, self.marked = [], [], [], [], []
        for learned, scored in task.splits():
            labels, own = task.labels[learned], digests[learned].tolist()
            began = time.process_time()
            shown = objects.find(labels, [""] * len(own), own, measured)
            examples = Examples(self.rows[learned], labels, own, shown)
            model = train(task.name, task.classes, examples, Recipe(view))
            self.fit_seconds.append(time.process_time() - began)
            scores = model.classifier.scores(self.rows[scored])
            self.models.append(model)
            self.sure.append(scores.max(axis=1))
            self.right.append(scores.argmax(axis=1) == task.labels[scored])
            self.marked.append(model.unfamiliar(self.rows[scored]).mean())
        self.mistakes = [int((~right).sum()) for right in self.right]


def peer_mistakes(names, run):
    results = json.loads((SHARED / "peer/results.json").read_text())
    if run:
        command = [sys.executable, SHARED / "peer/teachable_machine.py"]
        output = subprocess.check_output([*command, *(SHARED / "photos" / n for n in names)])
        runs = map(json.loads, output.splitlines())
        results = {one["task"]: one | {"right": [one["right"]]} for one in runs}
    return [results[name]["total"] - mean(results[name]["right"]) for name in names]


def table(*rows):
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in rows]
    print(lines[0], "|---" * len(rows[0]) + "|", *lines[1:], "", sep="\n", flush=True)


def report_mistakes(tasks, trials, peer):
    columns = {
        "Photos": [int((~task.in_training).sum()) for task in tasks],
        "Peer": peer,
        **{view: [one.mistakes[0] for one in own] for view, own in trials.items()},
        **{
            f"{view}, resampled": [mean(one.mistakes[1:]) for one in own]
            for view, own in trials.items()
        },
    }
    table(
        ["Mistakes", *columns],
        *([task.name, *(f"{c[n]:.0f}" for c in columns.values())] for n, task in enumerate(tasks)),
        ["All", *(f"{sum(column):.0f}" for column in columns.values())],
        ["Against the peer", "", "", *(f"{sum(columns[v]) / sum(peer):.2f}" for v in trials)]
        + [""] * len(trials),
    )


def report_calibration(trials):
    def bands(own, splits):
        sure = np.concatenate([scores for one in own for scores in one.sure[splits]])
        right = np.concatenate([answers for one in own for answers in one.right[splits]])
        for low, high in BANDS:
            band = (low < sure) & (sure <= high)
            yield f"{right[band].mean():.0%} of {band.sum():,}, scored {sure[band].mean():.0%}"

    table(
        ["Right, by score", *(f"{low:.0%} to {high:.0%}" for low, high in BANDS)],
        *([view, *bands(own, slice(1))] for view, own in trials.items()),
        *([f"{view}, resampled", *bands(own, slice(1, None))] for view, own in trials.items()),
    )


def report_unfamiliar(tasks, trials):
    for view, own in trials.items():
        marked = np.diag([one.marked[0] for one in own])
        for taught, shown in permutations(range(len(tasks)), 2):
            marked[taught, shown] = own[taught].models[0].unfamiliar(own[shown].rows).mean()
        table(
            [f"Marked by {view}, trained on", *(task.name for task in tasks), "own, resampled"],
            *(
                [task.name, *(f"{share:.0%}" for share in [*shares, mean(one.marked[1:])])]
                for task, shares, one in zip(tasks, marked, own, strict=True)
            ),
        )


def report_time(tasks, trials):
    lesson = [task.name for task in tasks].index("glass-or-metal")
    table(
        ["CPU time on glass-or-metal", "A photo's row", "Training"],
        *(
            [view, f"{one.photo_seconds * 1000:.1f} ms", f"{one.fit_seconds[0] * 1000:.0f} ms"]
            for view, one in ((view, own[lesson]) for view, own in trials.items())
        ),
    )


def main(arguments):
    tasks = [Task.read(folder) for folder in sorted((SHARED / "photos").iterdir())]
    views = [VIEWS[name] for name in arguments if name != "--run-peer"] or VIEWS.values()
    folder = downloaded()
    trials = {v.name: [Trial(v, task, reader(v, folder)) for task in tasks] for v in views}
    peer = peer_mistakes([task.name for task in tasks], "--run-peer" in arguments)
    report_mistakes(tasks, trials, peer)
    report_calibration(trials)
    report_unfamiliar(tasks, trials)
    report_time(tasks, trials)


if __name__ == "__main__":
    main(sys.argv[1:])
