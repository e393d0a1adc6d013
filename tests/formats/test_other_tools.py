import gzip
import struct

import numpy as np
import pytest

from teacup.formats.sources.detection import source_at, source_in
from teacup.wording.problems import said
from tests.factories import as_files, idx_files, photo, refused

IMAGES = np.arange(3 * 4 * 5).reshape(3, 4, 5)


def pictures(source):
    return [np.asarray(entry.load().image) for entry in source.entries]


@pytest.mark.parametrize("pack", [False, True])
def test_idx_files_are_training_and_final_test(pack):
    files = idx_files("train", IMAGES, [10, 2, 2]) | idx_files("t10k", IMAGES[:1], [2])
    if pack:
        files = {f"mnist/{name}.gz": gzip.compress(data) for name, data in files.items()}
    source = source_in("set", as_files(files))
    assert source.classes == ["2", "10"]
    assert [(entry.collection, entry.label) for entry in source.entries] == [
        ("training", "10"),
        ("training", "2"),
        ("training", "2"),
        ("final-test", "2"),
    ]
    assert np.array_equal(pictures(source), [*IMAGES, IMAGES[0]])


@pytest.mark.parametrize(
    ("part", "spoil", "words"),
    [
        ("images-idx3", lambda data: data[:-1], "does not hold the 3 images"),
        ("images-idx3", lambda data: gzip.compress(data)[:-12], "cut off"),
        ("images-idx3", lambda data: b"\0\0\x0d" + data[3:], "one-byte grey images"),
        ("images-idx3", lambda data: data[:4] + struct.pack(">3I", 10**9, 4, 5), "at most 200,000"),
        ("images-idx3", lambda data: data[:4] + struct.pack(">3I", 10**5, 500, 500), "far more"),
        ("labels-idx1", lambda data: data + b"\0", "one label for each of 3"),
        ("labels-idx1", lambda data: b"", "cut off"),
    ],
)
def test_a_spoilt_idx_file_is_named(part, spoil, words):
    files, name = idx_files("train", IMAGES, [0, 1, 1]), f"train-{part}-ubyte"
    with refused(f"{name} .*{words}"):
        pictures(source_in("set", as_files(files | {name: spoil(files[name])})))


def test_a_teachable_machine_project_keeps_its_class_names():
    files = {
        "manifest.json": b'{"type": "image"}',
        "a/b-!-0.jpg": photo(),
        "train-!-10.jpg": photo(),
    }
    assert source_in("my.tm", as_files(files)).classes == ["a/b", "train"]
    with refused(r"my\.tm is a Teachable Machine audio project"):
        source_in("my.tm", as_files(files | {"manifest.json": b'{"type": "audio"}'}))


def test_real_files_of_other_tools(shared):
    with source_at(shared / "formats/fruit.tm", "fruit.tm") as source:
        labels = [entry.label for entry in source.entries]
        assert labels == ["Kiwi fruit"] * 12 + ["Potatis (fast) 🥔"] * 12
    with source_at(shared / "digits", "digits") as source:
        assert sum(entry.label == "1" for entry in source.entries) == 1135
        assert "has no train-images" in said(source.skipped[0].problem)
