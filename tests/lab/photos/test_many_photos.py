"""More photos than any one batch or page holds."""

import numpy as np

from teacup.lab.exports import downloads
from teacup.lab.imports import additions
from teacup.lab.photos import selections
from teacup.terms import Collection
from tests.factories import Bench, idx_files

MANY = additions.AT_A_TIME + 50
IMAGES = np.random.default_rng(0).integers(0, 256, (MANY, 3, 3))


def test_they_come_back_from_a_download_with_their_ids(actor):
    bench = Bench.empty(actor, "01")
    bench.drop(idx_files("train", IMAGES, np.arange(MANY) % 2))
    selections.put_in_bin(actor, bench.id, [7, MANY])
    again = Bench.opened(actor, b"".join(downloads.whole_project(actor, bench.id).pieces))
    assert (again.project.count(), again.project.last_photo) == (MANY - 2, MANY)
    assert again.model(again.train()).trained_on == bench.model(bench.train()).trained_on
    assert again.project.checksum(Collection.TRAINING) == bench.project.checksum(
        Collection.TRAINING
    )


def test_a_later_batch_does_not_add_what_the_project_already_has(actor):
    bench = Bench.empty(actor, "01")
    bench.drop(idx_files("train", IMAGES[-1:], [(MANY - 1) % 2]))
    receipt = bench.drop(idx_files("train", IMAGES, np.arange(MANY) % 2))
    assert (receipt.added, [twin.number for twin in receipt.already_here]) == (MANY - 1, [1])
