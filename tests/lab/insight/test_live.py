import threading
from dataclasses import replace

import pytest
from sqlalchemy import func, select

from teacup import processor
from teacup.errors import NotFound, Refusal
from teacup.formats.networks import weights
from teacup.intake.files import in_memory
from teacup.lab.insight import inside, live
from teacup.lab.photos import views
from teacup.lab.runs import evaluations, runs, training
from teacup.learn.views import QUICK
from teacup.store.tables.pictures import Features, Picture
from tests.drawings import drawing
from tests.factories import Bench, eventually, finished, photo, refused, saved, scene


def glimpse(bench, data, origin="camera"):
    return live.answer(bench.actor, bench.id, 1, in_memory(data, "frame.jpg"), origin)


def count(bench, table, **where):
    with bench.actor.lab.database.read() as db:
        return db.scalar(select(func.count()).select_from(table).filter_by(**where))


def test_a_frame_gets_the_scores_of_a_test_and_is_not_stored(bench):
    bench.train()
    data, pictures = photo("glass"), count(bench, Picture)
    verdict = glimpse(bench, data).verdict
    assert (verdict.answer.name, count(bench, Picture)) == ("glass", pictures)
    bench.add("unlabelled", photos=[data])
    (scores,) = bench.predict(1, "unlabelled").evaluation.scores
    assert [score for _, score in verdict.scores] == scores.tolist()


def test_frames_are_dropped_instead_of_queueing(bench, monkeypatch):
    bench.train()
    monkeypatch.setattr(processor, "LIVE_FRAMES", processor.Turns(1))
    with processor.LIVE_FRAMES.if_free():
        assert glimpse(bench, photo()) is None
    with pytest.raises(Refusal):
        glimpse(bench, b"no photo")
    assert glimpse(bench, photo()).rest == processor.rest_between_frames(0)


def test_frames_slow_down_while_somebody_waits_for_work(bench, monkeypatch):
    bench.train()
    release, do = threading.Event(), training.Train.do
    monkeypatch.setattr(training.Train, "do", lambda *given: release.wait(20) and do(*given))
    job = training.start(bench.actor, bench.id, training.Train(name="Run"))
    assert glimpse(bench, photo()).rest > 5 * processor.rest_between_frames(0)
    release.set()
    assert finished(bench.actor, job).state == "done"


def test_final_test_photos_cannot_be_tried_before_or_after_they_are_put_there(bench):
    bench.train()
    sealed, tried = saved(scene()), photo()
    glimpse(bench, tried, "file")
    bench.add("final-test", "mug", [sealed, tried])
    for same in (sealed, saved(scene().resize((450, 300)), quality=70)):
        with refused("is in Final test"):
            glimpse(bench, same, "file")
    runs.choose(bench.actor, bench.id, 1)
    assert evaluations.seal(bench.actor, bench.id, 1).exposed == {"used": [16]}


def test_an_answer_is_explained_by_the_photos_that_the_run_learned_from(bench):
    bench.predict(bench.train())
    explained = inside.one_answer(bench.actor, bench.id, 1, 11)
    assert [label.name for _, label in explained.similar] == ["glass"] * 4 + ["mug"] * 2
    with pytest.raises(NotFound):
        inside.one_answer(bench.actor, bench.id, 1, 13)  # in Final test


def test_averages_and_weights_show_each_classs_colour(bench):
    bench.train()
    shown = inside.overall(bench.actor, bench.id, None)
    for pictures in (shown.averages, shown.weights):
        (red, _, blue), (other_red, _, other_blue) = (
            image.resize((1, 1)).getpixel((0, 0)) for _, image in pictures
        )
        assert red - blue > 50 < other_blue - other_red


def test_a_view_that_is_not_downloaded_is_refused_and_pixels_go_on(bench):
    with refused("22 MB", weights.MissingWeights):
        bench.train(view="quick")
    assert bench.model(bench.train()).recipe.view.name == "pixels"


def test_a_learner_cannot_start_a_download(school):
    with pytest.raises(NotFound):
        views.download(school.learner(), "quick", None)


def test_the_host_downloads_a_view_from_the_page(bench, client):
    page = client.post("/views", data={"view": "quick", "project": bench.id})
    while page.url.path.startswith("/jobs"):
        assert "Downloading the network" in page.text
        page = client.get(page.url, headers={"HX-Source": "div#job"})
    assert page.url.path.endswith("/train")
    assert bench.predict(bench.train(view="quick")).scores.accuracy == (4, 4)


class TestWithTheNetworks:
    @pytest.fixture
    def settings(self, settings, models_folder):
        return replace(settings, models_folder=models_folder)

    def described(self, bench, photos):
        eventually(lambda: count(bench, Features, view=QUICK.key) >= photos)
        return count(bench, Features, view=QUICK.key)

    def test_photos_are_made_ready_as_they_arrive(self, bench):
        assert count(bench, Features, view=QUICK.key) == 0
        views.choose(bench.actor, bench.id, "quick")
        assert self.described(bench, 14) == 14
        bench.add("training", "mug", 2)
        assert self.described(bench, 16) == 16
        bench.drop({"mug/new.jpg": photo()})
        assert self.described(bench, 17) == 17

    @pytest.mark.parametrize("view", ["quick", "best"])
    def test_a_strange_photo_is_marked_live_and_in_results(self, actor, view):
        bench, strange = Bench.empty(actor, ("ring", "cross")), photo("cup", size=(300, 200))
        for kind in ("ring", "cross"):
            bench.add("training", kind, [saved(drawing(kind, seed)) for seed in range(6)])
        bench.add("unlabelled", photos=[saved(drawing("ring", 50)), strange])
        result = bench.predict(bench.train(view=view), "unlabelled")
        assert result.unfamiliar.tolist() == [False, True]
        assert glimpse(bench, strange).verdict.unfamiliar
