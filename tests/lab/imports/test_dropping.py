from datetime import timedelta

import pytest

from teacup.lab.exports import downloads
from teacup.lab.jobs import uploads
from teacup.wording.problems import said
from tests.factories import Bench, on_disk_anywhere, photo, zip_of


def labels(bench, collection):
    return [(one.number, one.class_number) for one in bench.photos(collection)]


def test_nothing_is_added_until_the_preview_is_confirmed(bench):
    files = {
        "set/dev/Mug /blue/1.jpg": photo(),
        "set/cup.pdf": b"%PDF",
        "set/train/cup/1.jpg": photo(),
    }
    preview = bench.preview({"set.zip": zip_of(files)})
    assert {name: (lot.fate, lot.stated, lot.groups) for name, lot in preview.lots.items()} == {
        "cup": ("new", {"training": 1}, set()),
        "Mug": (1, {"development": 1}, {"blue"}),
    }
    assert bench.project.count() == 14
    receipt = bench.drop(files)
    assert (receipt.added, [*map(said, receipt.skipped)]) == (
        2,
        ["set/cup.pdf is a PDF, not a photo."],
    )
    assert [one.name for one in bench.project.classes] == ["mug", "glass", "cup"]


def test_a_second_drop_doubles_nothing_and_says_where_each_photo_is(bench):
    one, other = photo(), photo()
    bench.drop({"mug/1.jpg": one, "mug/2.jpg": other})
    receipt = bench.drop(
        {"mug/1.jpg": one, "glass/2.jpg": other, "junk/3.jpg": photo()}, junk="left-out"
    )
    assert (receipt.added, receipt.already_here[0].number) == (0, 15)
    assert receipt.elsewhere[0][2:] == (16, "training", "mug")


def test_a_copy_within_a_set_takes_no_photo_from_training(actor):
    bench, same = Bench.empty(actor), photo()
    assert bench.drop({"test/mug/1.jpg": same, "train/mug/1.jpg": same}).added == 2
    assert labels(bench, "training") == [(2, 1)]


def test_a_folder_dropped_on_a_class_is_offered_to_that_class(bench):
    assert bench.preview({"holiday/1.jpg": photo()}, dropped_on=2).lots["holiday"].fate == 2


def test_a_zip_for_each_class(bench):
    files = {"mug.zip": zip_of({"1.jpg": photo()}), "glass.zip": zip_of({"glass/1.jpg": photo()})}
    assert {name: lot.fate for name, lot in bench.preview(files).lots.items()} == {
        "mug": 1,
        "glass": 2,
    }


def test_actual_labels_unlabelled_photos_and_prediction_never_does(bench):
    bench.add("unlabelled", None, 2)
    number = bench.predict(bench.train(), "unlabelled").evaluation.number
    csv = b"".join(downloads.predictions(bench.actor, bench.id, number).pieces)
    assert bench.preview({"predictions.csv": csv}).lots == {}
    filled_in = csv.replace(b"P0016,1.jpg,,", b"P0016,1.jpg,Glass,") + b"P0001,0.jpg,glass\r\n"
    receipt = bench.drop({"predictions.csv": filled_in}, "development")
    assert labels(bench, "unlabelled") == [(15, None)]
    assert labels(bench, "development")[-1] == (16, 2)
    assert labels(bench, "training")[0] == (1, 1)
    assert "would change the label of P0001" in said(receipt.skipped[0])


def test_a_label_column_relabels_by_id_but_not_another_projects_photo(bench):
    receipt = bench.drop({"labels.csv": b"id,file,label\np0001,,glass\nP0002,other.jpg,glass"})
    assert labels(bench, "training")[:2] == [(1, 2), (2, 1)]
    assert "names other.jpg" in said(receipt.skipped[0])


def test_originals_are_dropped_when_added_or_forgotten(bench, monkeypatch):
    lab, (one, other) = bench.actor.lab, (photo(size=(900, 900)) for _ in range(2))
    bench.drop({"mug/1.jpg": one})
    bench.preview({"mug/2.jpg": other})
    uploads.sweep(lab)
    assert (on_disk_anywhere(lab, one), on_disk_anywhere(lab, other)) == (False, True)
    monkeypatch.setattr(uploads, "FORGOTTEN_AFTER", timedelta(0))
    uploads.sweep(lab)
    assert not on_disk_anywhere(lab, other)


@pytest.mark.parametrize(("row", "label"), [("0", 2), ("0.jpg", 2), ("0.png", 1), ("000.jpg", 1)])
def test_a_row_with_an_extension_relabels_only_a_photo_of_exactly_that_name(actor, row, label):
    bench = Bench.empty(actor)
    bench.add("training", "mug")
    bench.drop({"labels.csv": f"file,label\n{row},glass\n".encode()})
    assert bench.photos("training")[0].class_number == label
