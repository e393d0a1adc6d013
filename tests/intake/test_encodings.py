import struct
import zipfile
import zlib
from io import BytesIO

import pytest

from teacup.formats.tables import sheets
from teacup.intake import encodings
from teacup.intake.files import in_memory, in_zip
from teacup.wording.encodings import choices
from tests.factories import refused

CLASSES = {
    "cp1252": ["Äpfel", "Löffel", "café", "piña"],
    "cp1250": ["żółw", "łoś"],
    "cp1254": ["köpek", "kaşık", "ağaç", "balık"],  # noqa: RUF001
    "cp1251": ["кошка", "собака"],
    "gb18030": ["苹果", "香蕉", "飞机"],
    "big5hkscs": ["蘋果", "香蕉", "蓋子"],
    "cp932": ["ソファ", "ソース", "ねこ"],
    "cp949": ["고양이", "강아지"],
}


def table(labels, encoding):
    rows = "".join(f"{n}.png;{label}\n" for n, label in enumerate(labels))
    return in_memory(f"file;label\n{rows}".encode(encoding), "labels.csv")


def labels_in(file, chosen=""):
    (rows,), encoding = sheets.read(file, chosen)
    return [row[1] for row in rows[1:]], encoding


def listed(spellings, chosen="", extra=b""):
    """A zip of these names, which does not say how it spells them."""
    stand_ins = [f"{n:02}".ljust(len(spelling), "#") for n, spelling in enumerate(spellings)]
    with zipfile.ZipFile(buffer := BytesIO(), "w") as archive:
        for stand_in in stand_ins:
            info = zipfile.ZipInfo(stand_in)
            info.extra = extra
            archive.writestr(info, b"x")
    data = buffer.getvalue()
    for stand_in, spelling in zip(stand_ins, spellings, strict=True):
        data = data.replace(stand_in.encode(), spelling)
    with in_zip(in_memory(data, "photos.zip"), chosen) as (files, encoding):
        assert all(file.read() == b"x" for file in files)
        return [file.path for file in files], encoding


@pytest.mark.parametrize("encoding", CLASSES)
def test_a_table_says_which_code_page_it_was_read_in(encoding):
    labels = CLASSES[encoding] * 4
    assert labels_in(table(labels, encoding)) == (labels, encoding)


@pytest.mark.parametrize("language", CLASSES)
@pytest.mark.parametrize("slash", "/\\")
def test_a_zip_says_which_code_page_it_was_read_in(language, slash):
    encoding = encodings.PAIRS[language]
    paths = sorted(f"{name}/{n}.png" for name in CLASSES[language] for n in range(3))
    assert listed([path.replace("/", slash).encode(encoding) for path in paths]) == (
        paths,
        encoding,
    )
    assert encodings.beside(encoding) == language


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "labels", [["mug"], ["é"], ["书本", "飞机", "橙子", "苹果"], *CLASSES.values()]
)
def test_unicode_assumes_nothing_whatever_was_chosen(encoding, labels):
    assert labels_in(table(labels, encoding), "cp1251") == (labels, "")


def test_a_person_can_choose():
    assert labels_in(table(["γάτα"], "cp1253"), "Windows-1253") == (["γάτα"], "cp1253")
    assert listed(["γάτα/1.png".encode("cp737")], "cp737") == (["γάτα/1.png"], "cp737")


def test_a_choice_that_cannot_read_the_text_is_refused():
    with refused(r"labels\.csv cannot be read as utf-8"):
        labels_in(table(["żółw"], "cp1250"), "utf8")
    with refused("names in this zip cannot be read as cp949"):
        listed(["café/1.png".encode("cp850")], "cp949")


@pytest.mark.parametrize("name", ["klingon", "hex", "rot13", "unicode_escape", "undefined", "a\0"])
def test_only_text_encodings_can_be_chosen(name):
    with refused("is not a text encoding"):
        labels_in(table(["mug"], "ascii"), name)


def test_every_offered_encoding_exists_and_has_a_caption():
    assert all(encodings.named(name) == name != caption for name, caption in choices(""))


def test_a_zips_unicode_path_field_counts_unless_it_is_stale():
    spelling, name = "Smörgås/1.png".encode("cp850"), "кафе/1.png".encode()

    def field(checksum):
        return struct.pack("<HHBI", 0x7075, 5 + len(name), 1, checksum) + name

    assert listed([spelling], extra=field(zlib.crc32(spelling))) == (["кафе/1.png"], "")
    assert listed([spelling], extra=field(0)) == (["Smörgås/1.png"], "cp850")


def test_a_binary_file_is_no_table_in_any_encoding():
    with refused("is not a table"):
        sheets.read(in_memory(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0\x81\x8d", "old.xls"))
