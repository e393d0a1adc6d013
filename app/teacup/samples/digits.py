"""scikit-learn's handwritten digits."""

from functools import partial

import numpy as np
from PIL import Image

from teacup.formats.sources.source import Entry, Source
from teacup.intake.working_copy import WorkingCopy
from teacup.terms import Collection

DEALT = [Collection.TRAINING] * 3 + [Collection.DEVELOPMENT, Collection.FINAL_TEST]
UNLABELLED = 20


def source() -> Source:
    from sklearn.datasets import load_digits  # takes a second to import, and only this needs it

    digits = load_digits()
    pictures = np.rint(digits.images * (255 / 16)).astype(np.uint8)  # its ink runs from 0 to 16
    shuffled = np.random.default_rng(0).permutation(len(pictures))
    by_digit = sorted(shuffled[UNLABELLED:], key=lambda row: digits.target[row])
    places = {row: DEALT[turn % len(DEALT)] for turn, row in enumerate(by_digit)}
    entries = [
        Entry(
            f"digit-{row:04d}.png",
            partial(WorkingCopy.of, Image.fromarray(picture)),
            places.get(row, Collection.UNLABELLED),
            str(digits.target[row]) if row in places else None,
        )
        for row, picture in enumerate(pictures)
    ]
    return Source("digits", entries, [str(digit) for digit in range(10)])
