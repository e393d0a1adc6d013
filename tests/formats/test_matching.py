import pytest

from teacup.formats.sources.matching import ProjectFinder, SourceFinder
from teacup.formats.sources.source import Entry, Label

FILES = ["a.jpg", "a.jpg", "b.jpg", "b.png", "0007.png"]
GROUPS = ["day1", "day2", "day1", "", ""]
FINDER = ProjectFinder(FILES, [1, 2, 3, 4, 5], [("training", "mug", one) for one in GROUPS])


def row(number, file):
    return Label("labels.csv", file, number, "mug", None, "", only_if_unlabelled=False)


@pytest.mark.parametrize(
    ("number", "file", "places"),
    [
        pytest.param(2, "p0002", [1], id="an ID alone"),
        pytest.param(None, "P0002", [1], id="an ID in the file column"),
        pytest.param(2, "Training/mug/P0002.jpg", [1], id="a download's file"),
        pytest.param(2, "A.jpg", [1], id="an ID tells two of one name apart"),
        pytest.param(None, "a.jpg", [0, 1], id="a name that fits two"),
        pytest.param(None, "images/b.png", [3], id="a path"),
        pytest.param(None, "day2/a.jpg", [1], id="a folder that became a group"),
        pytest.param(None, "day2/b.jpg", [], id="another group's photo"),
        pytest.param(3, "7", [4], id="a number beside another project's ID"),
        pytest.param(None, "7", [4], id="a name that a spreadsheet took for a number"),
        pytest.param(1, "other.jpg", [], id="another project's ID"),
        pytest.param(1, "b.jpg", [2], id="another project's ID for the same file"),
        pytest.param(5, "7.jpg", [], id="another project's ID with a similar name"),
    ],
)
def test_a_row_names_a_projects_photo(number, file, places):
    assert FINDER.places([row(number, file)]) == [places]


def test_the_ids_of_a_table_that_came_with_the_photos_are_trusted():
    finder = SourceFinder([Entry("a.jpg", None, number=1)])
    assert finder.places([row(1, "other.jpg")]) == [[0]]


@pytest.mark.parametrize(
    ("table", "paths", "rows"),
    [
        ("t.csv", ["day1/3.jpg", "day2/4.jpg"], {"day2/3.jpg": None, "day2/4.jpg": 1}),
        ("t.csv", ["day1/3.jpg", "day3/3.jpg"], {"day2/3.jpg": None}),
        ("t.csv", ["3.jpg", "day2/4.jpg"], {"day2/3.jpg": None}),
        ("t.csv", ["3.jpg", "4.jpg"], {"day2/3.jpg": None, "4.jpg": 1}),
        ("t.csv", ["train/cat/1.jpg"], {"test/cat/1.jpg": None}),
        ("t.csv", ["a/1.jpg", "old/a/1.jpg"], {"a/1.jpg": 0, "old/a/1.jpg": 1}),
        ("t.csv", ["1.jpg", "2.jpg"], {"cat/1.jpg": 0, "dog/2.jpg": 1}),
        ("set/meta/t.csv", ["set/images/1.jpg"], {"kaggle/input/images/1.jpg": 0}),
        ("day2/t.csv", ["day1/3.jpg", "day1/4.jpg", "day2/4.jpg"], {"3.jpg": None, "4.jpg": 2}),
        ("day2.csv", ["day1/3.jpg", "day1/4.jpg", "day2/4.jpg"], {"3.jpg": None, "4.jpg": 2}),
        ("299/t.csv", [f"{n}/images/1.jpg" for n in range(300)], {"1.jpg": 299}),
    ],
)
def test_a_row_stays_in_its_own_folder(table, paths, rows):
    finder = SourceFinder([Entry(path, None) for path in paths])
    found = finder.places([row(None, file)._replace(table=table) for file in rows])
    assert found == [[] if place is None else [place] for place in rows.values()]
