import gzip

import numpy as np
import pytest

from teacup.formats.sources.detection import source_in
from teacup.formats.sources.tools import pixel_table
from tests.factories import as_files, photo, refused

IMAGES = np.zeros((4, 10, 10), int)
IMAGES[:, 2:8, 2:8] = np.random.default_rng(0).integers(0, 256, (4, 6, 6))
LABELS = [10, 2, 0, 2]
PIXELS = [f"pixel{n}" for n in range(100)]


def csv(before=(), after=(), header=None, images=IMAGES, separator=","):
    rows = [
        [*(one[n] for one in before), *image.ravel(), *(one[n] for one in after)]
        for n, image in enumerate(images)
    ]
    rows = [header, *rows] if header else rows
    return "".join(separator.join(map(str, row)) + "\r\n" for row in rows).encode()


def read(files):
    source = source_in("set", as_files(files))
    return source, [np.asarray(entry.load().image) for entry in source.entries]


WAYS = {
    "first": csv([LABELS]),
    "last": csv(after=[LABELS]),
    "Kaggle": csv([LABELS], header=["label", *PIXELS]),
    "OpenML": csv(after=[LABELS], header=[f'"{one}"' for one in (*PIXELS, "class")]),
    "with IDs": csv([range(4), LABELS], header=["id", "Ziffer", *PIXELS]),
    "pandas": csv([range(4)], [LABELS], header=["", *range(101)]),
    "pandas, named": csv([LABELS], header=["label", *range(100)]),
    "Excel": b"\xef\xbb\xbf" + csv([LABELS], separator=";") + b";;;\r\n",
    "fractions": csv([np.array(LABELS, float)], images=IMAGES / 255),
    "gzipped": gzip.compress(csv([LABELS])),
}


@pytest.mark.parametrize("way", WAYS)
def test_a_table_of_pixels_reads_the_same_however_it_is_laid_out(way):
    source, pictures = read({"digits.csv": WAYS[way]})
    assert [entry.label for entry in source.entries] == ["10", "2", "0", "2"]
    assert source.classes == ["0", "2", "10"]
    assert np.array_equal(pictures, IMAGES)
    assert not source.reading.plain


def test_scikit_learns_digits_are_brightened_and_labelled_from_the_end():
    from sklearn.datasets import load_digits

    digits = load_digits()
    source, pictures = read({"d.csv": csv(after=[digits.target], images=digits.images[:50])})
    assert [int(entry.label) for entry in source.entries] == list(digits.target[:50])
    assert np.array_equal(pictures, np.rint(digits.images[:50] * 255 / 16))


def test_labels_may_be_words():
    assert read({"d.csv": csv(after=[["b", "a", "b", "b"]])})[0].classes == ["a", "b"]


@pytest.mark.parametrize(
    ("test", "collection"),
    [(csv([LABELS]), "final-test"), (csv(header=PIXELS), "unlabelled"), (csv(), "unlabelled")],
    ids=["labelled", "with a header", "without"],
)
def test_a_tables_name_gives_its_collection(test, collection):
    files = dict.fromkeys(["mnist_train.csv", "mnist_train/mnist_train.csv"], csv([LABELS]))
    files |= {"mnist_test.csv": test, "sample_submission.csv": b"ImageId,Label\n1,0\n"}
    source, _ = read(files | {"cover.png": photo()})
    assert [entry.collection for entry in source.entries] == ["training"] * 4 + [collection] * 4
    assert [one.name for one in source.skipped] == ["sample_submission.csv", "cover.png"]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (csv([LABELS])[:-9], "Row 4 of d.csv is not as long"),
        (csv([LABELS]) + b"1," * 100 + b"x", "Row 5 of d.csv has a pixel that is not a number"),
        (csv([LABELS], images=IMAGES * 2), "Row 1 of d.csv .* from 0 to 255"),
        (csv([LABELS], [LABELS]), "not the pixels of one square"),
        (
            csv([LABELS], images=np.arange(4).repeat(100).reshape(4, 100) * np.eye(100)[-1] * 2),
            "first column or in the last",
        ),
        (gzip.compress(csv([LABELS]))[:-12], "cut off"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_spoilt_table_is_named(data, words):
    with refused(words):
        read({"d.csv": data})


def test_too_many_rows_are_refused(monkeypatch):
    monkeypatch.setattr(pixel_table, "MAX_PHOTOS", 3)
    with refused("more than 3 rows"):
        read({"d.csv": csv([LABELS])})


def test_photos_and_their_label_tables_are_left_alone():
    beside = {"d.csv": csv([LABELS]), "mug/a.jpg": photo(), "glass/b.jpg": photo()}
    one_hot = {"labels.csv": csv([["a.jpg"] * 4], header=["file", *PIXELS])}
    assert pixel_table.read("set", as_files(beside)) is None
    assert pixel_table.read("set", as_files(one_hot)) is None
