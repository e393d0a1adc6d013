"""The checks neither cry wolf nor miss copies on photos that were not drawn for them."""

from itertools import cycle

import pytest

from teacup.learn.checks import check_photos
from tests.learn.checks.planted import (
    COPIES,
    DEVELOPMENT,
    TRAINING,
    edited,
    flagged,
    idx_shots,
    photos_of,
    task,
)

TASKS = ["apples", "citrus", "glass-or-metal", "greens", "kiwi-or-potato", "milk", "recycling"]


@pytest.mark.parametrize("name", TASKS)
def test_planted_copies_are_found_and_untouched_photos_left_alone(shared, name):
    shots = task(shared / "photos" / name)
    findings = check_photos(photos_of(shots))
    assert {one.check for one in findings} <= {"copy-across-collections"}

    originals = [one for one in shots if one.collection is TRAINING][::2]
    copies = [
        edited(one, edit, collection=DEVELOPMENT)
        for one, edit in zip(originals, cycle(COPIES.values()))
    ]
    found = flagged(shots + copies, "copy-across-collections")
    untouched = {photo for photo, one in enumerate(shots) if one.collection is DEVELOPMENT}
    assert sum(photo >= len(shots) for photo in found) >= 0.95 * len(copies)
    assert len(found & untouched) < 0.01 * len(untouched)


def test_handwritten_digits_are_not_all_alike(shared):
    ones = [one for one in idx_shots(shared / "digits", "t10k", TRAINING) if one.label == 1]
    shots = ones[:900] + [one._replace(collection=DEVELOPMENT) for one in ones[900:]]
    assert check_photos(photos_of(shots)) == []
