"""Timings, each beside its best alternative in the same run. See docs/performance.md."""

from pathlib import Path

SHARED = Path(__file__).parents[2] / "shared"
FASHION = Path("/usr/share/datasets/fashion-mnist")  # Debian's dataset-fashion-mnist


def own_copy(jpeg, number):
    """Slightly other pixels for each number, or the lab would store and describe it only once."""
    data = bytearray(jpeg)
    table = data.index(b"\xff\xdb") + 5  # where the first quantisation table begins
    for place, digit in enumerate(f"{number:03d}", 1):
        data[table + place] += int(digit)
    return bytes(data)
