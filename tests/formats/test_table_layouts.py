"""Label tables as competitions, other tools and schools lay them out."""

import json

import pytest

from teacup.formats.sources.detection import source_in
from teacup.formats.sources.reading import Corrections
from teacup.formats.sources.source import collection_for
from teacup.wording.problems import said
from tests.factories import as_files

FOUR = "0.png 1.png 2.png 3.png"
PETS = ["cat", "cat", "dog", "dog"]


def read(photos, tables, /, corrections=None, **corrected):
    tables = tables if isinstance(tables, dict) else {"labels.csv": tables}
    files = dict.fromkeys(photos.split(), b"")
    files |= {path: t.encode() if isinstance(t, str) else t for path, t in tables.items()}
    return source_in("set", as_files(files), corrections or Corrections(**corrected))


def labels(source):
    return [entry.label for entry in source.entries]


def places(source):
    return {
        one.path: (collection_for(one.collection, labelled=bool(one.label)), one.label)
        for one in source.entries
    }


def skips(source):
    return " ".join(said(one.problem) for one in source.left_out)


def answers(photos, tables):
    """The labels that each answer to the one question gives."""
    [doubt] = read(photos, tables).reading.doubts
    assert said(doubt.question) and all(said(words) for words, _ in doubt.choices)
    sources = [read(photos, tables, chosen) for _, chosen in doubt.choices]
    assert not any(one.reading.doubts for one in sources)
    assert labels(sources[0]) == labels(read(photos, tables))
    return [labels(one) for one in sources]


@pytest.mark.parametrize(
    "table",
    [
        "id,image,label\n3,0.png,cat\n2,1.png,cat\n1,2.png,dog\n0,3.png,dog",
        "file,Bild,label\n3,0.png,cat\n2,1.png,cat\n1,2.png,dog\n0,3.png,dog",
        ",id,breed\n0,3,dog\n1,2,dog\n2,1,cat\n3,0,cat",
        "Tiere der 7b\nArt;Foto;Gewicht\ncat;0.png;3,5\ncat;1.png;4,1\ndog;2.png;9\ndog;3.png;8",
        "nr,foto,soort,notes\n9,0,cat,\n8,1,cat,asleep\n7,2,dog,\n6,3,dog,",
        "cat,0.png\ncat,1.png\ndog,2.png\ndog,3.png",
        "0,cat\n1,cat\n2,dog\n3,dog",
        "0.png cat\n1.png cat\n2.png dog\n3.png dog",
        "filename, cat, dog, Unlabeled\n0.png, 1, 0, 0\n1.png,1,0,0\n2.png,0,1,0\n3.png,0,1,0",
        "image,age,cat,dog\n0,3,1.0,0.0\n1,4,1.0,0.0\n2,3,0.0,1.0\n3,5,0.0,1.0",
        "file,prediction,kind,label\n0,dog,a,cat\n1,dog,b,cat\n2,cat,a,dog\n3,cat,b,dog",
    ],
)
def test_columns_are_found_by_what_they_hold(table):
    source = read(FOUR, table)
    assert (labels(source), skips(source), source.reading.doubts) == (PETS, "", [])
    assert source.reading.tables[0].used and not source.reading.plain


def test_numbers_do_not_stand_in_for_names_that_are_missing():
    assert labels(read(FOUR, "id,image,label\n0,a.png,cat\n1,b.png,dog")) == [None] * 4
    assert labels(read(FOUR, "id,x,label\n0,1.png,cat\n1,9.png,dog")) == [None, "cat", None, None]


def test_a_first_row_whose_photo_is_missing_is_no_header():
    source = read("b.png c.png", "a,cat\nb,cat\nc,dog")
    assert (labels(source), "names a," in skips(source)) == (["cat", "dog"], True)


def test_two_columns_that_name_the_photos_differently_are_a_question():
    table = "before,after,label\n0.png,3.png,cat\n1.png,2.png,cat\n2.png,1.png,dog\n3.png,0.png,dog"
    assert answers(FOUR, table) == [PETS, PETS[::-1], [None] * 4]


def test_two_columns_that_name_the_same_photos_are_no_question():
    source = read("a/1.png b/1.png", "name,path,label\n1.png,a/1.png,cat\n1.png,b/1.png,dog")
    assert (labels(source), source.reading.doubts) == (["cat", "dog"], [])


def test_two_columns_that_could_be_the_label_are_a_question():
    table = "file,pet,fur\n0,cat,long\n1,cat,short\n2,dog,long\n3,dog,short"
    assert answers(FOUR, table) == [PETS, ["long", "short"] * 2, [None] * 4]


@pytest.mark.parametrize(
    ("corrected", "words"),
    [
        ({"label_column": "bred"}, "no column “bred”. It has file, label, prediction"),
        ({"file_column": "foto"}, "no column “foto”"),
        ({"label_column": "prediction"}, "cannot be the label"),
        ({"tables": {"labels.csv": False}}, ""),
    ],
)
def test_a_correction_is_never_passed_over(corrected, words):
    source = read("0.png", "file,label,prediction\n0.png,cat,dog", **corrected)
    [table] = source.reading.tables
    assert (labels(source), table.used, len(table.headings)) == ([None], False, 3)
    assert words in skips(source)


def test_a_table_of_other_facts_does_not_replace_class_folders_unasked():
    table = "file,camera\n0.png,old\n1.png,new\n2.png,old\n3.png,new"
    photos = "cat/0.png cat/1.png dog/2.png dog/3.png"
    assert answers(photos, table) == [PETS, ["old", "new"] * 2]


def test_a_slip_among_the_0s_and_1s_skips_its_row():
    rows = "".join(f"{n},{n % 2}.0E0,{1 - n % 2}\n" for n in range(7))
    source = read(" ".join(f"{n}.png" for n in range(8)), f"file,cat,dog\n{rows}7,#REF!,1")
    assert labels(source)[5:] == ["cat", "dog", None]
    assert "“#REF!” for 7" in skips(source)


def test_json_lines_may_hold_numbers():
    rows = [{"file_name": f"{n}.png", "label": label} for n, label in enumerate([0, 1, None, [1]])]
    source = read(FOUR, {"metadata.jsonl": "\n".join(map(json.dumps, rows))})
    assert (labels(source), skips(source)) == (["0", "1", None, "1"], "")


def test_edge_impulse_gives_labels_and_collections():
    files = [
        {"path": "0.png", "category": "training", "label": {"type": "label", "label": "cat"}},
        {"path": "1.png", "category": "testing", "label": {"type": "label", "label": "dog"}},
        {"path": "2.png", "category": "training", "label": {"type": "unlabeled"}},
    ]
    source = read("0.png 1.png 2.png", {"info.labels": json.dumps({"files": files}, indent=1)})
    assert [*places(source).values()] == [
        ("training", "cat"),
        ("final-test", "dog"),
        ("unlabelled", None),
    ]


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.jsonl", '{"file_name": "0.png", "label": 1}\n{"file', "Line 2 of a.jsonl"),
        ("a.jsonl", '{"file_name": "0.png", "text": "A cat"}', "no column of labels"),
        ("a.jsonl", '{"file_name": "0.png", "label": [0, 1]}', "several labels"),
        ("a.jsonl", '{"file_name": "0.png", "objects": {"bbox": [[1, 2]], "c": [0, 1]}}', "boxes"),
        ("info.labels", '{"files": [{"path": "0.png", "boundingBoxes": [{"x": 1}]}]}', "boxes"),
        ("info.labels", '{"files": 3}', "damaged"),
    ],
)
def test_json_that_gives_no_labels_says_why(name, text, words):
    source = read("0.png", {name: text})
    assert labels(source) == [None] and words in skips(source)


@pytest.mark.parametrize(
    ("name", "collection"),
    [
        ("Testing_set.csv", "final-test"),
        ("validLabels.csv", "development"),
        ("pets-val2.csv", "development"),
        ("train_final.csv", "training"),
        ("labels_final.csv", None),
        ("train_test_split.csv", None),
        ("latest.csv", None),
    ],
)
def test_a_tables_name_gives_its_collection(name, collection):
    source = read("0.png", {name: "file,label\n0.png,cat"})
    assert source.entries[0].collection == source.reading.tables[0].collection == collection


def test_a_tables_name_settles_which_folder_is_meant():
    tables = {
        "Training_set.csv": "filename,label\nImage_1.jpg,cat\nImage_2.jpg,dog\nImage_3.jpg,dog",
        "Testing_set.csv": "filename\nImage_1.jpg\nImage_3.jpg",
    }
    source = read("train/Image_1.jpg train/Image_2.jpg test/Image_1.jpg test/Image_3.jpg", tables)
    assert labels(source) == ["cat", "dog", None, None]
    assert skips(source) == "Training_set.csv names Image_3.jpg, which is not among the photos."


def test_a_rows_collection_settles_which_folder_is_meant():
    source = read("train/1.jpg test/1.jpg", "file,label,Usage\n1.jpg,dog,test\n1.jpg,cat,train")
    assert [*places(source).values()] == [("training", "cat"), ("final-test", "dog")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("sampleSubmission.csv", "id,breed\n2,cat\n3,dog"),
        ("sample_submission.csv", "id,cat,dog\n2,0.5,0.5\n3,0.5,0.5"),
        ("test.csv", "id\n2\n3"),
        ("test.csv", "id,breed\n2,\n3,"),
        ("test.csv", "id,age\n2,old\n3,young"),
    ],
)
@pytest.mark.parametrize("photos", [FOUR, "a/0.png a/1.png b/2.png b/3.png"])
def test_test_photos_without_true_answers_are_unlabelled(photos, name, text):
    train = "id,label,age\n0,cat,old\n1,dog,old" if "age" in text else "id,breed\n0,cat\n1,dog"
    source = read(photos, {name: text, "train.csv": train})
    assert [*places(source).values()][1:] == [("training", "dog"), *[("unlabelled", None)] * 2]
    assert (source.classes, source.reading.doubts) == (["cat", "dog"], [])


def test_one_answer_for_every_test_photo_is_a_question():
    tables = {"train.csv": "id,label\n0,cat\n1,dog", "test.csv": "id,label\n2,-1\n3,-1"}
    assert answers(FOUR, tables) == [["cat", "dog", None, None], ["cat", "dog", "-1", "-1"]]


def test_lists_of_names_split_class_folders():
    tables = {"meta/train.txt": "cat/0\ndog/2", "meta/test.txt": "cat/1\ndog/3"}
    source = read("images/cat/0.png images/cat/1.png images/dog/2.png images/dog/3.png", tables)
    assert labels(source) == PETS
    assert [one.collection for one in source.entries] == ["training", "final-test"] * 2


def test_a_blank_split_is_training_and_a_mistyped_one_skips_its_photo():
    table = "file,label,split\n0,cat,\n1,cat,tset\n2,dog,test\n3,dog,train"
    source = read("cat/0.png cat/1.png dog/2.png dog/3.png", table)
    assert {one.path: one.collection for one in source.entries} == {
        "cat/0.png": "training",
        "dog/2.png": "final-test",
        "dog/3.png": "training",
    }
    assert "puts 1 in “tset”" in skips(source)


def test_a_photo_in_two_tables_collections_is_skipped():
    tables = {"train.csv": "id,label\n0,cat\n1,dog", "test.csv": "id,label\n1,dog\n2,cat"}
    source = read("0.png 1.png 2.png", tables)
    assert [*places(source)] == ["0.png", "2.png"]
    assert "more than one collection by train.csv, test.csv" in skips(source)


def test_one_box_in_each_photo_is_a_question():
    table = "Roi.X1,Roi.Y1,ClassId,Path\n5,5,20,0.png\n6,5,7,1.png"
    assert answers("0.png 1.png", table) == [["20", "7"], [None, None]]


def test_words_that_are_labels_too_are_a_question():
    table = "file,label\n0,rust\n1,scab\n2,rust scab\n3,leaf spot"
    assert answers(FOUR, table) == [["rust", "scab", "rust scab", "leaf spot"], [None] * 4]


def test_the_encoding_is_shown_and_can_be_chosen():
    table = "file;label\n0.png;żółw\n1.png;łoś".encode("cp1250")
    reading = read("0.png 1.png", table, encoding="cp1250").reading
    assert (reading.encoding, reading.encoded) == ("cp1250", ["żółw", "łoś"])
    assert labels(read("0.png 1.png", table, encoding="cp1252")) == ["¿ó³w", "³oœ"]
