import io
import json
import re
import shlex
import zipfile

import pytest
from PIL import Image

from tests.factories import folder_of, photo, table, zip_of


def photos(paths):
    return {path: photo("glass" if n % 2 else "mug") for n, path in enumerate(paths.split())}


PEOPLE = "Ann/mug/1.jpg Ann/cup/1.jpg Ben/mug/1.jpg Ben/cup/1.jpg"


def test_the_reading_goes_to_standard_error(teacup, tmp_path):
    folder_of(tmp_path / "set", photos("x_train/mug/1.jpg x_train/cup/1.jpg x_test/1.jpg"))
    outcome = teacup("check", "set", "--json")
    assert isinstance(json.loads(outcome.out), list)
    assert outcome.err.splitlines() == [
        "Read set as 3 photos: 2 in Training (cup 1, mug 1), 1 with no label.",
        "Folders were read as --levels collection,class (such as x_train/, then cup/).",
    ]


def test_a_doubt_is_refused_with_options_that_select_each_reading(teacup, tmp_path):
    folder_of(tmp_path / "set", photos(PEOPLE))
    refusal = teacup("train", "set", "--model", "m")
    assert refusal.failed
    choices = re.findall(r"^  .*\. (--.*)", refusal.err, re.MULTILINE)
    for options, classes in zip(choices, (b"(Ann 2, Ben 2)", b"(cup 2, mug 2)"), strict=True):
        assert classes in teacup("train", "set", "--model", "m", *shlex.split(options)).out
    folder_of(tmp_path / "new", photos(PEOPLE.replace("mug", "pot").replace("cup", "pan")))
    assert len(table(teacup("predict", "m", "new").out)) == 4


def test_a_far_less_likely_reading_is_only_named(teacup, tmp_path):
    folder_of(tmp_path / "set", photos("train/1.jpg car/1.jpg"))
    outcome = teacup("train", "set", "--model", "m")
    assert b"(car 1, train 1)" in outcome.out
    assert "train is a collection, not a class. --levels collection" in outcome.err


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("", "4 labelled (cup 2, mug 2)"),
        ("--label-column colour", "4 labelled (blue 1, red 3)"),
        ("--file-column twin", "files in “twin”"),
        ("--ignore-table t.csv", "4 labelled (pan 2, pot 2)"),
        ("--ignore-table t.csv --no-label-in-names", "4 with no label"),
        ("--label-in-names", "4 labelled (pan 2, pot 2)"),
        ("--all-class jug --all-collection final-test", "4 in Final test (jug 4)"),
        ("--ignore-table other.csv", "Error: set has no table other.csv, only t.csv."),
        ("--levels class,object", "Error: set has no folders"),
        ("--encoding nonsense", "Error: "),
    ],
)
def test_options_correct_the_reading(teacup, tmp_path, options, words):
    rows = "file,label,colour,twin\npot1,mug,red,pot2\npot2,cup,red,pot1\n"
    rows += "pan1,mug,red,pan2\npan2,cup,blue,x"
    files = photos("pot1.jpg pot2.jpg pan1.jpg pan2.jpg") | {"t.csv": rows.encode()}
    folder_of(tmp_path / "set", files)
    assert words in teacup("check", "set", *options.split()).err


def test_an_assumed_encoding_is_named_and_can_be_chosen(teacup, tmp_path):
    rows = "file,label\n1.jpg,żółw\n2.jpg,łoś".encode("cp1250")
    folder_of(tmp_path / "set", photos("1.jpg 2.jpg") | {"t.csv": rows})
    assert "Text was read as --encoding " in teacup("check", "set").err
    assert "cp1250: żółw, łoś." in teacup("check", "set", "--encoding", "cp1250").err
    assert "¿ó³w" in teacup("check", "set", "--encoding", "cp1252").err


def test_several_zips_are_one_source(teacup, tmp_path):
    parts = {"part1.zip": "train/mug/1.jpg test/mug/1.jpg", "part2.zip": "train/cup/1.jpg"}
    folder_of(tmp_path, {name: zip_of(photos(paths)) for name, paths in parts.items()})
    assert b"(cup 1, mug 1)" in teacup("train", *parts, "--model", "m").out
    scores = teacup("evaluate", "m", *parts, "--collection", "final-test", "--json")
    assert json.loads(scores.out)["total"] == 1


def test_a_refusal_comes_with_the_skipped_files_that_explain_it(teacup, tmp_path):
    rows = b"file,label,split\n1.jpg,mug,trian\n2.jpg,cup,test"
    folder_of(tmp_path / "set", photos("1.jpg 2.jpg") | {"t.csv": rows})
    outcome = teacup("train", "set", "--model", "m")
    assert "“trian”, which is not a collection" in outcome.err
    assert "has no Training photos" in outcome.err


def test_a_broken_photo_is_named_among_many_other_skipped_files(teacup, tmp_path):
    files = photos("mug/1.jpg cup/1.jpg") | {f"docs/{n}.pdf": b"%PDF-1.4" for n in range(600)}
    folder_of(tmp_path, {"set.zip": zip_of(files | {"mug/2.jpg": photo()[:200]})})
    said = teacup("train", "set.zip", "--model", "m").err
    assert "mug/2.jpg is cut off or damaged" in said
    assert "580 more like that" in said


def test_the_shared_layouts_are_read_rightly(teacup, shared):
    """A case's first class is red, its second blue and its third green."""
    cases = json.loads((shared / "layouts/expected.json").read_text())
    for name, meant in cases.items():
        path = shared / "layouts" / name
        trained = teacup("train", path, "--model", "m")
        assert f"Trained on {meant['training']} photos" in trained.out.decode(), name
        assert ("encoding" in meant) == (f"--encoding {meant.get('encoding')}" in trained.err), name
        tested = re.search(r"(\d+) in Final test", trained.err)
        assert (int(tested[1]) if tested else 0) == meant["final-test"], name

        rows = table(teacup("predict", "m", path).out)
        labelled = [row for row in rows if row["actual"]]
        assert len(labelled) == meant["training"] + meant["final-test"], name
        assert len(rows) - len(labelled) == meant.get("unlabelled", 0), name
        with zipfile.ZipFile(path, metadata_encoding=meant.get("encoding")) as archive:
            for row in labelled:
                image = Image.open(io.BytesIO(archive.read(row["file"]))).convert("RGB")
                red, green, blue = image.resize((1, 1)).getpixel((0, 0))
                strongest = [red, blue, green].index(max(red, green, blue))
                assert row["actual"] == meant["classes"][strongest], (name, row["file"])
