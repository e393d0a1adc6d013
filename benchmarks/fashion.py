"""The fit alone, on Fashion-MNIST's 60,000 images, beside scikit-learn's classifiers."""

import time
import warnings
from statistics import median

import numpy as np
from sklearn.linear_model import LogisticRegression, SGDClassifier
from threadpoolctl import threadpool_limits

from benchmarks import FASHION
from benchmarks.plain_script import load_idx
from teacup.learn import softmax

ROUNDS = 20


def timed(work):
    began = time.perf_counter()
    return work(), time.perf_counter() - began


def measure():
    (rows, labels), (asked, answers) = load_idx(FASHION, "train"), load_idx(FASHION, "t10k")
    pixels, asked_pixels = (np.rint(255 * one).astype(np.uint8) for one in (rows, asked))
    with threadpool_limits(1):  # as the command sets it; the alternatives get every core
        fits = [timed(lambda: softmax.fit(pixels, labels, 10, ROUNDS, 0)[0]) for _ in range(3)]
    accuracy = np.mean(fits[0][0].scores(asked_pixels).argmax(axis=1) == answers)
    ours = median(seconds for _, seconds in fits)

    epochs = {"max_iter": ROUNDS, "tol": None, "random_state": 0}
    for name, other in (
        ("`SGDClassifier`", SGDClassifier(**epochs)),
        ("`SGDClassifier`, log loss", SGDClassifier("log_loss", **epochs)),
        ("`LogisticRegression()`", LogisticRegression()),
    ):
        with warnings.catch_warnings(action="ignore"):
            fitted, theirs = timed(lambda other=other: other.fit(rows, labels))
        beside = f"{name} ({fitted.score(asked, answers):.1%})"
        yield f"Fit on Fashion-MNIST ({accuracy:.2%} right)", ours, beside, theirs, "s"
