"""Two things at once."""

import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from teacup.lab.exports import downloads
from teacup.lab.jobs import queue
from teacup.lab.photos import erasure, selections
from teacup.lab.projects import classes, projects
from teacup.lab.runs import runs, training
from teacup.learn import softmax
from tests.factories import Bench, finished, photo, refused
from tests.faults.wholeness import flaws, rows
from tests.serving import TEACUP


def at_once(*tasks):
    start = threading.Barrier(len(tasks))
    with ThreadPoolExecutor(len(tasks)) as threads:
        return list(threads.map(lambda task: (start.wait(), task())[1], tasks))


def test_two_tabs_changing_one_project_leave_it_whole(client, bench, settings, chance):
    def change():
        some, label = chance.sample(range(1, 20), 3), chance.randint(1, 4)
        place = {"collection": chance.choice(["training", "development"]), "label": label}
        return chance.choice(
            [
                *(
                    ("photos/selected", {"do": do, "photo": some, "label": label})
                    for do in ("relabel", "move", "delete", "restore")
                ),
                ("photos", place),
                ("classes", {"name": chance.choice(["cup", "jug"])}),
                (f"classes/{label}/remove", {}),
                ("bin/empty", {}),
                ("train", {"rounds": 1}),
                ("runs/1/predict", place),
                ("undo", {}),
            ]
        )

    def tab(changes):
        last, statuses = "none", []
        for path, form in changes:
            path = f"changes/{last}/undo" if path == "undo" else path
            files = {"files": photo(seed=len(statuses))}
            answer = client.post(f"/projects/{bench.id}/{path}", data=form, files=files)
            last = answer.url.params.get("change", last)
            statuses.append(answer.status_code)
        return statuses

    plans = [[change() for _ in range(50)] for _ in range(2)]
    for statuses in at_once(lambda: tab(plans[0]), lambda: tab(plans[1])):
        assert {200} <= set(statuses) <= {200, 404, 422}
    assert flaws(settings.data) == {}
    again = Bench.opened(bench.actor, b"".join(downloads.whole_project(bench.actor, bench.id)[1]))
    assert again.project.count() == bench.project.count()


def test_the_same_photos_sent_by_two_tabs_are_added_once(bench):
    photos = [photo() for _ in range(10)]
    receipts = at_once(*[lambda: bench.add("training", "mug", photos)] * 2)
    assert sum(receipt.added for receipt in receipts) == 10
    assert bench.project.count() == 24


def test_a_double_clicked_final_test_is_one_look(client, bench, settings):
    run = bench.train()
    runs.choose(bench.actor, bench.id, run)
    form = {"collection": "final-test", "look": 1}
    address = f"/projects/{bench.id}/runs/{run}/predict"
    answers = at_once(*[lambda: client.post(address, data=form)] * 4)
    assert [answer.status_code for answer in answers] == [200] * 4
    assert bench.predict(run, "final-test", look=1).evaluation.clean
    assert rows(settings.data, "SELECT look FROM evaluation") == [(1,)]


@pytest.fixture
def while_training(bench, monkeypatch):
    """Does something after Train has read the photos, and before it saves its run."""
    monkeypatch.setattr(queue, "MOMENT_SECONDS", 10)

    def train_and(meanwhile):
        def fit_late(*arguments):
            meanwhile()
            return fit(*arguments)

        fit = softmax.fit
        with monkeypatch.context() as patch:
            patch.setattr(softmax, "fit", fit_late)
            return finished(
                bench.actor, training.start(bench.actor, bench.id, training.Train(name="Run"))
            )

    return train_and


@pytest.mark.parametrize("erased", [False, True], ids=["in the bin", "erased"])
@pytest.mark.parametrize("what", ["photo", "class"])
def test_a_run_keeps_what_was_deleted_while_it_trained(client, bench, while_training, what, erased):
    classes.add(bench.actor, bench.id, "cup", "")
    bench.add("training", "cup", 2)

    def delete():
        if what == "photo":
            selections.put_in_bin(bench.actor, bench.id, [1])
        else:
            classes.remove(bench.actor, bench.id, 3)
        if erased:
            erasure.empty_bin(bench.actor, bench.id)

    run = while_training(delete).outcome["run"]
    board = bench.board()
    assert (board.run.total, board.training_changed(board.run)) == (10, True)
    assert bench.predict(run).scores.accuracy == (4, 4)
    for tab in ("train", "test"):
        assert client.get(f"/projects/{bench.id}/{tab}").status_code == 200
    for download in ("download", "runs/1/download"):
        again = Bench.opened(bench.actor, client.get(f"/projects/{bench.id}/{download}").content)
        assert again.model(run).counts == [4, 4, 2]


def test_a_project_erased_while_it_trains_leaves_nothing(bench, while_training, settings):
    def erase():
        projects.put_in_bin(bench.actor, bench.id)
        projects.erase(bench.actor, bench.id)

    with refused("not here"):
        while_training(erase)
    for table in ("run", "picture", "job"):
        assert rows(settings.data, f"SELECT * FROM {table}") == []


def test_a_second_server_on_the_same_folder_says_so_and_harms_nothing(bench, settings):
    command = [*TEACUP, "serve", "--no-browser", "--port", "0", "--data", settings.data]
    second = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert second.returncode == 1
    assert second.stderr.startswith(f"Error: Teacup is already running on {settings.data}.")
    assert (bench.project.count(), bench.train()) == (14, 1)
