import io
import os
import random
from functools import partial

import pytest

from teacup.store.table_spool import PIECE_BYTES


def save(lab, data):
    lab.spool.save("upload", {"key": partial(io.BytesIO, data)})


@pytest.mark.parametrize("size", [0, PIECE_BYTES, 2 * PIECE_BYTES + 7])
def test_a_file_reads_back_from_any_place(lab, size):
    data = random.Random(0).randbytes(size)
    save(lab, data)
    with lab.spool.open("upload", "key") as file:
        assert file.read() == data
        assert file.seek(0, os.SEEK_END) == size
        for start in (PIECE_BYTES - 3, 0, size, 2 * PIECE_BYTES):
            file.seek(start)
            assert file.read(10) == data[start : start + 10]
        with pytest.raises(OSError, match="Invalid argument"):
            file.seek(-size - 1, os.SEEK_END)


def test_a_file_sent_again_takes_its_own_place_until_it_is_dropped(lab):
    save(lab, bytes(PIECE_BYTES + 1))
    save(lab, b"shorter")
    with lab.spool.open("upload", "key") as file:
        assert file.read() == b"shorter"
    assert lab.spool.uploads() == {"upload"}
    lab.spool.drop("upload")
    assert lab.spool.uploads() == set()
    with pytest.raises(FileNotFoundError):
        lab.spool.open("upload", "key")
