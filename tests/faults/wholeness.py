"""What must hold of a data folder whenever no job is running."""

import sqlite3
from collections import defaultdict
from contextlib import closing

from teacup.lab.photos.tallies import checksum

NOTHING_IS = {
    "a broken reference": "PRAGMA foreign_key_check",
    "a damaged page": "SELECT * FROM pragma_integrity_check WHERE integrity_check != 'ok'",
    "a picture that nothing shows": (
        "SELECT digest FROM picture EXCEPT SELECT digest FROM photo EXCEPT SELECT digest FROM hold"
    ),
    "a picture with no bytes": "SELECT digest FROM picture EXCEPT SELECT digest FROM picture_bytes",
    "a photo beyond the last ID": (
        "SELECT number FROM photo JOIN project ON id = project_id WHERE number > last_photo"
    ),
    "a photo with no class outside Unlabelled targets": (
        "SELECT number FROM photo WHERE (class_number IS NULL) != (collection = 'UNLABELLED')"
    ),
    "a photo shown in a removed class": (
        "SELECT photo.number FROM photo JOIN class USING (project_id)"
        " WHERE class.number = class_number AND removed AND NOT deleted"
    ),
    "a look that is counted twice": (
        "SELECT look FROM evaluation WHERE look GROUP BY project_id, look HAVING count(*) > 1"
    ),
}


def rows(data, query, *values):
    """Read-only, so that tidying up after a crash is left to the next server."""
    with closing(sqlite3.connect(f"{(data / 'teacup.sqlite').as_uri()}?mode=ro", uri=True)) as db:
        return db.execute(query, values).fetchall()


def flaws(data):
    found = {flaw: wrong for flaw, query in NOTHING_IS.items() if (wrong := rows(data, query))}
    shelves = defaultdict(list)
    shown = "SELECT project_id, collection, coalesce(class_number, 0), number FROM photo"
    for *shelf, number in rows(data, f"{shown} WHERE NOT deleted"):
        shelves[*shelf].append((number, shelf[-1]))
    counted = {(*shelf, len(photos), checksum(photos)) for shelf, photos in shelves.items()}
    kept = "SELECT project_id, collection, class_number, count, checksum FROM tally WHERE count"
    if wrong := counted ^ {*rows(data, kept)}:
        found["a wrong tally"] = wrong
    return found
