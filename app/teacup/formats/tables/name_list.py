"""The names in a teacher's class list. The teacher sees them before any account is made."""

import re

from teacup.formats.tables.sheets import TITLE_ROWS, Row, heading

_WHO = "(student|pupil|learner|child|candidate)s?"
_WHOLE = f"{_WHO}|({_WHO})?(full|display|nick)?names?|nombres?|nom|naam|namn|navn"
_KIND = f"({_WHO})?(legal|preferred)?"
_FIRST = f"{_KIND}(first|firstname|forename|givenname)s?|vorname|prénom|förnamn|voornaam"
_LAST = f"{_KIND}(last|lastname|surname|familyname)|nachname|apellidos?|efternamn|achternaam"


def names_in(sheets: list[list[Row]]) -> list[str]:
    """From the first sheet with a column of names, or else from the longest."""
    for rows in sheets:
        for place, row in enumerate(rows[:TITLE_ROWS]):
            if columns := _name_columns(row):
                rest = [other for other in rows[place + 1 :] if other != row]  # headers may repeat
                if len(row) > 1:  # under a lone heading, a comma is part of the name: Berg, Anna
                    rest = [[other[n] for n in columns if n < len(other)] for other in rest]
                names = (" ".join(cells).strip() for cells in rest)
                return [name for name in names if any(map(str.isalnum, name))]
    rows = max(sheets, key=len, default=[])
    cells = [[cell for cell in row if _could_be_a_name(cell)] for row in rows]
    if len(cells) == 1 and len(cells[0]) > 2:  # typed on one line: Ana, Ben, Caz
        return cells[0]
    return [re.sub(r"^\d+[.)] ", "", " ".join(row)) for row in cells if row]


def _name_columns(row: Row) -> list[int]:
    def column(pattern: str) -> list[int]:
        return [n for n, cell in enumerate(row) if re.fullmatch(pattern, heading(cell))][:1]

    whole, first, last = column(_WHOLE), column(_FIRST), column(_LAST)
    # "Name" beside "Surname" is a first name, and beside "Vorname" a last one.
    return (first or whole) + (last or whole) if first or last else whole


def _could_be_a_name(cell: str) -> bool:
    """Not a number, a date, an email address or a form such as 8B."""
    return any(map(str.isalpha, cell)) and "@" not in cell and not re.fullmatch(r"\d+\w?", cell)
