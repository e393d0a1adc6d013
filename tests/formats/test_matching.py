import pytest

from teacup.formats.sources.matching import Finder
from teacup.formats.sources.source import Label

FILES = ["a.jpg", "a.jpg", "b.jpg", "b.png", "0007.png"]
FINDER = Finder(FILES, [1, 2, 3, 4, 5])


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
        pytest.param(None, "7", [4], id="a name that a spreadsheet took for a number"),
        pytest.param(1, "other.jpg", [], id="another project's ID"),
        pytest.param(1, "b.jpg", [2], id="another project's ID for the same file"),
        pytest.param(5, "7.jpg", [], id="another project's ID with a similar name"),
    ],
)
def test_a_row_names_a_projects_photo(number, file, places):
    assert FINDER.places_in_a_project(row(number, file)) == places


def test_the_ids_of_a_table_that_came_with_the_photos_are_trusted():
    assert FINDER.places_in_a_source(row(1, "other.jpg"), "") == [0]
