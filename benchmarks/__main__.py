"""Usage: python -m benchmarks [NAME...]"""

import importlib
import sys
from pathlib import Path

NAMES = ("lesson", "commands")
SHARED = Path(__file__).parents[2] / "shared"

print("| Work | Teacup | Alternative | Ratio |\n|---|---|---|---|")
for name in sys.argv[1:] or NAMES:
    for work, ours, theirs, unit in importlib.import_module(f"benchmarks.{name}").measure(SHARED):
        print(
            f"| {work} | {ours:.3g} {unit} | {theirs:.3g} {unit} | {theirs / ours:.1f} |",
            flush=True,
        )
