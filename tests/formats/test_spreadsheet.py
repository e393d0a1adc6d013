import io

import pandas as pd
import pytest

from teacup.formats.tables.csv_files import csv_file


def test_pandas_reads_it_and_excel_is_told_that_it_is_utf_8():
    data = b"".join(csv_file(["id", "name"], [["P0012", 'é, "杯"']] * 600))
    assert data.startswith(b"\xef\xbb\xbf")
    assert (
        pd.read_csv(io.BytesIO(data)).to_dict("records")
        == [{"id": "P0012", "name": 'é, "杯"'}] * 600
    )


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-A1", "@SUM(A1)", "\t=1", "\r=1", "-1+A1"])
def test_no_cell_is_a_formula(text):
    assert f"'{text}".encode() in b"".join(csv_file(["a"], [[text]]))
