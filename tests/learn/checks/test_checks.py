"""The checks on photos, each with a fault to find and a look-alike to keep quiet about."""

import dataclasses
import json
import random
from functools import partial

import pytest
from PIL import Image, ImageDraw

from teacup.learn import softmax
from teacup.learn.checks import Measures, check_photos
from teacup.learn.checks.looks import likeness
from teacup.samples import digits, drawn
from tests.factories import picture
from tests.learn.checks.planted import (
    COPIES,
    DEVELOPMENT,
    FINAL_TEST,
    TRAINING,
    UNLABELLED,
    before,
    blurred,
    clutter,
    doodle,
    edited,
    flagged,
    found,
    frame,
    lit,
    photos_of,
    resized,
    shot,
    shots_in,
)

ACROSS = "copy-across-collections"
SHAPES = ("ring", "cross")
RING = doodle("ring", 0, unsteady=0)


def project(**counts):
    """Photos with nothing in common, so many for each class: `training=(20, 20)`."""
    places = [
        (label, {"training": TRAINING, "development": DEVELOPMENT, "final": FINAL_TEST}[name])
        for name, each in counts.items()
        for label, count in enumerate(each)
        for _ in range(count)
    ]
    return [shot(clutter(seed), *place) for seed, place in enumerate(places)]


def doodles(count=60, collection=TRAINING, first=0):
    seeds = range(first, first + count)
    return [shot(doodle(SHAPES[seed % 2], seed), seed % 2, collection) for seed in seeds]


def names(shots):
    return [finding.check for finding in check_photos(photos_of(shots))]


def plain(colour, size=(160, 120)):
    return Image.new("RGB", size, colour)


@pytest.fixture(scope="module")
def clean():
    return project(training=(20, 20), development=(5, 5), final=(5, 5))


@pytest.fixture(scope="module")
def small_digits():
    return shots_in(digits.source())


# Measures


@pytest.mark.parametrize("mode", ["L", "RGB"])
@pytest.mark.parametrize("size", [(1, 1), (8, 8), (512, 1), (1, 512), (49, 300), (512, 512)])
def test_every_picture_gives_one_short_row(mode, size):
    row = Measures().row(clutter(0, size).convert(mode))
    assert len(row) < 1000
    assert Measures().stack([row, row])["side"].tolist() == [max(size)] * 2


# Clean photos


def test_clean_projects_give_no_findings(clean, small_digits):
    assert names(clean) == []
    assert names(small_digits) == []
    assert names(shots_in(drawn.fair())) == []
    assert names(doodles() + doodles(20, DEVELOPMENT, first=100)) == []


# Copies


@pytest.mark.parametrize("edit", COPIES.values(), ids=COPIES)
@pytest.mark.parametrize("collection", [DEVELOPMENT, FINAL_TEST])
def test_a_copy_across_the_split_is_found_and_the_later_one_goes(clean, edit, collection):
    [finding] = found([*clean, edited(clean[3], edit, collection=collection)], ACROSS)
    assert (finding.photos, finding.sets, finding.delete) == ([3, 60], [[3, 60]], [60])


def test_a_development_photo_in_final_test_is_a_copy(clean):
    [finding] = found([clean[40]._replace(collection=FINAL_TEST), *clean], ACROSS)
    assert (finding.sets, finding.delete) == ([[0, 41]], [0])


@pytest.mark.parametrize("collection", [TRAINING, UNLABELLED])
def test_a_copy_that_is_not_across_the_split_is_no_leak(clean, collection):
    assert not found([*clean, clean[3]._replace(collection=collection)], ACROSS)


@pytest.mark.parametrize("collection", [TRAINING, FINAL_TEST])
def test_many_copies_of_one_photo_make_one_set(clean, collection):
    copies = [edited(clean[40], edit, collection=collection) for edit in COPIES.values()]
    [finding] = found(clean + copies, ACROSS)
    assert finding.sets == [[40, *range(60, 60 + len(copies))]]


def test_a_copy_with_burnt_out_highlights_is_found(clean):
    copies = [edited(one, partial(lit, factor=1.7), collection=DEVELOPMENT) for one in clean[:10]]
    assert found(clean + copies, ACROSS)[0].delete == list(range(60, 70))


def test_a_copied_digit_is_found_among_its_look_alikes(small_digits):
    original = next(one for one in small_digits if one.collection is TRAINING)
    copy = edited(original, partial(lit, factor=1.1), collection=DEVELOPMENT)
    assert found([*small_digits, copy], ACROSS)[0].delete == [len(small_digits)]


def test_other_objects_before_the_same_webcam_are_no_copies():
    room = clutter(99, (320, 240))
    shots = [
        shot(
            lit(before(room, clutter(seed), 0.2, seed), 0.8 + seed / 100),
            seed % 2,
            DEVELOPMENT if seed % 3 == 0 else TRAINING,
        )
        for seed in range(40)
    ]
    assert not {ACROSS, "copy-under-two-labels"} & set(names(shots))


def test_a_burst_dealt_out_to_both_sides_is_found():
    frames = [frame(clutter(0), seed, shake=0.002) for seed in range(30)]
    shots = [shot(one, 0, DEVELOPMENT if n >= 20 else TRAINING) for n, one in enumerate(frames)]
    assert found(shots, ACROSS)[0].delete == list(range(20, 30))


def test_the_same_shape_in_another_colour_is_no_copy():
    red, blue = (before(plain("white"), plain(colour)) for colour in ("#c82828", "#2828c8"))
    assert not found([shot(red), shot(blue, collection=DEVELOPMENT)], ACROSS)


def test_blank_pictures_are_copies_only_if_they_are_the_same():
    shots = [shot(plain("white")), *(shot(plain(c), 0, DEVELOPMENT) for c in ("white", "grey"))]
    assert flagged(shots, ACROSS) == {0, 1}


def test_searching_in_small_pieces_finds_the_same_copies(clean, monkeypatch):
    monkeypatch.setattr(likeness, "AT_ONCE", 100)
    monkeypatch.setattr(likeness, "PAIRS_AT_ONCE", 3)
    copies = [edited(one, COPIES["half size"], collection=DEVELOPMENT) for one in clean[:10]]
    assert found(clean + copies, ACROSS)[0].sets == [[one, 60 + one] for one in range(10)]


def test_one_photo_under_two_labels_is_left_for_a_person_to_decide(clean):
    shots = [*clean, edited(clean[3], COPIES["half size"], label=1), clean[4]]
    [finding] = found(shots, "copy-under-two-labels")
    assert (finding.sets, finding.classes) == ([[3, 60]], [0, 1])
    assert not finding.delete + finding.relabel


def test_no_label_is_not_a_second_label(clean):
    assert not found([*clean, clean[3]._replace(label=-1)], "copy-under-two-labels")


@pytest.mark.parametrize("collection", [TRAINING, DEVELOPMENT])
def test_webcam_bursts_are_counted_as_scenes(collection):
    shots = [shot(frame(clutter(seed % 6), seed), 1, collection) for seed in range(50)]
    [finding] = found(shots, "near-identical")
    assert finding.numbers == {"photos": 50, "different": 6}
    assert (finding.classes, finding.collection) == ([1], collection)
    assert sorted(finding.sets) == [list(range(scene, 50, 6)) for scene in range(6)]


@pytest.mark.parametrize(("photos", "scenes"), [(9, 1), (30, 16)])
def test_a_few_repeats_are_not_many(photos, scenes):
    shots = [shot(frame(clutter(seed % scenes), seed)) for seed in range(photos)]
    assert not found(shots, "near-identical")


def test_hundreds_of_different_photos_are_enough_however_often_repeated():
    assert not found([shot(clutter(seed, (18, 14))) for seed in range(210)] * 3, "near-identical")


# Groups


def grouped(shots, **groups):
    names = {photo: name for name, photos in groups.items() for photo in photos}
    return [one._replace(group=names.get(photo, "")) for photo, one in enumerate(shots)]


def test_a_group_on_both_sides_moves_to_the_earliest(clean):
    shots = grouped(clean, blue=[0, 40, 41], red=[42, 50], whole=[1, 2])
    [finding] = found(shots, "group-across-collections")
    assert finding.sets == [[0, 40, 41], [42, 50]]
    assert finding.move == [(40, TRAINING), (41, TRAINING), (50, DEVELOPMENT)]


def test_no_move_is_offered_that_would_empty_a_collection(clean):
    [finding] = found(grouped(clean, monday=range(50)), "group-across-collections")
    assert (len(finding.photos), finding.move) == (50, [])


def test_a_group_may_reach_into_unlabelled_targets(clean):
    shots = grouped([*clean, shot(clutter(99), -1, UNLABELLED)], blue=[0, 60])
    assert not found(shots, "group-across-collections")


# Balance


def test_uneven_classes_name_the_largest_then_the_small_ones():
    [finding] = found(project(training=(10, 30, 11, 4, 0)), "uneven-classes")
    assert (finding.classes, finding.numbers) == ([1, 3, 0], {"most": 30, "fewest": 4})


@pytest.mark.parametrize("counts", [(30, 11), (9, 1), (30, 0)])
def test_a_mild_or_early_imbalance_is_not_uneven(counts):
    assert not found(project(training=counts), "uneven-classes", classes=2)


def test_missing_and_tiny_classes_are_found_in_each_scored_collection():
    shots = project(training=(5, 5, 5, 0), development=(5, 0, 4), final=(2, 1, 0))
    assert [
        (one.check, one.collection, one.classes, one.numbers.get("fewest"))
        for one in check_photos(photos_of(shots, classes=4))
    ] == [
        ("class-missing", DEVELOPMENT, [1], None),
        ("class-missing", FINAL_TEST, [2], None),
        ("class-tiny", DEVELOPMENT, [2], 4),
        ("class-tiny", FINAL_TEST, [1, 0], 1),
    ]


def test_an_empty_collection_misses_no_class():
    assert names(project(training=(5, 5))) == []


# Shortcuts


def staged(backgrounds, things=lambda label, seed: clutter(seed), each=15, share=0.5):
    return [
        shot(before(background, things(label, seed), share, seed), label)
        for label, background in enumerate(backgrounds)
        for seed in range(label * each, (label + 1) * each)
    ]


def shortcuts(shots):
    return [name for name in names(shots) if name.endswith("shortcut")]


def test_a_cloth_for_one_class_is_a_shortcut():
    shots = staged([plain("#4664a0"), plain("#4664a0"), plain("#64965a")])
    [finding] = found(shots, "background-shortcut")
    assert 2 in finding.classes
    assert finding.numbers == {"right": 30, "total": 30}
    assert [{shots[one].label for one in shown} for shown in finding.sets] == [
        {label} for label in finding.classes
    ]


def test_small_objects_on_their_own_cloths_are_a_shortcut():
    cloths = [plain("#4664a0"), plain("#64965a")]
    assert shortcuts(staged(cloths, share=0.25)) == ["background-shortcut"]


def test_a_room_for_each_class_is_a_shortcut():
    rooms = [Image.blend(clutter(90 + n), plain(c), 0.3) for n, c in enumerate(("red", "blue"))]
    assert shortcuts(staged(rooms, share=0.2)) == ["background-shortcut"]


def test_busy_backgrounds_that_change_with_each_photo_can_be_a_shortcut():
    shots = [
        shot(before(Image.blend(clutter(100 + n), plain(tint), 0.3), clutter(n), seed=n), n % 2)
        for n, tint in enumerate(["red", "blue"] * 15)
    ]
    assert shortcuts(shots) == ["background-shortcut"]


def test_one_class_in_dimmer_light_is_a_shortcut(clean):
    shots = [edited(one, partial(lit, factor=0.6)) if one.label else one for one in clean]
    assert shortcuts(shots) == ["brightness-shortcut"]
    assert found(shots, "brightness-shortcut")[0].classes == [1, 0]


@pytest.mark.parametrize("colours", [("red", "blue"), ("black", "white")])
def test_objects_that_differ_in_colour_are_no_shortcut(colours):
    def thing(label, seed):
        return Image.blend(clutter(seed), plain(colours[label]), 0.8)

    assert shortcuts(staged([plain("grey")] * 2, thing, share=0.7)) == []


def test_objects_that_fill_the_photo_are_no_background():
    looks = ["mug", "glass"]
    assert shortcuts([shot(picture(looks[n % 2], seed=n), n % 2) for n in range(40)]) == []


def test_mixed_backgrounds_or_few_photos_are_no_shortcut():
    cloths = [plain("#4664a0"), plain("#64965a")]
    assert shortcuts(staged(cloths, each=9)) == []
    mixed = [
        one._replace(label=1 - one.label) if n % 4 == 0 else one
        for n, one in enumerate(staged(cloths, each=40))
    ]
    assert shortcuts(mixed) == []


# Wrong labels


def with_wrong_label(shots):
    """Photo 6 becomes a perfect ring that is labelled as a cross."""
    return [*shots[:6], shot(RING, 1, shots[6].collection), *shots[7:]]


def test_a_wrong_label_is_found_with_the_right_one():
    [finding] = found(with_wrong_label(doodles()), "probably-mislabelled")
    assert (finding.photos, finding.relabel) == ([6], [(6, 0)])


@pytest.mark.parametrize("group", ["ring", ""])
def test_a_whole_burst_with_the_wrong_label_cannot_vouch_for_itself(group):
    burst = [shot(frame(RING, seed), 1, group=group) for seed in range(6)]
    assert flagged(burst + doodles(90), "probably-mislabelled") == set(range(6))


def test_exact_copies_with_the_wrong_label_cannot_vouch_for_each_other():
    assert flagged([shot(RING, 1)] * 6 + doodles(90), "probably-mislabelled") == set(range(6))


def test_a_lone_suspect_among_hundreds_of_photos_is_a_fluke():
    shots = with_wrong_label(doodles(400))
    assert flagged(shots[:200], "probably-mislabelled") == {6}
    assert not found(shots, "probably-mislabelled")


def test_a_label_that_the_most_similar_photos_share_is_not_doubted():
    kind = [shot(frame(RING, seed).resize((32, 32)), 1) for seed in range(3)]  # small: no burst
    assert not found(kind + doodles(90), "probably-mislabelled")


def test_a_photo_like_no_other_is_odd_rather_than_mislabelled():
    odd = RING.copy()
    ImageDraw.Draw(odd).rectangle((0, 0, 40, 40), "red")
    assert not found([*doodles(), shot(odd, 1)], "probably-mislabelled")


def test_no_label_is_doubted_where_there_is_too_little_to_tell():
    assert not found(with_wrong_label(doodles(16)), "probably-mislabelled")
    guesses = [one._replace(label=0) if n % 5 < 2 else one for n, one in enumerate(doodles(100))]
    assert not found(guesses, "probably-mislabelled")


def test_training_that_is_all_one_group_has_nothing_to_hold_back():
    shots = [one._replace(group="Monday") for one in with_wrong_label(doodles())]
    assert not found(shots, "probably-mislabelled")


@pytest.mark.parametrize("collection", [DEVELOPMENT, FINAL_TEST])
def test_only_training_photos_are_fitted_or_predicted(collection, monkeypatch):
    met = set()
    fit, scores = softmax.fit, softmax.Classifier.scores

    def noted(rows):
        met.update(row.tobytes() for row in rows)
        return rows

    monkeypatch.setattr(softmax, "fit", lambda rows, *rest: fit(noted(rows), *rest))
    monkeypatch.setattr(softmax.Classifier, "scores", lambda self, rows: scores(self, noted(rows)))
    others = with_wrong_label(doodles(40, collection, first=100))
    assert not found(doodles() + others, "probably-mislabelled")
    assert len(met) == 60


@pytest.mark.parametrize("collection", [DEVELOPMENT, FINAL_TEST])
def test_only_training_photos_can_make_a_shortcut(collection):
    shots = staged([plain("#4664a0"), plain("#64965a")])
    assert shortcuts([one._replace(collection=collection) for one in shots]) == []


# Dark and blurred


def test_a_very_dark_photo_is_found_even_with_a_speck_of_light(clean):
    night = lit(clutter(99), 0.15)
    night.putpixel((5, 5), (255, 255, 255))
    [finding] = found([*clean, shot(night)], "very-dark")
    assert finding.photos == finding.delete == [60]


def test_dim_blue_or_white_on_black_is_not_very_dark():
    chalk = plain("black", (256, 256))
    ImageDraw.Draw(chalk).line((20, 20, 230, 200), "white")
    assert not found([shot(lit(clutter(0), 0.5)), shot(plain("blue")), shot(chalk)], "very-dark")


def test_a_blurred_photo_is_found_but_not_a_blurred_background(clean):
    soft = blurred(clutter(99, (512, 384)), 5)
    [finding] = found([*clean, shot(soft), shot(before(soft, clutter(98), 0.3))], "blurred")
    assert finding.photos == finding.delete == [60]


def test_blank_tiny_or_all_soft_pictures_are_not_blurred(clean):
    tiny = resized(blurred(clutter(99), 12), 0.25)
    assert not found([*clean, shot(plain("grey")), shot(tiny)], "blurred")
    assert not found([edited(one, partial(blurred, radius=3)) for one in clean], "blurred")


# The whole list


@pytest.fixture(scope="module")
def faulty():
    shots = with_wrong_label(doodles()) + doodles(4, DEVELOPMENT, first=100)
    shots += [shots[0]._replace(collection=FINAL_TEST), shot(lit(clutter(0), 0.1), -1, UNLABELLED)]
    return grouped(shots, blue=[1, 61])


def test_findings_are_plain_data_with_the_most_serious_first(faulty):
    findings = [dataclasses.asdict(one) for one in check_photos(photos_of(faulty))]
    assert [one["check"] for one in json.loads(json.dumps(findings))] == [
        ACROSS,
        "group-across-collections",
        "class-missing",
        "class-tiny",
        "class-tiny",
        "probably-mislabelled",
        "very-dark",
    ]


def test_the_order_of_the_photos_changes_no_finding(faulty):
    def seen(shots):
        findings = check_photos(photos_of(shots))
        return [(one.check, sorted(shots[n].digest for n in one.photos)) for one in findings]

    assert seen(random.Random(0).sample(faulty, len(faulty))) == seen(faulty)


@pytest.mark.filterwarnings("error")
class TestDegenerateProjects:
    @pytest.mark.parametrize("classes", [0, 1, 100])
    def test_no_photos(self, classes):
        assert check_photos(photos_of([], classes)) == []

    def test_no_labels(self, clean):
        assert names([one._replace(label=-1) for one in clean]) == []

    def test_one_class(self):
        assert names(project(training=(30,), development=(5,))) == []

    def test_one_group(self):
        assert names(grouped(doodles(30), monday=range(30))) == []

    def test_a_group_for_each_class(self):
        assert names(grouped(doodles(30), ring=range(0, 30, 2), cross=range(1, 30, 2))) == []

    @pytest.mark.parametrize("image", [plain("white"), plain("white", (1, 1)), clutter(0)])
    def test_all_photos_the_same(self, image):
        shots = [shot(image, n % 2, TRAINING if n < 30 else DEVELOPMENT) for n in range(40)]
        assert names(shots) == [ACROSS, "copy-under-two-labels", *["near-identical"] * 2]

    def test_all_photos_blank(self):
        shots = [shot(plain("black", (n + 1, 8)), n % 2) for n in range(30)]
        assert names(shots) == ["very-dark"]

    def test_a_hundred_classes(self):
        assert names([shot(clutter(seed, (18, 14)), seed % 100) for seed in range(1000)]) == []
