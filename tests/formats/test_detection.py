import pytest

from teacup.errors import BadFile
from teacup.formats.sources import detection
from tests.factories import as_files, refused, zip_of


@pytest.mark.parametrize(("paths", "name"), [("set/a.jpg set/b.jpg", "set"), ("a.jpg b.jpg", "")])
def test_a_source_is_named_after_the_one_thing_that_was_brought(paths, name):
    with detection.source_among(as_files(dict.fromkeys(paths.split(), b""))) as source:
        assert source.name == name


def test_zips_share_the_limit_on_files_and_their_clutter_counts(monkeypatch):
    monkeypatch.setattr(detection, "MAX_FILES", 5)
    one = zip_of(dict.fromkeys([".a", ".b", "c.jpg"], b""))
    files = as_files({"mug.zip": one, "glass.zip": one})
    with refused("holds more than 5 files", BadFile), detection.source_among(files):
        pass
