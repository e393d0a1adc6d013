import pytest

from teacup.errors import BadFile
from teacup.formats.sources import archives, detection
from tests.factories import as_files, folder_of, refused, zip_of


@pytest.mark.parametrize(("paths", "name"), [("set/a.jpg set/b.jpg", "set"), ("a.jpg b.jpg", "")])
def test_a_source_is_named_after_the_one_thing_that_was_brought(paths, name):
    with detection.source_among(as_files(dict.fromkeys(paths.split(), b""))) as source:
        assert source.name == name


def test_zips_share_the_limit_on_files_and_their_clutter_counts(monkeypatch):
    monkeypatch.setattr(archives, "MAX_FILES", 5)
    one = zip_of(dict.fromkeys([".a", ".b", "c.jpg"], b""))
    files = as_files({"mug.zip": one, "glass.zip": one})
    with refused("holds more than 5 files", BadFile), detection.source_among(files):
        pass


def zipped(paths):
    return zip_of(dict.fromkeys(paths.split(), b"text"))


@pytest.mark.parametrize(
    ("zips", "meant"),
    [
        ({"mug": "1.jpg", "glass": "glass/1.jpg"}, [(None, "glass"), (None, "mug")]),
        ({"mug": "ikea/1.jpg", "glass": "ikea/1.jpg"}, [(None, "glass"), (None, "mug")]),
        ({"archive": "cat/1.jpg", "archive (1)": "dog/1.jpg"}, [(None, "cat"), (None, "dog")]),
        ({"a": "pets/cat/1.jpg", "b": "pets/dog/1.jpg"}, [(None, "cat"), (None, "dog")]),
        (
            {
                "pets-20250101T101500Z-1-001": "pets/train/cat/1.jpg",
                "pets-20250101T101500Z-1-002": "pets/test/cat/1.jpg",
            },
            [("final-test", "cat"), ("training", "cat")],
        ),
        (
            {"train": "train/cat/1.jpg", "test1": "cat/1.jpg"},
            [("final-test", "cat"), ("training", "cat")],
        ),
    ],
)
def test_zips_are_read_alike_chosen_dropped_in_a_folder_and_on_disk(tmp_path, zips, meant):
    files = {f"{name}.zip": zipped(paths) for name, paths in zips.items()}
    folder_of(tmp_path / "new", files)
    for opening in (
        detection.source_among(as_files(files)),
        detection.source_among(detection.files_at([tmp_path / "new"])),
        detection.source_at(tmp_path / "new", "new"),
    ):
        with opening as source:
            assert sorted((one.collection, one.label) for one in source.entries) == meant


def test_a_zip_beside_its_unpacked_photos_stays_shut(tmp_path):
    folder_of(tmp_path, {"cat/1.jpg": b"text", "all.zip": zipped("cat/1.jpg")})
    with detection.source_at(tmp_path, "set") as source:
        assert (len(source.entries), source.skipped[0].name) == (1, "all.zip")
