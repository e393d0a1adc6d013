import gzip
import struct

import numpy as np
import pytest

from teacup.formats.sources.detection import source_among, source_at, source_in
from teacup.wording.problems import said
from tests.factories import as_files, folder_of, idx_files, photo, refused, zip_of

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


def test_a_genai_project_names_its_classes_in_its_metadata():
    files = dict.fromkeys([f"samples/{n}.png" for n in ("0_10", "0_2", "1_0", "5_0")], photo())
    files |= {"metadata.json": b'{"labels": ["mug", "glass"]}', "model.json": b"{}"}
    source = source_in("my.zip", as_files({f"my/{path}": data for path, data in files.items()}))
    assert source.classes == ["mug", "glass"]
    assert [(entry.path[11:], entry.label) for entry in source.entries] == [
        ("0_2.png", "mug"),
        ("0_10.png", "mug"),
        ("1_0.png", "glass"),
    ]
    assert [one.name for one in source.skipped] == ["my/samples/5_0.png"]


VIDEO = b"\0\0\0\x18ftypmp42\0\0\0\0mp42isom"
NPZ = zip_of({"x_train.npy": b"\x93NUMPY\1\0"})
VOC = b"<annotation><object><bndbox></bndbox></object></annotation>"
COCO = b'{"images": [{"file_name": "a.jpg"}], "annotations": [{"bbox": [1, 2, 3, 4]}]}'
NOT_PHOTOS = [
    ({"model.json": b"{}", "metadata.json": b"{}", "weights.bin": b"1"}, "from Teachable Machine"),
    ({"keras_model.h5": b"\x89HDF", "labels.txt": b"0 mug\n1 glass"}, "from Teachable Machine"),
    ({"model_unquant.tflite": b"1", "labels.txt": b"0 mug\n1 glass"}, "from Teachable Machine"),
    ({"keras_model.h5": b"\x89HDF"}, "is a trained model"),
    ({"model.onnx": b"1", "predict.py": b"1"}, "ONNX model that Teacup made"),
    ({"clip.mp4": VIDEO}, r"clip\.mp4 is a video"),
    ({"train-0.parquet": b"PAR1"}, "is a Parquet table"),
    ({"mnist.npz": NPZ}, r"mnist\.npz holds NumPy arrays"),
    ({"train/images/a.jpg": photo(), "train/labels/a.txt": b"0 0.5 0.5 0.2 1\r\n"}, r"\(YOLO\)"),
    ({"train2017/a.jpg": photo(), "annotations/instances.json": COCO}, r"\(COCO\)"),
    ({"JPEGImages/a.jpg": photo(), "Annotations/a.xml": VOC}, r"\(Pascal VOC\)"),
]


@pytest.mark.parametrize(("files", "words"), NOT_PHOTOS, ids=[words for _, words in NOT_PHOTOS])
def test_what_is_not_photos_is_named_however_it_comes(files, words, tmp_path):
    folder = folder_of(tmp_path / "it", files)
    for brought in (files, {"it.zip": zip_of(files)}):
        with refused(f"{words}.* Bring"), source_among(as_files(brought)):
            pass
    for path in (folder, *(folder / name for name in files if len(files) == 1)):
        with refused(f"{words}.* Bring"), source_at(path, path.name):
            pass


def test_class_folders_are_read_whatever_lies_among_them():
    files = {"mug/a.jpg": photo(), "glass/b.jpg": photo(), "mug/a.xml": VOC, "glass/b.xml": VOC}
    with source_among(as_files(files | {"mug/clip.mp4": VIDEO, "all.npz": NPZ})) as source:
        assert source.classes == ["glass", "mug"]
    causes = {one.name: one.problem.code for one in source.skipped}
    assert (causes["mug/clip.mp4"], causes["all.npz"]) == ("video-not-photo", "arrays-not-photo")
