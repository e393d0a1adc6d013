import pytest
from hypothesis import given
from hypothesis import strategies as st

from teacup.errors import BadFile
from teacup.formats.sources.detection import source_in
from teacup.formats.sources.reading import Corrections
from teacup.intake.files import in_memory
from teacup.wording.problems import said
from tests.factories import refused

SHORT = {"training": "T", "development": "D", "final-test": "F", "unlabelled": "U", None: ""}


def read(paths, known=(), **corrections):
    """A path that ends in a slash stands for a photo in that folder."""
    paths = paths.split() if isinstance(paths, str) else paths
    files = [in_memory(b"text", f"{path}1.jpg" if path.endswith("/") else path) for path in paths]
    return source_in("source", files, Corrections(**corrections), known)


def places(source):
    """Each as collection:class:object."""
    return " ".join(
        f"{SHORT[one.collection]}:{one.label or ''}:{one.group}".rstrip(":") or "?"
        for one in source.entries
    )


SPELLINGS = {
    "training": [
        "Training",
        "train",
        "TRAIN",
        "training_set",
        "seg_train",
        "TrainImages",
        "1-train",
    ],
    "development": ["Development", "dev", "Val", "valid", "validation", "val2017"],
    "final-test": ["Final test", "test", "final-test", "Testing", "my test photos", "test_v2"],
}
WRAPPERS = st.lists(st.sampled_from(["data", "My photos", "Pets"]), max_size=2)


@given(
    wrappers=WRAPPERS,
    spelled=st.none()
    | st.fixed_dictionaries({k: st.sampled_from(v) for k, v in SPELLINGS.items()}),
    inner=st.fixed_dictionaries(dict.fromkeys(SPELLINGS, WRAPPERS)),
    classes=st.lists(st.sampled_from(["mug", "Glas ö", "杯", "7", "car"]), min_size=2, unique=True),
    groups=st.sampled_from([[""], ["blue one"], ["a", "b"], ["day 1", "day 2"]]),
)
def test_any_usual_layout_is_read_as_it_was_meant(wrappers, spelled, inner, classes, groups):
    meant = [(c, label, group) for c in spelled or [None] for label in classes for group in groups]
    source = read(
        "/".join([*wrappers, *([spelled[c], *inner[c]] if c else []), label, group, "1.jpg"])
        for c, label, group in meant
    )
    assert [(one.collection, one.label, one.group) for one in source.entries] == meant
    assert not source.reading.doubts


@pytest.mark.parametrize(
    ("paths", "meant"),
    [
        ("train/Mug/ train/glass/ dev/mug/", "T:Mug T:glass D:Mug"),
        ("mug/train/ mug/test/ glass/train/", "T:mug F:mug T:glass"),
        ("mug/ glass/ Unlabeled/day1/", ":mug :glass U::day1"),
        ("train/mug/ Unlabeled/day1/", "T:mug U::day1"),
        ("Data/mug/ Data/glass/ Unlabelled/", ":mug :glass U"),
        ("all/mug/ all/glass/ docs/about.md", ":mug :glass"),
        ("mug/blue/ mug/red/ glass/", ":mug:blue :mug:red :glass"),
        ("mug/blue/ mug/red/ glass/blue/ glass/red/", ":mug:blue :mug:red :glass:blue :glass:red"),
        ("train/mug/blue/ train/mug/red/", "T:mug:blue T:mug:red"),
        ("train/mug/a/ train/mug/b/ dev/mug/c/", "T:mug:a T:mug:b D:mug:c"),
        ("train/car/ train/train/ test/train/", "T:car T:train F:train"),
        # Prefixes, suffixes, doubles and wrappers
        ("s_train/s_train/a/ s_train/s_train/b/ s_test/s_test/a/ s_pred/s_pred/", "T:a T:b F:a U"),
        ("train/train/cat/ train/train/dog/ test/cat/", "T:cat T:dog F:cat"),
        ("train/pets/cat/ train/pets/dog/", "T:cat T:dog"),
        ("cat/cat/ dog/images/", ":cat :dog"),
        ("cat_train/ cat_test/ dog_train/", "T:cat F:cat T:dog"),
        ("train/train_cat/ train/train_dog/ test/test_cat/", "T:cat T:dog F:cat"),
        ("pets/cat/ pets/dog/ test/cat/", ":cat :dog F:cat"),
        ("cat/ dog/ test/cat/", ":cat :dog F:cat"),
        ("my_test/cat/ my_test/dog/", ":cat :dog"),
        ("rose/ iris/ flowers/rose/ flowers/iris/", ":rose :iris :rose :iris"),
        # Classes that only sound like collections or parts
        ("toy_train/ test_tube/", ":toy_train :test_tube"),
        ("positive_test/ negative_test/", ":positive_test :negative_test"),
        ("test1/ test2/", ":test1 :test2"),
        ("part1/ part2/", ":part1 :part2"),
        ("cat/Ann/a/ cat/Ann/b/ dog/Ann/a/", ":cat:Ann/a :cat:Ann/b :dog:Ann/a"),
        ("class1/cup/ class2/pot/", ":class1:cup :class2:pot"),
        # Test photos with no label
        ("train/cat/ train/dog/ test/", "T:cat T:dog U"),
        ("train/cat/ train/dog/ test1/test1/", "T:cat T:dog U"),
        ("train/cat/ train/dog/ test/unknown/", "T:cat T:dog U"),
        ("train/cat/ train/unknown/ test/unknown/", "T:cat T:unknown F:unknown"),
        ("test/", "F"),
        # One set in parts
        ("part1/cat/ part2/dog/", ":cat :dog"),
        ("pets-001/train/cat/ pets-002/train/dog/ pets-002/test/cat/", "T:cat T:dog F:cat"),
        ("train/batch1/cat/ train/batch2/dog/ test/cat/", "T:cat T:dog F:cat"),
        ("train_1/cat/ train_2/dog/ test/cat/", "T:cat T:dog F:cat"),
        # A small folder beside the set
        ("Dataset/cat/ Dataset/dog/ Examples/", ":cat :dog U"),
        ("Pets/cat/ Pets/dog/ samples/fox/", ":cat :dog U::fox"),
        ("Examples/cat/ Examples/dog/ Data/cat/ Data/dog/", "U::cat U::dog :cat :dog"),
        ("Pets/train/cat/ Pets/test/cat/ posters/", "T:cat F:cat U"),
    ],
)
def test_folders_are_read_without_a_question(paths, meant):
    source = read(paths)
    assert places(source) == meant
    assert not source.reading.doubts or paths == "test/"


@pytest.mark.parametrize(
    ("paths", "first", "second", "slight"),
    [
        ("train/ car/", ":train :car", "T :car", True),
        ("valid/ invalid/", ":valid :invalid", "D :invalid", True),
        ("cat/ dog/ test/", ":cat :dog U", ":cat :dog :test", True),
        (
            "train/steam/ train/toy/ car/red/ bus/red/",
            ":train:steam :train:toy :car:red :bus:red",
            "T:steam T:toy",
            False,
        ),
        (
            "Ann/mug/ Ann/cup/ Ben/mug/ Ben/cup/",
            ":Ann:mug :Ann:cup :Ben:mug :Ben:cup",
            ":mug:Ann :cup:Ann :mug:Ben :cup:Ben",
            False,
        ),
        (
            "day1/mug/ day1/cup/ day2/mug/",
            ":mug:day1 :cup:day1 :mug:day2",
            ":day1:mug :day1:cup :day2:mug",
            True,
        ),
        (
            "Pets/cat/ Pets/dog/ Pets/fox/ Pets/owl/ posters/",
            ":Pets:cat :Pets:dog :Pets:fox :Pets:owl :posters",
            ":cat :dog :fox :owl U",
            False,
        ),
        ("train/a/ test-tube/a/", ":train:a :test-tube:a", "T:a F:a", False),
        (
            "train/Ann/ test-tube/Ann/ cat/Ann/",
            ":train:Ann :test-tube:Ann :cat:Ann",
            "T:Ann F:Ann",
            False,
        ),
        ("train/Ann/ car/Ann/ bus/Ann/", ":train:Ann :car:Ann :bus:Ann", "T:Ann", False),
        ("mug/blue/ mug/red/ misc/", ":mug:blue :mug:red :misc", ":blue :red U", False),
        (
            "sign-001/Ann/ sign-001/Ben/ sign-002/Ann/",
            ":Ann :Ben :Ann",
            ":sign-001:Ann :sign-001:Ben :sign-002:Ann",
            True,
        ),
        ("photos/Ann/ photos/Ben/ art/", ":photos:Ann :photos:Ben :art", ":Ann :Ben U", False),
        (
            "stage1/Ann/ stage1/Ben/ stage2/Ann/",
            ":Ann :Ben :Ann",
            ":stage1:Ann :stage1:Ben :stage2:Ann",
            False,
        ),
        ("car/ bus/ train/ test/", ":car :bus :train :test", "T F", True),
        (
            "Ann/train/cat/ Ann/train/dog/ Ben/train/cat/ Ben/test/dog/",
            "T:Ann:cat T:Ann:dog T:Ben:cat F:Ben:dog",
            "T:cat:Ann T:dog:Ann T:cat:Ben F:dog:Ben",
            False,
        ),
        ("0_1.jpg 0_2.jpg 1_1.jpg 1_2.jpg", "? ? ? ?", ":0 :0 :1 :1", False),
        ("a1.jpg a2.jpg b1.jpg b2.jpg", "? ? ? ?", ":a :a :b :b", False),
    ],
)
def test_each_choice_of_a_doubt_gives_its_reading_and_settles_it(paths, first, second, slight):
    source = read(paths)
    (doubt,) = source.reading.doubts
    assert (places(source), doubt.slight, source.reading.plain) == (first, slight, False)
    assert len({said(words) for words, _ in doubt.choices}) == 2
    for (_, corrections), meant in zip(doubt.choices, (first, second), strict=True):
        chosen = read(paths, **dict(corrections))
        assert (places(chosen), chosen.reading.doubts) == (meant, [])


@pytest.mark.parametrize(
    ("paths", "meant"),
    [
        ("cat.1.jpg cat.2.jpg dog.1.jpg dog.a3f.jpg", ":cat :cat :dog :dog"),
        ("pets/Cat(1).jpg pets/cat2.jpg pets/sea_lion_1.jpg pets/3-sea_lion.jpg", None),
        (
            "train/cat1.jpg train/cat2.jpg train/dog1.jpg train/dog2.jpg test/",
            "T:cat T:cat T:dog T:dog U",
        ),
        ("train/cat/ train/dog/ test/cat_1.jpg", "T:cat T:dog F:cat"),
        (
            "train_cat_1.jpg test_cat_1.jpg train_dog_1.jpg train_dog_2.jpg",
            "T:cat F:cat T:dog T:dog",
        ),
        ("part1/cat1.jpg part1/dog1.jpg part2/cat2.jpg part2/dog2.jpg", ":cat :dog :cat :dog"),
    ],
)
def test_names_of_files_label_what_folders_do_not(paths, meant):
    source = read(paths)
    assert places(source) == (meant or ":Cat :Cat :sea_lion :sea_lion")
    assert (source.reading.label_in_names, source.reading.doubts) == (True, [])
    assert places(read(paths, label_in_names=True)) == places(source)
    assert places(read(paths, label_in_names=False)) != places(source)


@pytest.mark.parametrize(
    "other", ["DSC_000", "IMG_E000", "PXL_2024_", "Screenshot ", "Copy of IMG_", "P100", "cat."]
)
def test_what_a_camera_calls_a_photo_is_no_label(other):
    source = read([f"{start}{n}.jpg" for start in ("IMG_000", other) for n in range(3)])
    assert (source.classes, source.reading.label_in_names, source.reading.doubts) == ([], None, [])


def test_names_overrule_class_folders_only_when_asked():
    paths = "mug/tea1.jpg mug/milk1.jpg cup/tea2.jpg cup/milk2.jpg"
    assert (read(paths).classes, read(paths).reading.plain) == (["cup", "mug"], True)
    assert read(paths, label_in_names=True).classes == ["milk", "tea"]


def test_a_stray_folder_beside_collections_is_reported():
    source = read("train/mug/ test/mug/ extra/")
    assert source.classes == ["mug"]
    assert "extra/, which is not the name of a collection" in said(source.skipped[0].problem)


def test_known_classes_settle_which_level_is_the_class():
    assert places(read("mug/blue/", ["Mug"])) == ":mug:blue"
    source = read("Ann/mug/ Ann/cup/ Ben/mug/ Ben/cup/", ["mug"])
    assert (source.classes, source.reading.doubts) == (["cup", "mug"], [])


def test_a_wrapper_is_a_level_that_can_be_corrected():
    paths = "mug/blue/ mug/red/"
    assert read(paths).reading.levels == [("nothing", ["mug"]), ("class", ["blue", "red"])]
    assert places(read(paths, levels=["class", "object"])) == ":mug:blue :mug:red"
    with refused("has 2 levels of folders, as in mug/blue/", BadFile):
        read(paths, levels=["class"])


def test_one_class_or_collection_for_everything():
    paths = "train/mug/ test/cup/ unlabelled/"
    assert places(read(paths, label="pot")) == "T:pot F:pot :pot"
    assert read(paths, label="pot").classes == ["pot"]
    assert places(read(paths, label="pot", collection="development")) == "D:pot D:pot D:pot"
    assert places(read(paths, collection="unlabelled")) == "U U U"


@pytest.mark.parametrize(
    ("paths", "plain"),
    [
        ("mug/ cup/", True),
        ("set/train/mug/ set/train/cup/ set/test/mug/ set/unlabelled/", True),
        ("mug/a/ cup/b/", False),
        ("x_train/mug/ x_test/mug/", False),
        ("train/mug/ train/cup/ test/", False),
        ("Data/mug/ Data/cup/ Examples/", False),
    ],
)
def test_only_the_usual_layouts_are_plain(paths, plain):
    assert read(paths).reading.plain is plain


@given(
    st.lists(
        st.lists(
            st.sampled_from(
                ["train", "test1", "data", "mug", "cup", "part1", "part2", "demo", "unlabelled"]
            ),
            max_size=4,
        ),
        max_size=6,
    )
)
def test_a_reading_given_back_as_corrections_changes_nothing(folders):
    paths = ["/".join([*path, "1.jpg"]) for path in folders]
    source = read(paths)
    assert len(source.entries) + len(source.skipped) == len(paths)
    again = read(paths, levels=[level.role for level in source.reading.levels])
    assert places(again) == places(source)


def test_very_deep_folders_make_few_levels():
    assert len(read(["a/" * 500, "b/" * 500]).reading.levels) < 30
