"""A spoiled file is refused with its cause, or else gives a project in which everything works."""

import gzip
import re

import numpy as np
import pytest

from teacup.edits import Edit
from teacup.errors import BadFile
from teacup.intake.files import in_memory
from teacup.intake.working_copy import WorkingCopy
from teacup.lab.exports import downloads
from teacup.lab.photos import selections
from teacup.lab.projects import notes
from teacup.lab.runs import runs
from teacup.terms import Prompt
from tests.factories import Bench, idx_files, photo, saved, scene, workbook, zip_of
from tests.faults.spoiling import spoiled, spoiled_bytes, spoiled_files
from tests.faults.wholeness import flaws
from tests.remote import confirmation_in, parts

TRIES = 25
TABLE = [["file", "label", "split", "group"]] + [
    [f"{n}.jpg", ("mug", "glass")[n % 2], ("train", "dev")[n > 3], "blue"] for n in range(6)
]


def with_history(bench):
    bench.add("unlabelled")
    notes.save(bench.actor, bench.id, Prompt.RULES, Edit("Handles count."))
    run = bench.train(size=2, rounds=2)
    runs.choose(bench.actor, bench.id, run)
    for collection, look in (("development", 0), ("unlabelled", 0), ("final-test", 1)):
        bench.predict(run, collection, look)
    selections.put_in_bin(bench.actor, bench.id, [1])
    return bench


def project(bench):
    pieces = downloads.whole_project(bench.actor, with_history(bench).id).pieces
    return {"mugs.zip": b"".join(pieces)}


def idx(_):
    images = np.random.default_rng(0).integers(0, 256, (6, 4, 4))
    packed = idx_files("t10k", images[4:], [0, 1])
    return idx_files("train", images[:4], [0, 1, 0, 1]) | {
        f"{name}.gz": gzip.compress(data, mtime=0) for name, data in packed.items()
    }


def teachable_machine(_):
    photos = {f"{c}-!-{n}.jpg": photo(c, seed=n) for c in ("mug", "glass") for n in (0, 1)}
    return {"mugs.tm": zip_of(photos | {"manifest.json": b'{"type": "image", "version": "2"}'})}


def photos_with(name, table):
    return {"set.zip": zip_of({row[0]: photo(seed=n) for n, row in enumerate(TABLE[1:])})} | {
        name: table
    }


def label_table(_):
    return photos_with("labels.csv", "\n".join(map(",".join, TABLE)).encode())


def label_workbook(_):
    return photos_with("labels.xlsx", workbook(TABLE))


def answer(client, address, **sent):
    response = client.post(address, **sent)
    while 'id="job"' in response.text:
        response = client.get(response.url, headers={"HX-Source": "div#job"})
    assert response.status_code in (200, 400, 404, 422)
    return response


def use(client, page):
    """Every tab opens, and the project can be predicted, trained and downloaded."""
    project = re.search(r"/projects/[0-9a-f]{12}", page.text)[0]
    for tab in ("photos", "bin", "notes", "train", "test?result=1", "test", "runs/1/download"):
        assert client.get(f"{project}/{tab}").status_code in (200, 404)
    answer(client, f"{project}/runs/1/predict", data={"collection": "development"})
    answer(client, f"{project}/train", data={"rounds": 1, "size": 2})
    assert client.get(f"{project}/download").status_code == 200


@pytest.mark.parametrize("clean", [project, idx, teachable_machine, label_table, label_workbook])
def test_opening_a_spoiled_file(client, bench, settings, chance, clean):
    files, refused = clean(bench), 0
    assert answer(client, "/projects/open", files=parts("file", files)).status_code == 200
    for _ in range(TRIES if clean is project else TRIES // 2):
        sent = parts("file", spoiled_files(chance, files) or {"nothing": b""})
        page = answer(client, "/projects/open", files=sent)
        if 'form="confirm"' in page.text:
            page = answer(client, page.url.path, data=confirmation_in(page.text))
        if page.status_code == 200 and re.search(r"/projects/[0-9a-f]{12}", page.text):
            use(client, page)
        else:
            refused += 1
    assert refused
    assert flaws(settings.data) == {}


def test_opening_a_spoiled_model(client, bench, chance):
    (model,) = downloads.model(bench.actor, bench.id, bench.train(size=2, rounds=2)).pieces
    for _ in range(3 * TRIES):
        file = ("mine.teacup", spoiled(chance, "mine.teacup", model))
        page = answer(client, f"/projects/{bench.id}/models", files={"file": file})
        if page.status_code == 200:
            result = bench.predict(int(page.url.params["run"]))
            assert result.evaluation.scores.sum(axis=1) == pytest.approx(1, abs=1e-4)
            assert client.get(f"/projects/{bench.id}/train").status_code == 200
        else:
            assert "mine.teacup" in page.text


def test_dropping_a_spoiled_table_on_a_project(client, actor, settings, chance):
    bench = Bench.empty(actor)
    bench.add("unlabelled", photos=6)
    for _ in range(TRIES):
        drop = client.post(f"/projects/{bench.id}/drops").text
        table = spoiled(chance, "labels.csv", label_table(bench)["labels.csv"])
        client.post(f"{drop}/files", files={"files": ("labels.csv", table)})
        preview = client.get(drop)
        assert preview.status_code in (200, 422)
        answer(client, drop, data=confirmation_in(preview.text))
    assert bench.project.count() == 6
    assert flaws(settings.data) == {}


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF", "GIF", "BMP", "TIFF"])
def test_a_spoiled_photo_is_read_or_named(chance, kind):
    data, refusals = saved(scene((40, 30)), kind), []
    for _ in range(2 * TRIES):
        try:
            copy = WorkingCopy.read(in_memory(spoiled_bytes(chance, data), "mug.jpg"))
            assert WorkingCopy.read(in_memory(copy.data, "again")).digest == copy.digest
        except BadFile as error:
            refusals.append(error.name)
    assert set(refusals) == {"mug.jpg"}
