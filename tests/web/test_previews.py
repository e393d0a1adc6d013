"""The page that shows how some files were read, for Open project and for a drop."""

import html
import json
import re
from datetime import timedelta

import pytest

from teacup.lab.imports import plans, previews
from teacup.lab.jobs import queue, uploads
from teacup.lab.projects import classes, projects
from teacup.store.tables.jobs import Job
from teacup.terms import Collection
from tests.factories import Bench, as_files, finished, photo, zip_of
from tests.remote import confirmation_in, parts, said_in


def photos(*paths):
    return {path: photo() for path in paths}


PETS = photos("cat.1.jpg", "cat.2.jpg", "cat.3.jpg", "dog.1.jpg", "dog.2.jpg", "dog.3.jpg")


def settled(client, page):
    while 'id="job"' in page.text:
        page = client.get(page.url, headers={"HX-Source": "div#job"})
    return page


def opened(client, files):
    return settled(client, client.post("/projects/open", files={"file": ("a.zip", zip_of(files))}))


def dropped(client, bench, files, **asked):
    drop = client.post(f"/projects/{bench.id}/drops").text
    client.post(f"{drop}/files", files=parts("files", files))
    return client.get(drop, params=asked)


def confirmed(client, page):
    return settled(client, client.post(page.url.path, data=confirmation_in(page.text)))


def counts(project):
    return {
        (one, label.name if label else None): count
        for one in Collection
        for label in ([None] if one is Collection.UNLABELLED else project.classes)
        if (count := project.count(one, label.number) if label else project.count(one))
    }


def test_plain_folders_open_in_one_step_and_are_read_once(client, actor, monkeypatch):
    monkeypatch.setattr(plans, "planned", None)
    page = opened(client, photos("train/mug/1.jpg", "train/cup/1.jpg", "test/cup/2.jpg"))
    assert page.url.path.endswith("/photos")


def test_anything_else_makes_no_project_until_it_is_confirmed(client, actor):
    page = opened(client, PETS)
    assert "3 photos for Training" in page.text
    assert page.text.count('src="data:image/') == 6
    assert not projects.listed(actor)
    confirmed(client, page)
    (project,) = projects.listed(actor)
    assert counts(project) == {("training", "cat"): 3, ("training", "dog"): 3}
    assert not actor.lab.spool.uploads()


def test_a_new_project_gets_the_fates_and_the_collection_that_were_shown(client, actor):
    files = PETS | photos(*(f"{name}.{n}.jpg" for name in ("eel", "fox") for n in range(3)))
    asked = {"fate": ["new", "left-out", "new", "unlabelled"], "collection": "development"}
    page = client.get(opened(client, files).url, params=asked)
    assert "9 photos for a new project" in page.text
    confirmed(client, page)
    assert counts(projects.listed(actor)[0]) == {
        ("development", "cat"): 3,
        ("development", "eel"): 3,
        ("unlabelled", None): 3,
    }


@pytest.mark.parametrize(
    ("paths", "cause"),
    [
        (["1.jpg", "2.jpg"], "these photos have none"),
        (["mug/1.jpg"], "“mug” is the only one"),
        ([f"c{number}x/a.jpg" for number in range(150)], "would make 150 classes"),
    ],
)
def test_what_cannot_make_a_project_shows_why_and_the_corrections(client, actor, paths, cause):
    page = opened(client, photos(*paths))
    assert cause in page.text
    assert '<details id="corrections" open>' in page.text
    assert 'form="confirm"' not in page.text
    assert confirmed(client, page).url.path == page.url.path
    assert not projects.listed(actor)


def test_a_hundred_classes_get_a_picture_each_and_few_more(client, bench, monkeypatch):
    monkeypatch.setattr(previews, "PICTURE_SECONDS", 600)
    files = photos(*(f"c{number}x/{one}.jpg" for number in range(98) for one in range(4)))
    page = dropped(client, bench, {"a.zip": zip_of(files)})
    assert all("<img" in lot for lot in page.text.split("data-lot=")[1:])
    assert page.text.count('src="data:image/') == previews.MOST_PICTURES


def test_a_doubt_must_be_answered(client, bench):
    page = dropped(client, bench, photos("train/1.jpg", "car/1.jpg"))
    assert 'form="confirm"' not in page.text
    confirmed(client, page)
    assert bench.project.count() == 14
    answer = re.search(r'id="question".*?href="([^"]+)"', page.text, re.DOTALL)[1]
    confirmed(client, client.get(html.unescape(answer)))
    assert [one.name for one in bench.project.classes][2:] == ["car", "train"]


def test_what_has_changed_since_it_was_shown_is_shown_again(client, bench):
    page = dropped(client, bench, {"labels.csv": b"id,label\nP0001,glass\nP0015,glass"})
    bench.add("training", "mug")
    again = confirmed(client, page)
    assert "something changed after you looked" in again.text
    assert bench.photos("training")[0].class_number == 1
    assert "Labelled 2 photos" in confirmed(client, again).text


def test_a_class_that_is_removed_meanwhile_loses_no_files(client, bench):
    classes.add(bench.actor, bench.id, "cup", "")
    page = dropped(client, bench, photos("cup/1.jpg"))
    classes.remove(bench.actor, bench.id, 3)
    assert "1 photo to add" in confirmed(client, page).text


def test_a_table_shows_what_it_changes_and_ends_by_saying_so(client, bench):
    table = b"id,label\nP0001,glass\nP0002,cup\nP0003,mug\nP0099,mug"
    page = dropped(client, bench, {"labels.csv": table}, group="blue mug")
    changes = said_in(page.text).partition("that you already have")[2]
    assert "P0001 · 0.jpg mug → glass" in changes
    assert "P0002 · 1.jpg mug → cup" in changes
    assert "P0003" not in changes
    assert "Labelled 2 photos, but not everything" in confirmed(client, page).text
    assert {one.group for one in bench.photos("training")} == {""}


@pytest.mark.parametrize(("path", "group"), [("mug/1.jpg", ""), ("1.jpg", "blue mug")])
def test_a_name_left_in_the_field_is_shown_for_loose_photos_and_never_used_for_a_folder(
    client, bench, path, group
):
    page = dropped(client, bench, photos(path), group="blue mug", label=1)
    assert ('id="group" name="group" value="blue mug"' in page.text) == bool(group)
    confirmed(client, page)
    assert bench.photos("training")[-1].group == group


def test_on_unlabelled_targets_a_plain_folder_stays_unlabelled(client, bench):
    confirmed(client, dropped(client, bench, photos("holiday/1.jpg"), collection="unlabelled"))
    assert (bench.project.count(Collection.UNLABELLED), len(bench.project.classes)) == (1, 2)
    split = bench.preview(photos("train/mug/1.jpg"), tab=Collection.UNLABELLED)
    assert split.lots["mug"].fate == 1


def test_a_broken_photo_is_named_after_hundreds_of_other_files(client, bench):
    files = {f"mug/{number}.pdf": b"%PDF" for number in range(600)}
    files |= photos("mug/good.jpg") | {"mug/zz.jpg": photo()[:300]}
    page = dropped(client, bench, {"a.zip": zip_of(files)})
    assert "597 more like this" in said_in(page.text)
    assert "mug/zz.jpg is cut off" in confirmed(client, page).text


def test_photos_that_all_turn_out_broken_are_named(client, actor):
    page = opened(client, {"mug/1.jpg": photo()[:300], "cup/1.jpg": photo()[:300]})
    assert "holds no photos" in page.text
    assert "cup/1.jpg is cut off" in page.text


def test_files_that_a_second_tab_confirmed_or_that_expired_get_a_page(client, actor, monkeypatch):
    first, second = opened(client, PETS), opened(client, PETS)
    actor.lab.pool.stop()
    client.post(first.url, data=confirmation_in(first.text))
    monkeypatch.setattr(uploads, "FORGOTTEN_AFTER", timedelta(0))
    uploads.sweep(actor.lab)
    for page in (first, second):
        cancelled = client.post(f"{page.url}/cancel")
        for answer in (client.get(page.url), confirmed(client, page), cancelled):
            assert (answer.status_code, "no longer waiting" in answer.text) == (404, True)
    assert len(actor.lab.spool.uploads()) == 1


@pytest.mark.parametrize("read", ["{", "[]", '{"levels": ["x"]}', '{"encoding": "rot13"}'])
def test_corrections_that_make_no_sense_break_nothing(client, bench, read):
    files = photos("1.jpg") | {"labels.csv": "file,label\n1.jpg,é".encode("cp1252")}
    assert dropped(client, bench, files, read=read).status_code in (200, 422)


def left_waiting(actor, project_id, files, kind, **details):
    """A job as 1.0.0 saved it, once migrated."""
    details["upload"] = uploads.begin(actor)
    uploads.add(actor, details["upload"], as_files(files))
    with actor.lab.database.write() as db:
        job = Job(
            project_id=project_id, lane="", kind=kind, details=json.loads(json.dumps(details))
        )
        actor.lab.pool.add(db, job)
    actor.lab.pool.wake()
    return finished(actor, queue.find(actor, job.id))


@pytest.mark.parametrize(
    ("paths", "top", "fates", "placed"),
    [
        (
            ["train/1.jpg", "car/1.jpg"],
            "classes",
            {"car": 2, "train": "new"},
            {("development", "glass"): 1, ("development", "train"): 1},
        ),
        (
            ["train/mug/1.jpg", "car/red/1.jpg"],
            "collections",
            {"mug": 1},
            {("training", "mug"): 1},
        ),
        (
            ["train/1.jpg", "test/1.jpg"],
            "classes",
            {"test": "new", "train": "new"},
            {("development", "test"): 1, ("development", "train"): 1},
        ),
        (
            ["train/1.jpg", "test/1.jpg"],
            "collections",
            {"": 1},
            {("training", "mug"): 1, ("final-test", "mug"): 1},
        ),
        (list(PETS), "classes", {"": 1}, {("development", "mug"): 6}),
    ],
)
def test_a_drop_that_the_first_release_left_waiting_is_added(actor, paths, top, fates, placed):
    bench = Bench.empty(actor)
    details = {"top": top, "collection": "development", "group": "", "fates": fates}
    left_waiting(actor, bench.id, photos(*paths), "AddDrop", **details)
    assert counts(bench.project) == placed


def test_a_project_that_the_first_release_left_waiting_opens(actor):
    files = {"a.zip": zip_of(photos("mug/1.jpg", "cup/1.jpg"))}
    job = left_waiting(actor, None, files, "OpenProject", unnamed="Project")
    assert projects.find(actor, job.outcome["project"]).count() == 2
