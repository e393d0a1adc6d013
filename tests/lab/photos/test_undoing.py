import random
from contextlib import suppress

import pytest

from teacup.edits import Edit
from teacup.errors import Refusal
from teacup.lab.photos import erasure, places, selections, undoing
from teacup.lab.projects import classes
from teacup.terms import Collection
from tests.factories import every_row, refused


def everywhere(bench):
    with bench.actor.viewing(bench.id) as (db, project):
        return places.of(db, project, range(1, 15))


def undo(bench, change):
    return undoing.undo(bench.actor, bench.id, change.id)


def names(bench):
    return [one.name for one in bench.project.classes]


@pytest.fixture
def removal(bench):
    classes.add(bench.actor, bench.id, "cup", "")
    return classes.remove(bench.actor, bench.id, 1)


def test_undoing_a_grouping_keeps_a_later_relabel(bench):
    grouping = selections.name_group(bench.actor, bench.id, [1], "blue mug")
    selections.move(bench.actor, bench.id, [1], None, 2)
    undo(bench, grouping)
    assert everywhere(bench)[1] == (Collection.TRAINING, 2, "", False)
    with refused("undone already"):
        undo(bench, grouping)


def test_undoing_a_relabel_leaves_a_deleted_photo_in_the_bin(bench):
    relabel = selections.move(bench.actor, bench.id, [1], None, 2)
    selections.put_in_bin(bench.actor, bench.id, [1])
    undo(bench, relabel)
    assert everywhere(bench)[1] == (Collection.TRAINING, 1, "", True)


def test_undo_says_what_it_could_not_put_back(bench, client):
    move = selections.move(bench.actor, bench.id, [1, 2, 3, 4], Collection.DEVELOPMENT, None)
    selections.move(bench.actor, bench.id, [1], Collection.FINAL_TEST, None)
    selections.put_in_bin(bench.actor, bench.id, [2])
    erasure.empty_bin(bench.actor, bench.id)
    page = client.post(f"/projects/{bench.id}/changes/{move.id}/undo").text
    for words in ("Undid that for 2 photos", "1 photo stays as it is", "1 photo has been erased"):
        assert words in page
    assert "/undo" not in page


def test_undo_refuses_once_the_bin_is_emptied(bench, removal):
    erasure.empty_bin(bench.actor, bench.id)
    with refused("erased for good"):
        undo(bench, removal)
    assert names(bench) == ["glass", "cup"]


@pytest.mark.parametrize(("other", "name"), [("beaker", "mug"), ("MUG", "mug (2)")])
def test_a_class_returns_under_its_own_name_if_that_is_free(bench, removal, other, name):
    for seen, taken in (("cup", "mug"), ("mug", other)):
        classes.rename(bench.actor, bench.id, 3, Edit(taken, [seen]))
    assert undo(bench, removal).class_back == name
    assert names(bench) == [name, "glass", other]


def test_restored_photos_bring_their_class_back_until_that_is_undone(bench, removal):
    change = selections.restore(bench.actor, bench.id, [13])
    assert everywhere(bench)[13] == (Collection.FINAL_TEST, 1, "", False)
    assert names(bench) == ["mug", "glass", "cup"]
    assert undo(bench, change).classes_gone == ["mug"]
    assert names(bench) == ["glass", "cup"]


def any_change(bench, chance):
    own, some = (bench.actor, bench.id), chance.sample(range(1, 15), 5)
    label = chance.randint(1, 3)
    return chance.choice(
        [
            lambda: selections.move(*own, some, chance.choice(list(Collection)), label),
            lambda: selections.move(*own, some, chance.choice(list(Collection)), None),
            lambda: selections.move(*own, some, None, label),
            lambda: selections.name_group(*own, some, chance.choice(["", "red", "blue"])),
            lambda: selections.put_in_bin(*own, some),
            lambda: selections.restore(*own, some),
            lambda: classes.remove(*own, chance.choice(bench.project.classes).number),
        ]
    )()


def history(bench, chance):
    """Some changes, each with the places before and after it."""
    classes.add(bench.actor, bench.id, "cup", "")
    made = []
    while len(made) < 12:
        with suppress(Refusal):
            made.append((everywhere(bench), any_change(bench, chance), everywhere(bench)))
    return made


@pytest.mark.parametrize("seed", range(5))
def test_undoing_the_newest_first_retraces_every_step(bench, seed):
    for before, change, _ in reversed(history(bench, random.Random(seed))):
        undo(bench, change)
        assert everywhere(bench) == before
    assert names(bench) == ["mug", "glass", "cup"]


@pytest.mark.parametrize("seed", range(10))
def test_undoing_in_any_order_touches_only_what_is_as_the_change_left_it(bench, seed):
    chance = random.Random(seed)
    made = history(bench, chance)
    for before, change, after in chance.sample(made, len(made)):
        found, claimed = everywhere(bench), 0
        with suppress(Refusal):
            claimed = undo(bench, change).put_back
        left = everywhere(bench)
        assert claimed == sum(left[number] != found[number] for number in left)
        live = [None, *(one.number for one in bench.project.classes)]
        for n, place in left.items():
            for old, new, was, now in zip(before[n], after[n], found[n], place, strict=True):
                assert now == was or (was, now) == (new, old)
            assert (place.class_number is None) == (place.collection is Collection.UNLABELLED)
            assert place.deleted or place.class_number in live


def test_an_erased_photo_leaves_no_name_in_undo(bench):
    named = selections.name_group(bench.actor, bench.id, [1], "Ada's mug")
    selections.put_in_bin(bench.actor, bench.id, [1])
    erasure.empty_bin(bench.actor, bench.id)
    assert "Ada" not in repr(every_row(bench.actor.lab)["change"])
    with refused("erased for good"):
        undoing.undo(bench.actor, bench.id, named.id)
