from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teacup.errors import NotFound, Refusal
from teacup.lab.imports import additions
from teacup.lab.photos import albums, erasure, selections, snapshots, tallies, undoing
from teacup.lab.projects import classes, projects
from teacup.terms import Collection
from teacup.wording.problems import said
from tests.factories import Bench, on_disk_anywhere, photo, refused


def ids(photos):
    return [one.id for one in photos]


def test_a_bad_file_is_named_and_the_rest_are_kept(actor):
    bench = Bench.empty(actor)
    receipt = bench.add("training", "mug", [photo(), b"%PDF-1.4", photo()])
    assert list(map(said, receipt.skipped)) == ["1.jpg is a PDF, not a photo."]
    assert ids(bench.photos("training")) == ["P0001", "P0002"]


def test_an_id_is_never_used_again(bench):
    selections.put_in_bin(bench.actor, bench.id, [14])
    erasure.empty_bin(bench.actor, bench.id)
    bench.add("unlabelled")
    assert ids(bench.photos("unlabelled")) == ["P0015"]


def test_a_photo_is_not_doubled_and_its_twin_is_named(actor):
    bench, same = Bench.empty(actor), photo()
    assert [twin.number for twin in bench.add("training", "mug", [same, same]).already_here] == [1]
    (twin,) = bench.add("development", "glass", [same]).elsewhere
    assert (twin.number, twin.collection, twin.label) == (1, "training", "mug")
    assert bench.project.count() == 1
    for _ in range(2):
        additions.keep_both(actor, bench.id, [(twin.number, twin.wanted)])
    assert ids(bench.photos("development")) == ["P0002"]


def test_undo_puts_back_collection_and_label(bench):
    change = selections.move(bench.actor, bench.id, [1, 5], Collection.UNLABELLED, None)
    assert [one.class_number for one in bench.photos("unlabelled")] == [None, None]
    undoing.undo(bench.actor, bench.id, change.id)
    assert [one.class_number for one in bench.photos("training")] == [1] * 4 + [2] * 4


def test_an_unlabelled_photo_needs_a_class_to_leave(bench):
    bench.add("unlabelled")
    with refused("need a class"):
        selections.move(bench.actor, bench.id, [15], Collection.TRAINING, None)


def test_removing_a_class_bins_its_photos_and_can_be_undone(bench):
    with refused("needs two classes"):
        classes.remove(bench.actor, bench.id, 1)
    classes.add(bench.actor, bench.id, "cup", "")
    change = classes.remove(bench.actor, bench.id, 1)
    assert ([one.name for one in bench.project.classes], bench.project.count()) == (
        ["glass", "cup"],
        7,
    )
    undoing.undo(bench.actor, bench.id, change.id)
    assert (len(bench.project.classes), bench.project.count()) == (3, 14)


@pytest.mark.parametrize("names", [["mug"], ["mug", "MUG "], [str(n) for n in range(101)]])
def test_a_project_needs_two_to_a_hundred_different_classes(actor, names):
    with pytest.raises(Refusal):
        Bench.empty(actor, names)
    assert not projects.listed(actor)


def test_erasing_removes_the_bytes_once_no_project_shows_them(actor):
    bench, data = Bench.empty(actor), photo(size=(300, 200))
    bench.add("training", "mug", [data])
    copy = projects.copy(actor, bench.id, "Copy")
    selections.put_in_bin(actor, bench.id, [1])
    erasure.empty_bin(actor, bench.id)
    with pytest.raises(NotFound):
        albums.picture(actor, bench.id, 1, thumbnail=True)
    assert albums.picture(actor, copy.id, 1, thumbnail=False) == data
    assert on_disk_anywhere(actor.lab, data)
    projects.put_in_bin(actor, copy.id)
    projects.erase(actor, copy.id)
    assert not on_disk_anywhere(actor.lab, data)


STEP = st.tuples(
    st.sampled_from(["move", "delete", "restore", "erase", "undo"]),
    st.sets(st.integers(1, 14), min_size=1),
    st.sampled_from(Collection),
    st.sampled_from([None, 1, 2]),
)


@given(steps=st.lists(STEP, max_size=6))
def test_counts_and_checksums_follow_any_changes(bench, steps):
    actor, project_id, made = bench.actor, projects.copy(bench.actor, bench.id, "Copy").id, []
    for step, numbers, collection, label in steps:
        with suppress(Refusal):
            if step == "move":
                made.append(selections.move(actor, project_id, numbers, collection, label))
            elif step == "delete":
                made.append(selections.put_in_bin(actor, project_id, numbers))
            elif step == "restore":
                made.append(selections.restore(actor, project_id, numbers))
            elif step == "erase":
                erasure.empty_bin(actor, project_id)
            elif made:
                undoing.undo(actor, project_id, made.pop(0).id)
    with actor.viewing(project_id) as (db, project):
        for collection in Collection:
            photos, _ = snapshots.snapshot(db, project, collection)
            assert project.count(collection) == len(photos)
            assert project.checksum(collection) == tallies.checksum(photos.tolist())
