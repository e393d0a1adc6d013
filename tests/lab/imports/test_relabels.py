"""Tables that name photos which the project already has."""

import pytest

from teacup.formats.sources.detection import source_among
from teacup.formats.sources.reading import Corrections
from teacup.lab.imports.relabels import own_photos_named
from teacup.wording.problems import said
from tests.factories import Bench, as_files, photo


@pytest.fixture
def bench(actor):
    bench = Bench.empty(actor)
    paths = ["train/mug/day1/IMG_3.jpg", "train/mug/day2/IMG_4.jpg", "dev/mug/day1/IMG_4.jpg"]
    bench.drop({path: photo() for path in [*paths, "dev/glass/day3/0007.png", "unlabelled/8.png"]})
    return bench


def changes(bench, files, **corrected):
    """Each changed photo's file and group, with its new label and collection; and the source."""
    with (
        source_among(as_files(files), Corrections(**corrected)) as source,
        bench.actor.viewing(bench.id) as (db, project),
    ):
        rows = dict(own_photos_named(db, project, source))
    photos = [p for at in ("training", "development", "unlabelled") for p in bench.photos(at)]
    found = {(p.file, p.group): rows[p.number] for p in photos if p.number in rows}
    return {key: (row.name, row.collection) for key, row in found.items()}, source


@pytest.mark.parametrize("table", ["id,label\n7,cup", "Art,Foto\ncup,7.0", "0007.png,cup"])
def test_the_file_column_is_found_among_the_projects_photos(bench, table):
    changed, source = changes(bench, {"labels.csv": table.encode()})
    assert changed == {("0007.png", "day3"): ("cup", "development")}
    assert (source.left_out, [one.used for one in source.reading.tables]) == ([], [True])


def test_a_table_alone_asks_and_takes_corrections(bench):
    files = {"labels.csv": b"photo,thing,colour\n7,cup,red\nIMG_3,jug,blue"}
    assert len(changes(bench, files)[1].reading.doubts) == 1
    changed, source = changes(bench, files, label_column="colour")
    assert (sorted(name for name, _ in changed.values()), source.reading.doubts) == (
        ["blue", "red"],
        [],
    )
    assert changes(bench, files, tables={"labels.csv": False})[0] == {}


def test_a_missing_files_row_does_not_reach_an_older_photo(bench):
    table = b"file,label\nday9/IMG_3.jpg,lemon\nday9/IMG_5.jpg,lemon\n0007.png,cup"
    changed, source = changes(bench, {"day9/IMG_5.jpg": photo(), "labels.csv": table})
    assert [*changed] == [("0007.png", "day3")]
    assert "names day9/IMG_3.jpg, which is not" in said(source.left_out[0].problem)


def test_a_path_tells_two_photos_of_one_name_apart(bench):
    table = b"file,label\nday2/IMG_4.jpg,cup\nday2/IMG_3.jpg,cup"
    assert [*changes(bench, {"labels.csv": table})[0]] == [("IMG_4.jpg", "day2")]


def test_a_tables_name_places_only_unlabelled_photos(bench):
    changed, _ = changes(bench, {"test.csv": b"id,label\n7,cup\n8,jug"})
    assert [*changed.values()] == [("cup", "development"), ("jug", "final-test")]


@pytest.mark.parametrize(
    ("name", "table", "words"),
    [
        ("sample_submission.csv", b"id,label\n8,mug", "only an example"),
        ("labels.csv", b"id,label,split\n8,mug,tset", "“tset”"),
        ("labels.csv", b"id,label\n8,mug\n8,glass", "in different ways: mug, glass"),
        ("labels.csv", b"id,label\nIMG_4,glass", "fits 2 photos"),
    ],
)
def test_what_changes_nothing_says_why(bench, name, table, words):
    changed, source = changes(bench, {name: table})
    [why] = source.left_out
    assert changed == {}
    assert words in said(why.problem)
