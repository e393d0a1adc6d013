import pytest

from teacup.formats.tables import name_list, sheets
from teacup.intake.files import in_memory
from tests.factories import workbook

NAMES = ["Zoë Müller", "José García", "Sam O'Neil"]
LISTS = [
    "Zoë Müller\nJosé García\n\nSam O'Neil\n",
    "1. Zoë Müller\r2. José García\r3. Sam O'Neil",
    "Zoë Müller, José García, Sam O'Neil",
    "Name\r\nZoë Müller\r\nJosé García\r\nSam O'Neil\r\n",
    "Class 8B;;\n;;\nSurname;FIRST NAME;Form\nMüller;Zoë;8B\nGarcía;José;8B\n;;\nO'Neil;Sam;8B",
    "```\nName\nZoë, Müller\nJosé, García\nSam O'Neil\n```",
    "sep=;\nID;Student name\n1;Zoë Müller\n2;José García\n3;Sam O'Neil",
    "1\tZoë\tMüller\tz@example.org\n2\tJosé\tGarcía\tj@example.org\n3\tSam\tO'Neil\t",
]


def names_in(data):
    return name_list.names_in(sheets.read(in_memory(data, "list")).sheets)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", LISTS)
def test_a_list_reads_the_same_however_it_was_saved(text, encoding):
    assert names_in(text.encode(encoding)) == NAMES


def test_a_workbook_needs_no_saving_as_csv():
    register = [["Register"], [], ["No.", "Pupil"], *enumerate(NAMES)]
    assert names_in(workbook([["Exported on Monday"]], register)) == NAMES
