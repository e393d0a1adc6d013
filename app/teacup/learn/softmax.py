"""Softmax regression: a weighted sum for each class, turned into scores that add up to 1."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from teacup.learn.arrays import Floats, Labels, Rows, chunks

STEP = 0.6  # roughly how far one step can move a photo's weighted sum
PENALTY = 0.05  # the price of large weights, which fit the Training photos' accidents
STILL_FALLING = 0.005  # a drop in loss, per round, that more rounds would visibly add to


@dataclass(frozen=True)
class Classifier:
    centre: Floats  # the average Training row
    scale: float  # how far a typical Training row is from it
    weights: Floats  # one row for each class
    biases: Floats  # one number for each class

    def scores(self, rows: Rows) -> Floats:
        """One score for each photo and class."""
        return softmax(self.sums(rows)).astype(np.float32, order="C")

    def sums(self, rows: Rows) -> Rows:
        """One weighted sum for each photo and class.

        The sums use twice the digits that are kept, so that their rounding, which depends on
        how many photos are scored together, does not reach the result.
        """
        weights = self.weights.T.astype(np.float64) / self.scale
        centre = self.centre.astype(np.float64)
        sums = [(chunk - centre) @ weights + self.biases for chunk in chunks(rows)]
        return np.concatenate(sums)


def softmax(sums: Rows) -> Rows:
    sums = np.asfortranarray(sums)  # NumPy is slow across short rows, unless it stores columns
    grown = np.exp(sums - sums.max(axis=1, keepdims=True))
    shares: Rows = grown / grown.sum(axis=1, keepdims=True)
    return shares


def scaling(rows: Rows) -> tuple[Floats, float]:
    """Centre the rows, and scale them all by one number so that a typical row has length 1."""
    centre = rows.mean(axis=0, dtype=np.float64).astype(np.float32)
    spread = sum(float(np.square(chunk - centre).sum(dtype=np.float64)) for chunk in chunks(rows))
    return centre, (spread / len(rows)) ** 0.5 or 1.0


def fit(
    rows: Rows,
    labels: Labels,
    classes: int,
    rounds: int,
    seed: int,
    after_round: Callable[[int], object] = lambda done: None,
    *,
    in_step: bool = False,
) -> tuple[Classifier, list[float]]:
    """Learn the weights in exactly `rounds` passes. Also gives each round's average loss."""
    count, length = rows.shape
    centre, scale = scaling(rows)

    # Start knowing nothing: every class gets the same score.
    weights = np.zeros((classes, length), np.float32)
    biases = np.zeros(classes, np.float32)
    weight_steps, bias_steps = Adam(STEP / length**0.5, in_step=in_step), Adam(STEP / 10)

    # About 40 steps a round, in batches neither too small to be steady nor too big to be quick.
    batches = math.ceil(count / np.clip(count // 40, 16, 512))
    shuffler = np.random.default_rng(seed)
    losses = []
    for done in range(rounds):
        loss = 0.0
        for batch in np.array_split(shuffler.permutation(count), batches):
            seen = rows[batch].astype(np.float32, copy=False)
            truth = np.arange(len(batch)), labels[batch]

            # Score the batch. The loss is high where the true class got a low score.
            # Centring the sums comes to the same as centring every row, and is quicker.
            scores = softmax((seen @ weights.T - weights @ centre) / scale + biases)
            loss -= float(np.log(np.maximum(scores[truth], 1e-30)).sum())

            # The error is the scores minus the truth (1 for the true class, 0 for the others).
            scores[truth] -= 1
            error = scores / len(batch)

            # Nudge every weight against its part in that error.
            overall = error.sum(axis=0)
            slopes = ((seen.T @ error).T - np.outer(overall, centre)) / scale
            weights -= weight_steps.step(slopes + PENALTY / count * weights)
            biases -= bias_steps.step(overall)
        losses.append(loss / count)
        after_round(done + 1)
    return Classifier(centre, scale, weights, biases), losses


class Adam:
    """Turns slopes into steps of an even size, by remembering their recent average and size."""

    def __init__(self, size: float, *, in_step: bool = False) -> None:
        self.size = size
        self.in_step = in_step  # remember one size for all the slopes, not one for each
        self.taken = 0
        self.average: Rows | float = 0.0
        self.square: Rows | float = 0.0

    def step(self, slope: Rows) -> Rows:
        self.taken += 1
        self.average = 0.9 * self.average + 0.1 * slope
        news = 0.001 * slope * slope
        self.square = 0.999 * self.square + (news.mean() if self.in_step else news)
        # Both memories start at zero, and so are too small at first. Dividing makes up for it.
        typical = np.sqrt(self.square / (1 - 0.999**self.taken)) + 1e-8
        step: Rows = self.size / (1 - 0.9**self.taken) * self.average / typical
        return step


def still_falling(losses: Sequence[float]) -> bool:
    """Judged over the last three rounds, because the loss of a single round wobbles."""
    recent = losses[-4:]
    return len(recent) > 1 and (recent[0] - recent[-1]) / (len(recent) - 1) > STILL_FALLING
