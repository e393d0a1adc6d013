import random
import zipfile

import pytest

from teacup.errors import BadFile
from teacup.intake import files
from teacup.intake.files import in_folder, in_memory, in_zip
from tests.factories import folder_of, refused, zip_of


def paths_in(data):
    with in_zip(in_memory(data, "photos.zip")) as (found, _):
        return [file.path for file in found]


def test_clutter_is_passed_over_in_zips_and_folders(tmp_path):
    names = ["mug/a.jpg", "__MACOSX/mug/._a.jpg", "mug/._a.jpg", ".DS_Store", "mug/Thumbs.db"]
    contents = dict.fromkeys(names, b"x")
    assert paths_in(zip_of(contents)) == ["mug/a.jpg"]
    assert [file.path for file in in_folder(folder_of(tmp_path, contents))] == ["mug/a.jpg"]


@pytest.mark.parametrize(
    "spelling",
    ["Smörgås".encode("cp850"), "Smörgås".encode(), "Smo\u0308rga\u030as".encode()],
    ids=["Windows", "Linux", "macOS"],
)
def test_accents_survive_a_zip_that_does_not_say_how_it_spells(spelling):
    stand_in = "x" * len(spelling)
    data = zip_of({f"{stand_in}\\a.jpg": b"1"}).replace(stand_in.encode(), spelling)
    assert paths_in(data) == ["Smörgås/a.jpg"]


def test_paths_cannot_point_outside():
    assert paths_in(zip_of({"../../mug/a.jpg": b"1", "/glass/b.jpg": b"2"})) == [
        "glass/b.jpg",
        "mug/a.jpg",
    ]


def test_a_folder_that_links_to_itself_is_read_once(tmp_path):
    folder_of(tmp_path, {"mug/a.jpg": b"1"})
    (tmp_path / "mug" / "again").symlink_to(tmp_path)
    assert len(in_folder(tmp_path)) == 1


def test_a_zip_that_expands_enormously_is_refused_unopened(tmp_path):
    with zipfile.ZipFile(tmp_path / "z", "w") as archive:
        archive.writestr("mug/a.jpg", b"0")
        archive.infolist()[0].file_size = 2_000_000_000
    with refused(r"photos\.zip would unpack to far more", BadFile):
        paths_in((tmp_path / "z").read_bytes())


@pytest.mark.parametrize("limit", ["MAX_FILES", "MAX_INDEX_BYTES"])
def test_too_many_files_are_refused(monkeypatch, limit):
    monkeypatch.setattr(files, limit, {"MAX_FILES": 2, "MAX_INDEX_BYTES": 100}[limit])
    with refused("holds more than", BadFile):
        paths_in(zip_of(dict.fromkeys("abc", b"")))


def test_a_file_in_a_zip_may_be_longer_than_a_table_of_contents(monkeypatch):
    monkeypatch.setattr(files, "MAX_INDEX_BYTES", 1000)
    data = random.randbytes(10_000)
    with in_zip(in_memory(zip_of({"a.jpg": data}), "photos.zip")) as ((file,), _):
        assert file.read() == data


def test_a_cut_off_zip_is_called_damaged():
    with refused(r"photos\.zip is damaged", BadFile):
        paths_in(zip_of({"a.jpg": b"1"})[:-30])
