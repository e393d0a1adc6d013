"""Seeded ways to spoil a value or a file."""

import io
import json

import numpy as np

from teacup.formats.container import array_bytes
from tests.factories import unzipped, zip_of

NUMBERS = [0, -1, 1, 2, 3, 7, 45, 101, 999_999, 10**6, 10**9, 2**31, 2**63, 10**30, 0.5, 1e308]
TEXTS = [
    *("", " ", "\0", "a\0b", "\r\n", ".", "..", "../../x", "/", "\\", "%", "%s %(x)d", "{{ 1 }}"),
    *("<b>", '"', "'", "=1+1", "\u202e", "İß", "²", "٣", "🥔" * 99, "x" * 101, "x" * 30_000),
    *("nan", "inf", "1e999", "9" * 5000, "[]", "{}", "null", "true", "CON", "P0001", "mug"),
    *("training", "development", "final-test", "unlabelled", "pixels-0x0-grey", "best"),
    *("0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59-14:00"),
]


def odd_value(chance):
    return chance.choice(chance.choice([NUMBERS, TEXTS, TEXTS, [None, True, False, [], {}]]))


def spoiled_bytes(chance, data):
    """Headers and endings hold the most structure, so half of the changes fall there."""
    data = bytearray(data)
    for _ in range(chance.choice([1, 1, 2, 6])):
        near = chance.randrange(min(len(data), 130) + 1)
        at = chance.choice([near, len(data) - near, *[chance.randrange(len(data) + 1)] * 2])
        new = chance.choice([chance.randbytes(1), b"\0" * 4, b"\xff" * 4, b'"', b",", b"\n"])
        length = chance.choice([len(new)] * 6 + [0, 50, len(data)])
        data[at : at + length] = new
    return bytes(data)


def spoiled_json(chance, value):
    """One value, anywhere inside, is replaced, dropped or doubled."""
    places = list(_places(value))
    holder, key = chance.choice(places)
    match chance.randrange(8):
        case 0:
            del holder[key]
        case 1 if isinstance(holder, list):
            holder.append(holder[key])
        case 2 | 3 | 4:  # another value of its own kind is the likeliest to get in
            alike = [one[at] for one, at in places if type(one[at]) is type(holder[key])]
            holder[key] = json.loads(json.dumps(chance.choice(alike)))
        case 5 if isinstance(holder[key], int | float):
            holder[key] = chance.choice(NUMBERS)
        case _:
            holder[key] = odd_value(chance)
    return value


def _places(value):
    keys = range(len(value[:6])) if isinstance(value, list) else value
    for key in keys:
        yield value, key
        if isinstance(value[key], list | dict):
            yield from _places(value[key])


def spoiled_array(chance, array):
    if array.size and chance.random() < 0.6:
        odd = [np.nan, np.inf, 3e38, -1e9, 0] if array.dtype.kind == "f" else [0, 1, 2, 9, 200]
        array.flat[chance.choice([slice(None), chance.randrange(array.size)])] = chance.choice(odd)
        return array
    doubled = np.concatenate([array, array])
    return chance.choice([array[:0], array[:1], array.T, doubled, array.astype(str), array.sum()])


def spoiled(chance, name, data):
    """Mostly within the file's own structure, so that the damage gets past the first check."""
    if chance.random() < 0.15:
        return spoiled_bytes(chance, data)
    if data.startswith(b"PK"):
        return zip_of(spoiled_files(chance, unzipped(data)))
    if name.endswith(".json"):
        return json.dumps(spoiled_json(chance, json.loads(data))).encode()
    if name.endswith(".jsonl"):
        lines = spoiled_json(chance, [json.loads(line) for line in data.splitlines()])
        return "\n".join(map(json.dumps, lines)).encode()
    if name.endswith(".npy"):
        return array_bytes(spoiled_array(chance, np.load(io.BytesIO(data))))
    if name.endswith(".csv") and chance.random() < 0.7:
        cells = spoiled_json(chance, [line.split(",") for line in data.decode().splitlines()])
        lines = (",".join(map(str, row)) if isinstance(row, list) else str(row) for row in cells)
        return "\n".join(lines).encode()
    return spoiled_bytes(chance, data)


def spoiled_files(chance, files):
    files = dict(files)
    weights = [0.3 if name.endswith("png") else 12 if ".json" in name else 2 for name in files]
    (name,) = chance.choices(list(files), weights)
    match chance.randrange(12):
        case 0:
            del files[name]
        case 1:
            parts = name.split("/")
            parts[chance.randrange(len(parts))] = chance.choice(TEXTS)
            files["/".join(parts).lstrip("\0") or "_"] = files.pop(name)
        case _:
            files[name] = spoiled(chance, name, files[name])
    return files
