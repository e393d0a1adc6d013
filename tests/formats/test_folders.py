import pytest
from hypothesis import given
from hypothesis import strategies as st

from teacup.formats.sources import folders
from teacup.formats.sources.folders import TopFolders
from teacup.intake.files import in_memory
from teacup.wording.problems import said


def read(*paths, **options):
    return folders.read("source", [in_memory(b"text", path) for path in paths], **options)


def places(source):
    return [(entry.collection, entry.label, entry.group) for entry in source.entries]


SPELLINGS = {
    "training": ["Training", "train", "TRAIN", "training_set"],
    "development": ["Development", "dev", "Val", "valid", "validation"],
    "final-test": ["Final test", "test", "final-test", "Testing"],
}


@given(
    wrappers=st.lists(st.sampled_from(["data", "My photos"]), max_size=2),
    spelled=st.none()
    | st.fixed_dictionaries({k: st.sampled_from(v) for k, v in SPELLINGS.items()}),
    classes=st.lists(st.sampled_from(["mug", "Glas ö", "杯", "7", "car"]), min_size=2, unique=True),
    groups=st.sampled_from([[""], ["blue one"], ["a", "b"]]),
)
def test_any_usual_layout_is_read_as_it_was_meant(wrappers, spelled, classes, groups):
    meant = [(c, label, group) for c in spelled or [None] for label in classes for group in groups]
    paths = [
        "/".join(filter(None, [*wrappers, spelled and spelled[c], label, group, "1.jpg"]))
        for c, label, group in meant
    ]
    source = read(*paths)
    assert places(source) == meant
    assert not source.doubtful


def test_spellings_of_one_class_are_one_class():
    source = read("train/Mug/1.jpg", "train/glass/1.jpg", "dev/mug /1.jpg")
    assert source.classes == ["glass", "Mug"]
    assert source.entries[2].label == "Mug"


@pytest.mark.parametrize("inside", ["", "red/"])
def test_train_beside_car_is_a_vehicle_but_worth_asking(inside):
    source = read(f"train/{inside and 'steam/'}1.jpg", f"car/{inside}1.jpg")
    assert (source.classes, source.doubtful) == (["car", "train"], ["train"])


def test_the_answer_to_a_doubt_is_followed():
    source = read("train/mug/1.jpg", "car/red/1.jpg", top_folders=TopFolders.COLLECTIONS)
    assert places(source) == [("training", "mug", "")]
    assert "car/, which is not the name of a collection" in said(source.skipped[0].problem)


def test_a_stray_folder_beside_collections_is_reported():
    source = read("train/mug/1.jpg", "test/mug/1.jpg", "extra/1.jpg")
    assert (source.classes, len(source.skipped)) == (["mug"], 1)


def test_a_split_inside_each_class_is_a_split():
    assert places(read("mug/train/1.jpg", "mug/test/1.jpg", "glass/train/1.jpg")) == [
        ("training", "mug", ""),
        ("final-test", "mug", ""),
        ("training", "glass", ""),
    ]


def test_unlabelled_photos_have_no_class_in_either_layout():
    for paths in (["mug/1.jpg", "glass/1.jpg"], ["train/mug/1.jpg"]):
        assert places(read(*paths, "Unlabeled/day 1/1.jpg"))[-1] == ("unlabelled", None, "day 1")


def test_a_folder_of_documents_is_no_class():
    source = read("all/mug/1.jpg", "all/glass/1.jpg", "docs/about.md")
    assert source.classes == ["glass", "mug"]
    assert source.skipped[0].name == "docs/about.md"


def test_a_lone_folder_that_names_a_known_class_is_no_wrapper():
    assert places(read("mug/blue/1.jpg", known_classes=["Mug"])) == [(None, "mug", "blue")]
