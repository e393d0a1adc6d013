"""A look is clean exactly when nothing of its owner's has met its photos."""

from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule, run_state_machine_as_test
from PIL import Image, ImageOps

from teacup.errors import Refusal
from teacup.intake.files import in_memory
from teacup.intake.working_copy import WorkingCopy
from teacup.lab.exports import downloads
from teacup.lab.insight import live
from teacup.lab.photos import albums, erasure, selections
from teacup.lab.projects import projects
from teacup.lab.runs import evaluations, runs
from teacup.terms import Collection, Met
from tests.factories import Bench, School, on_disk_anywhere, picture, refused, saved

ALTERED = {
    "resized": lambda image: image.resize((150, 112), Image.Resampling.LANCZOS),
    "mirrored": ImageOps.mirror,
    "turned": lambda image: image.transpose(Image.Transpose.ROTATE_90),
    "upside down": ImageOps.flip,
}


def original(seed=None):
    return picture("mug", (240, 180), seed)


def download(bench):
    return b"".join(downloads.whole_project(bench.actor, bench.id).pieces)


def copied(bench):
    return Bench(bench.actor, projects.copy(bench.actor, bench.id, "Copy").id)


def erase(bench, number):
    selections.put_in_bin(bench.actor, bench.id, [number])
    erasure.empty_bin(bench.actor, bench.id)


def try_live(bench, data, origin):
    return live.answer(bench.actor, bench.id, 1, in_memory(data, "a.jpg"), origin)


def look(bench, run=1):
    """The first look's reasons, once it is sure that the page before it gave the same."""
    runs.choose(bench.actor, bench.id, run)
    warned = evaluations.seal(bench.actor, bench.id, run).exposed
    evaluation = bench.predict(run, "final-test", look=1).evaluation
    assert evaluation.reasons == {how: len(numbers) for how, numbers in warned.items()}
    assert evaluation.clean == (not warned)
    return evaluation.reasons


def test_a_download_from_before_the_look_is_no_way_to_look_again(bench):
    bench.train(), bench.train()
    before = download(bench)
    assert look(bench) == {}
    assert look(Bench.opened(bench.actor, before), run=2) == {Met.LOOKED_AT: 2}


def test_scoring_the_photos_in_a_copy_spoils_the_original(bench):
    bench.train()
    copy = copied(bench)
    selections.move(bench.actor, copy.id, [13, 14], Collection.DEVELOPMENT, None)
    copy.predict(1)
    assert look(bench) == {Met.USED_ELSEWHERE: 2}


def test_erasing_the_project_that_looked_changes_nothing(bench):
    bench.train()
    copy = copied(bench)
    look(copy)
    projects.put_in_bin(bench.actor, copy.id)
    projects.erase(bench.actor, copy.id)
    assert look(bench) == {Met.LOOKED_AT: 2}


@pytest.mark.only_on("sqlite")
@pytest.mark.parametrize("fate", ["kept", "in the bin", "erased"])
@pytest.mark.parametrize("how", ALTERED)
def test_an_altered_copy_of_a_training_photo_is_known(bench, how, fate):
    image = original()
    bench.add("training", "mug", [saved(image)])
    bench.train()
    if fate != "kept":
        selections.put_in_bin(bench.actor, bench.id, [15])
    if fate == "erased":
        erasure.empty_bin(bench.actor, bench.id)
    bench.add("final-test", "mug", [saved(ALTERED[how](image)), saved(original())])
    assert look(bench) == {Met.USED: 1}


def test_what_is_kept_of_an_erased_photo_is_not_the_photo(bench):
    bench.add("training", "mug", [saved(original())])
    data = albums.picture(bench.actor, bench.id, 15, thumbnail=True)
    bench.train()
    erase(bench, 15)
    assert not on_disk_anywhere(bench.actor.lab, data)


@pytest.mark.parametrize("origin", ["file", "camera", "drawing"])
def test_try_it_live_does_not_believe_where_a_picture_came_from(bench, origin):
    sealed, later = original(), saved(original())
    bench.add("final-test", "mug", [saved(sealed)])
    bench.train()
    for image in (sealed, *(alter(sealed) for alter in ALTERED.values())):
        with refused("is in Final test"):
            try_live(bench, saved(image), origin)
    assert try_live(bench, later, origin)
    bench.add("final-test", "mug", [later])
    assert look(bench) == {Met.USED: 1}


@pytest.mark.parametrize("origin", ["file", "camera"])
def test_a_copy_of_a_picture_that_was_tried_is_known(bench, origin):
    bench.train()
    try_live(bench, saved(image := original()), origin)
    bench.add("final-test", "mug", [saved(ALTERED["resized"](image))])
    assert look(bench) == {Met.USED: 1}


def on_the_desk(seed):
    """A small object, different for each seed, before a webcam that never moves."""
    desk = picture("cup", (320, 240), seed=0)
    desk.paste(picture("mug", (50, 50), seed).rotate(seed * 40), (100 + 3 * seed, 95))
    return saved(desk, quality=90)


@pytest.mark.only_on("sqlite")
def test_new_objects_on_the_same_desk_are_not_taken_for_erased_or_tried_ones(bench):
    bench.add("training", "mug", list(map(on_the_desk, range(1, 20, 2))))
    bench.train()
    bench.add("final-test", "mug", list(map(on_the_desk, range(2, 20, 4))))
    for seed in range(4, 20, 4):
        assert try_live(bench, on_the_desk(seed), "camera")
    selections.put_in_bin(bench.actor, bench.id, range(15, 25))
    erasure.empty_bin(bench.actor, bench.id)
    assert look(bench) == {}


@pytest.mark.only_on("sqlite")
def test_a_sample_starts_afresh_for_its_own_photos_only(bench):
    bench.train()
    first = Bench.sample(bench.actor, "drawn")
    first.train()
    assert look(first) == {}
    second, third = (Bench.sample(bench.actor, "drawn") for _ in range(2))
    second.train(), third.train()
    second.add("final-test", "mug", [albums.picture(bench.actor, bench.id, 1, thumbnail=False)])
    assert look(second) == {Met.USED_ELSEWHERE: 1}
    assert look(third) == {Met.LOOKED_AT: 20}  # it was started before that look


def test_what_one_learner_has_seen_does_not_count_against_another(school):
    bench = Bench.ready(school.learner())
    bench.train()
    before = download(bench)
    assert look(bench) == {}
    assert look(Bench.opened(school.learner(), before)) == {}


def test_the_first_teacher_keeps_what_was_seen_before_there_were_accounts(bench):
    bench.train()
    copy = copied(bench)
    look(copy)
    teacher = School(bench.actor.lab).teacher
    assert look(Bench(teacher, bench.id)) == {Met.LOOKED_AT: 2}


class Learner(RuleBasedStateMachine):
    """The model of the rule is `met`: every picture that any run has trained on or scored."""

    which = st.integers(0, 99)
    pictures = st.tuples(st.integers(0, 3), st.sampled_from([None, *ALTERED]))
    collections = st.sampled_from(["training", "development", "final-test"])

    def __init__(self, school, looks):
        super().__init__()
        self.looks = looks
        self.met, self.files, self.shows = set(), [], {}
        self.benches = [Bench.empty(school.learner())]
        for seed, (collection, label) in enumerate(
            [("training", "mug"), ("training", "glass"), ("final-test", "mug")], 10
        ):
            self.put(self.benches[0], collection, label, (seed, None))
        self.train(0)

    def bench(self, which):
        return self.benches[which % len(self.benches)]

    def file(self, picture):
        seed, how = picture
        data = saved(ALTERED[how](original(seed)) if how else original(seed))
        self.shows[WorkingCopy.read(in_memory(data, "a")).digest] = seed
        return data

    def put(self, bench, collection, label, picture):
        bench.add(collection, label, [self.file(picture)])

    def shown_in(self, bench, collection):
        return {self.shows[photo.digest] for photo in bench.photos(collection)}

    def a_photo(self, bench, which):
        """Never the first two, so that it can always train."""
        photos = [one for place in Collection for one in bench.photos(place) if one.number > 2]
        return photos[which % len(photos)].number if photos else None

    @rule(which=which, collection=collections, picture=pictures)
    def add(self, which, collection, picture):
        self.put(self.bench(which), collection, "mug", picture)

    @rule(which=which, photo=which, collection=collections)
    def move(self, which, photo, collection):
        bench = self.bench(which)
        if number := self.a_photo(bench, photo):
            selections.move(bench.actor, bench.id, [number], Collection(collection), None)

    @rule(which=which, photo=which)
    def erase(self, which, photo):
        if number := self.a_photo(self.bench(which), photo):
            erase(self.bench(which), number)

    @rule(which=which)
    def copy(self, which):
        self.benches.append(copied(self.bench(which)))

    @rule(which=which)
    def download(self, which):
        self.files.append(download(self.bench(which)))

    @precondition(lambda self: self.files)
    @rule(which=which)
    def reopen(self, which):
        self.benches.append(Bench.opened(self.bench(0).actor, self.files[which % len(self.files)]))

    @rule(which=which)
    def train(self, which):
        self.bench(which).train(rounds=1)
        self.met |= self.shown_in(self.bench(which), "training")

    @rule(which=which)
    def predict(self, which):
        if shown := self.shown_in(self.bench(which), "development"):
            self.bench(which).predict(1)
            self.met |= shown

    @rule(which=which, picture=pictures)
    def try_a_file(self, which, picture):
        with suppress(Refusal):
            try_live(self.bench(which), self.file(picture), "file")
            assert picture[0] not in self.shown_in(self.bench(which), "final-test")
            self.met.add(picture[0])

    @rule(which=which)
    def look(self, which):
        bench = self.bench(which)
        if (shown := self.shown_in(bench, "final-test")) and not bench.project.final_looks:
            clean = not look(bench)
            assert clean == self.met.isdisjoint(shown)
            self.looks[clean] += 1
            self.met |= shown

    def teardown(self):
        for which in range(len(self.benches)):
            self.look(which)


@pytest.mark.only_on("sqlite")
def test_over_random_sequences_a_look_is_clean_exactly_when_the_rule_says_so(school):
    quick = hypothesis_settings(max_examples=20, stateful_step_count=20)
    looks = Counter()
    run_state_machine_as_test(lambda: Learner(school, looks), settings=quick)
    assert min(looks[True], looks[False]) >= 5
