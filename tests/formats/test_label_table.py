import pytest

from teacup.formats.sources.detection import source_in
from teacup.wording.problems import said
from tests.factories import as_files, workbook

PHOTOS = dict.fromkeys(["images/a.jpg", "images/Bé.JPG", "images/c.png"], b"")
TABLES = [
    "file,label\na.jpg,mug\nBé.JPG,verre à eau\n",
    "a.jpg,mug\r\nbé.jpg,verre à eau",
    "My photos;;\n;;\nLABEL;File name;Notes\n"
    " Mug ;images\\a.jpg;x, y\n;;\nverre à eau;C:\\set\\images\\Bé.JPG;",
    "id\tclass\na\tmug\nBé\tverre à eau\nc\t?",
    "id,file,actual,prediction\nF0001,a.jpg,mug,cup\n"
    'F0002,"Bé.JPG","verre à eau",cup\nF0003,c.png,,cup',
]


def read(table, photos=PHOTOS):
    data = table.encode() if isinstance(table, str) else table
    return source_in("set", as_files(photos | {"labels.csv": data}))


def places(source):
    return [
        (entry.collection, entry.label and entry.label.lower(), entry.group)
        for entry in source.entries
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("table", TABLES)
def test_a_table_reads_the_same_however_it_was_saved(table, encoding):
    source = read(table.encode(encoding))
    assert places(source) == [(None, "mug", ""), (None, "verre à eau", ""), (None, None, "")]
    assert (len(source.classes), source.left_out) == (2, [])


def test_a_folder_for_each_object_is_no_class():
    photos = dict.fromkeys(["blue/1.jpg", "tall/1.jpg"], b"")
    assert read("file,label\nblue/1,mug\ntall/1,glass", photos).classes == ["glass", "mug"]


def test_every_sheet_with_labels_is_read():
    sheets = [["About"]], [["file", "label"], ["a", "mug"]], [["label", "id"], ["cup", "c"]]
    source = read(workbook(*sheets))
    assert [label for _, label, _ in places(source)] == ["mug", None, "cup"]


@pytest.mark.parametrize("rows", ["0007,1\n0010,0", "7,1\n10,0", "7.0,1.0\n10.0,0.0\n11.0,"])
def test_numbers_mean_the_same_however_they_are_written(rows):
    source = read(f"id,label\n{rows}", dict.fromkeys(["0007.png", "0010.png"], b""))
    assert ([entry.label for entry in source.entries], source.left_out) == (["1", "0"], [])


def test_names_that_only_look_like_the_same_number_stay_apart():
    source = read("id,label\n07,2.0\n7,3.0", dict.fromkeys(["2.0/7.png", "3.0/07.png"], b""))
    assert [entry.label for entry in source.entries] == ["3.0", "2.0"]


def test_a_table_can_give_collections_and_groups():
    source = read("file,label,split,object\na.jpg,mug,VAL,blue\nc.png,mug,unlabeled,")
    assert places(source) == [
        ("development", "mug", "blue"),
        (None, None, ""),
        ("unlabelled", None, ""),
    ]


def test_class_folders_stand_where_the_table_says_nothing():
    photos = dict.fromkeys(["mug/1.jpg", "mug/2.jpg", "glass/1.jpg"], b"")
    labels = [label for _, label, _ in places(read("file,label\nmug/1.jpg,glass", photos))]
    assert labels == ["glass", "mug", "glass"]


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("file,prediction\na.jpg,mug", "“label” or “actual”"),
        ("file,label\nz.jpg,mug", "names z.jpg, which is not among the photos"),
        ("file,label\na.jpg,mug\na.jpg,glass", "labels a.jpg in different ways"),
        ("file,label,collection\na.jpg,mug,later", "“later”, which is not a collection"),
        ("file,predicted,score,run\na.jpg,mug,1,Run 1", "no column of labels"),
        ("file,label\na.jpg,mug;glass", "several labels: mug, glass"),
        ("file,label\na.jpg,\"['mug', 'glass']\"", "several labels: mug, glass"),
        ("file,mug,glass\na.jpg,1,1\nBé.jpg,0,1", "several labels: mug, glass"),
        ("file,class,xmin,ymin\na.jpg,mug,1,2\na.jpg,mug,3,4", "marks boxes"),
        ("Shopping\nmilk,2", "nor a table that names any of the photos"),
        ("", "is empty"),
        ("file,label,split\na.jpg,,train", "has no labels"),
        ("file,label\n", "has no labels"),
        ("file,label\na.jpg,\n", "has no labels"),
        ('file,label\na.jpg,"mug\nBé.jpg,glass\n', "quotation mark that is never closed"),
        ("file,label\nc.png,mug", "fits 2 photos"),
    ],
)
def test_what_cannot_be_used_is_named_and_labels_nothing(table, words):
    source = read(table, PHOTOS | {"more/c.png": b""})
    assert words in said(source.left_out[0].problem)
    assert "mug" not in source.classes
