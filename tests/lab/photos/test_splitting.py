from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from teacup.lab.photos import splits
from teacup.lab.photos.splits import HELD_OUT, Wish
from teacup.learn.splitting import Bundle, deal
from tests.factories import Bench, refused, saved
from tests.learn.checks.planted import clutter, frame

SHARES = dict.fromkeys(HELD_OUT, 0.2)
NOTHING_YET = {collection: Counter() for collection in HELD_OUT}


@given(
    st.lists(st.lists(st.integers(1, 30), min_size=3, max_size=12), min_size=2, max_size=4),
    st.integers(0, 9),
)
def test_a_class_with_three_groups_is_on_every_side(sizes, seed):
    bundles = [Bundle(Counter({c: n})) for c, own in enumerate(sizes) for n in own]
    moves = deal(bundles, SHARES, NOTHING_YET, seed)
    sides = {(*bundle.counts, moves.get(place)) for place, bundle in enumerate(bundles)}
    assert len(sides) == 3 * len(sizes)


def test_single_photos_give_exact_shares_and_the_seed_decides_which():
    bundles = [Bundle(Counter({c: 1})) for c in [1] * 100 + [2] * 20]
    first, again, other = (deal(bundles, SHARES, NOTHING_YET, seed) for seed in (0, 0, 1))
    assert sorted(Counter((*bundles[n].counts, to) for n, to in first.items()).values()) == [
        4,
        4,
        20,
        20,
    ]
    assert first == again != other


@pytest.fixture
def grouped(actor):
    bench = Bench.empty(actor)
    for label in ("mug", "glass"):
        for number in range(6):
            bench.add("training", label, 2, group=f"{label} {number}")
    return bench


def test_what_was_shown_is_done_with_groups_kept_whole(grouped):
    split = splits.preview(grouped.actor, grouped.id, Wish())
    assert (split.unnamed, split.short_of_groups, len(split.moves)) == (0, [], 8)
    splits.carry_out(grouped.actor, grouped.id, Wish(), split.token)
    groups = [{one.group for one in grouped.photos(side)} for side in ("training", *HELD_OUT)]
    assert list(map(len, groups)) == [8, 2, 2]
    with refused("have changed"):
        splits.carry_out(grouped.actor, grouped.id, Wish(), split.token)


def test_trained_photos_reach_final_test_only_when_asked_and_noticed(grouped):
    grouped.train()
    careful, asked = (
        splits.preview(grouped.actor, grouped.id, Wish(use_met=b)) for b in (False, True)
    )
    assert {place.collection for place in careful.moves.values()} == {"development"}
    assert (careful.met, careful.met_in_final_test, asked.met_in_final_test) == (24, 0, 4)


def test_with_no_groups_it_promises_nothing(client, bench):
    assert "cannot promise" in client.get(f"/projects/{bench.id}/split").text


def test_one_name_in_two_classes_is_two_objects(actor):
    bench = Bench.empty(actor)
    for number in range(3):
        for label in ("mug", "glass"):
            bench.add("training", label, 2, group=f"object {number}")
    tried = [splits.preview(actor, bench.id, Wish(seed=seed)) for seed in range(5)]
    mug, glass = bench.project.classes
    assert any(one.groups(HELD_OUT[0], mug) != one.groups(HELD_OUT[0], glass) for one in tried)


def test_a_burst_with_no_name_moves_whole(actor):
    bench = Bench.empty(actor)
    for seed in range(4):
        bench.add("training", "mug", [saved(frame(clutter(seed), n)) for n in range(5)])
    moves = splits.preview(actor, bench.id, Wish()).moves
    assert len(moves) == 10
    assert len({((number - 1) // 5, place.collection) for number, place in moves.items()}) == 2
