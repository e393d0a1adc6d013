"""What the checks say of clean photos, how many planted faults they find, and how fast they are.

Usage: python -m benchmarks.checks
"""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does, before NumPy loads

import time
import tracemalloc
from collections import Counter
from functools import partial
from itertools import combinations
from pathlib import Path

import numpy as np
from PIL import Image

from teacup.learn import softmax
from teacup.learn.baseline import majority
from teacup.learn.checks import Measures, check_photos, check_run
from teacup.learn.scores import Fraction, Scores
from teacup.learn.views import Pixels
from teacup.samples import digits, drawn
from tests.learn.checks import planted
from tests.learn.checks.planted import (
    DEVELOPMENT,
    TRAINING,
    edited,
    flagged,
    found,
    photos_of,
    shot,
)

SHARED = Path(__file__).parents[2] / "shared"
FASHION = Path("/usr/share/datasets/fashion-mnist")
MOST_COPIES = 200


def mnist():
    shots = planted.idx_shots(SHARED / "digits", "t10k", TRAINING)
    return shots[:8000] + [one._replace(collection=DEVELOPMENT) for one in shots[8000:]]


def fashion_mnist():
    return [
        *planted.idx_shots(FASHION, "train", TRAINING),
        *planted.idx_shots(FASHION, "t10k", DEVELOPMENT),
    ]


def held_up(shots, share):
    """Different objects, all before one webcam: the hardest case that is not a copy."""
    room = planted.clutter(0, (320, 240))
    return [
        edited(one, lambda image, s=seed: planted.frame(planted.before(room, image, share, s), s))
        for seed, one in enumerate(shots)
    ]


def doodles():
    shapes = ("ring", "cross", "stroke")
    return [
        shot(
            planted.doodle(shapes[seed % 3], seed), seed % 3, DEVELOPMENT if seed % 4 else TRAINING
        )
        for seed in range(300)
    ]


def in_training(shots, label=None):
    return [
        place
        for place, one in enumerate(shots)
        if one.collection is TRAINING and label in (None, one.label)
    ]


def some(shots, count, seed=0):
    return np.random.default_rng(seed).choice(in_training(shots), count, replace=False).tolist()


def changed(shots, places, edit):
    return [edited(one, edit) if place in places else one for place, one in enumerate(shots)]


# Each fault gives how many were found, and how many were planted.


def copies(edit, shots):
    originals = in_training(shots)[:MOST_COPIES]
    added = [edited(shots[one], edit, collection=DEVELOPMENT) for one in originals]
    return sum(
        photo >= len(shots) for photo in flagged(shots + added, "copy-across-collections")
    ), len(added)


def two_labels(shots):
    edit = planted.COPIES["smaller, brighter and JPEG"]
    added = [edited(shots[one], edit, label=int(not shots[one].label)) for one in some(shots, 10)]
    return sum(one >= len(shots) for one in flagged(shots + added, "copy-under-two-labels")), 10


def bursts(shake, shots):
    """Found means that 48 frames of 6 photos are called 5 to 8 different ones."""
    scenes = [planted.resized(shots[one].image, 0.5) for one in some(shots, 6)]
    frames = [shot(planted.frame(scenes[seed % 6], seed, shake)) for seed in range(48)]
    return sum(5 <= one.numbers["different"] <= 8 for one in found(frames, "near-identical")), 1


def burst_dealt_out(shots):
    scene = planted.resized(shots[some(shots, 1)[0]].image, 0.5)
    frames = [
        shot(planted.frame(scene, seed), 0, DEVELOPMENT if seed < 10 else TRAINING)
        for seed in range(40)
    ]
    return sum(photo < 10 for photo in flagged(frames, "copy-across-collections")), 10


def light(factor, shots):
    spoiled = changed(shots, in_training(shots, 0), partial(planted.lit, factor=factor))
    return len(found(spoiled, "brightness-shortcut")), 1


def backgrounds(kinds, shots):
    """Two classes, each before its own background. With one kind, nothing should be found."""
    spoiled = [
        shot(planted.before(kinds[label % len(kinds)], shots[one].image, seed=one), label)
        for label in (0, 1)
        for one in in_training(shots, label)
    ]
    return int(any(one.check.endswith("shortcut") for one in check_photos(photos_of(spoiled)))), 1


def wrong_labels(shots):
    chance, classes = np.random.default_rng(0), photos_of(shots).classes
    wrong = set(some(shots, max(len(in_training(shots)) // 25, 2)))
    spoiled = [
        one._replace(label=(one.label + chance.integers(1, classes)) % classes)
        if place in wrong
        else one
        for place, one in enumerate(shots)
    ]
    return len(wrong & flagged(spoiled, "probably-mislabelled")), len(wrong)


def quality(check, edit, shots):
    places = set(some(shots, 10))
    return len(places & flagged(changed(shots, places, edit), check)), len(places)


CLOTHS = [Image.new("RGB", (160, 120), colour) for colour in ("#4664a0", "#64965a")]
ROOMS = [planted.clutter(seed).point(lambda level, s=seed: level // 2 + 60 * s) for seed in (0, 1)]
PHOTO_FAULTS = {
    **{f"copy: {name}": partial(copies, edit) for name, edit in planted.COPIES.items()},
    "copy: 50% brighter": partial(copies, partial(planted.lit, factor=1.5)),
    "copy: 40% darker": partial(copies, partial(planted.lit, factor=0.6)),
    "copy: frames of one burst": burst_dealt_out,
    "copy under another label": two_labels,
    "bursts, steady camera": partial(bursts, 0.003),
    "bursts, shaky camera": partial(bursts, 0.01),
    "one class at half the light": partial(light, 0.5),
    "one class at 70% of the light": partial(light, 0.7),
    "one class 40% brighter": partial(light, 1.4),
    "a cloth for each class": partial(backgrounds, CLOTHS),
    "a room for each class": partial(backgrounds, ROOMS),
    "one cloth for both (no fault)": partial(backgrounds, CLOTHS[:1]),
    "one room for both (no fault)": partial(backgrounds, ROOMS[:1]),
    "4% wrong labels": wrong_labels,
    "a fifth of the light": partial(quality, "very-dark", partial(planted.lit, factor=0.2)),
    **{
        f"blur of radius {radius}": partial(
            quality, "blurred", partial(planted.blurred, radius=radius)
        )
        for radius in (2, 3, 4)
    },
}
SMALL_FAULTS = {
    "copy: double size": partial(copies, partial(planted.resized, factor=2)),
    "copy: JPEG quality 75": partial(copies, partial(planted.recompressed, quality=75)),
    "copy: 20% brighter": PHOTO_FAULTS["copy: 20% brighter"],
    "4% wrong labels": wrong_labels,
}


def run_findings(shots):
    """After a run on pixels, scored on Development."""
    view, classes = Pixels(16, 16), photos_of(shots).classes
    sides = [[one for one in shots if one.collection is side] for side in (TRAINING, DEVELOPMENT)]
    rows = [view.stack(view.row(one.image) for one in side) for side in sides]
    labels = [np.array([one.label for one in side]) for side in sides]
    classifier, _ = softmax.fit(rows[0], labels[0], classes, 20, 0)
    baseline = majority(np.bincount(labels[0]).tolist())
    training, scores = (
        Scores.of(actual, classifier.scores(seen).argmax(axis=1), classes, baseline)
        for seen, actual in zip(rows, labels, strict=True)
    )
    names = sorted({one.check for one in check_run(scores, training.accuracy)})
    return f"{training.accuracy} | {scores.accuracy} | {', '.join(names) or 'none'}"


def chance_findings(classes, each, accuracy, tries=1000):
    """How often the run checks speak of a model that is equally good everywhere."""
    chance, spoke = np.random.default_rng(0), Counter()
    actual = np.repeat(np.arange(classes), each)
    for _ in range(tries):
        answers = (actual + (chance.random(len(actual)) > accuracy)) % classes
        training = Fraction(int(chance.binomial(50 * classes, accuracy)), 50 * classes)
        scores = Scores.of(actual, answers, classes, 0)
        spoke.update({one.check for one in check_run(scores, training)})
    return ", ".join(f"{name} {count / tries:.1%}" for name, count in sorted(spoke.items()))


def small_projects(tasks, each):
    """Every two classes of every task, as a clean project with up to `each` photos of both."""
    chance, spoke, tries = np.random.default_rng(0), Counter(), 0
    for shots in tasks:
        classes = range(photos_of(shots).classes)
        shelves = [[one for one in shots if one.label == label] for label in classes]
        for pair in list(combinations(shelves, 2)) * 4:
            chosen = [
                shelf[place]._replace(collection=TRAINING)
                for shelf in pair
                for place in chance.permutation(len(shelf))[:each]
            ]
            spoke.update({one.check for one in check_photos(photos_of(chosen))})
            tries += 1
    return f"{each} | {tries} | " + (", ".join(f"{k} {n}" for k, n in spoke.items()) or "none")


def timed(work):
    start = time.process_time()
    return work(), time.process_time() - start


def clean_row(name, shots):
    findings, seconds = timed(lambda: check_photos(photos_of(shots)))
    sample = shots[:200]
    _, measuring = timed(lambda: [Measures().row(one.image) for one in sample])
    said = ", ".join(
        f"{one.check} {len(one.delete or one.photos or one.classes)}" for one in findings
    )
    each = 1000 * measuring / len(sample)
    return f"{name} | {len(shots):,} | {said or 'none'} | {each:.3f} ms | {seconds:.3f} s"


def fault_rows(faults, projects):
    for name, fault in faults.items():
        yield f"{name} | {Fraction(*np.sum([fault(shots) for shots in projects], axis=0))}"


def table(heading, rows):
    print(f"\n| {heading} |\n" + "|---" * (heading.count("|") + 1) + "|")
    for row in rows:
        print(f"| {row} |", flush=True)


def main():
    tasks = {folder.name: planted.task(folder) for folder in sorted((SHARED / "photos").iterdir())}
    small = {"8 × 8 digits": planted.shots_in(digits.source()), "MNIST": mnist()}
    fashion = fashion_mnist()
    drawings = {"drawn mugs": planted.shots_in(drawn.fair()), "doodles": doodles()}
    webcam = {
        f"glass-or-metal, {share:.0%} as wide as a webcam's frame": held_up(
            tasks["glass-or-metal"], share
        )
        for share in (0.2, 0.35)
    }
    clean = tasks | drawings | webcam | small | {"Fashion-MNIST": fashion}
    table(
        "Photos | Count | Findings | Measuring a photo | All checks",
        (clean_row(name, shots) for name, shots in clean.items()),
    )
    table(
        "Two classes from | Photos of each | Projects | Projects with a finding",
        [
            *(f"photo tasks | {small_projects(tasks.values(), each)}" for each in (10, 20, 50)),
            f"MNIST | {small_projects([small['MNIST']], 50)}",
            f"Fashion-MNIST | {small_projects([fashion], 50)}",
        ],
    )
    table("Planted in the photo tasks | Found", fault_rows(PHOTO_FAULTS, tasks.values()))
    for name, shots in small.items():
        table(f"Planted in {name} | Found", fault_rows(SMALL_FAULTS, [shots]))
    table(
        "Run on pixels | Training | Development | Findings",
        (f"{name} | {run_findings(shots)}" for name, shots in (tasks | small).items()),
    )
    table(
        "Classes | Photos of each | True accuracy | Findings by chance",
        (
            f"{classes} | {each} | {accuracy:.0%} | {chance_findings(classes, each, accuracy)}"
            for classes, each, accuracy in ((2, 10, 0.7), (2, 10, 0.85), (5, 30, 0.6), (20, 5, 0.8))
        ),
    )
    photos = photos_of(fashion)
    tracemalloc.start()
    check_photos(photos)
    print(f"\nPeak memory of Fashion-MNIST's checks: {tracemalloc.get_traced_memory()[1] >> 20} MB")


if __name__ == "__main__":
    main()
