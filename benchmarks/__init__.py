"""Timings, each beside its best alternative in the same run. See docs/performance.md."""

from pathlib import Path

SHARED = Path(__file__).parents[2] / "shared"
FASHION = Path("/usr/share/datasets/fashion-mnist")  # Debian's dataset-fashion-mnist
