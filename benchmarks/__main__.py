"""Usage: python -m benchmarks [NAME...]"""

import importlib
import subprocess
import sys

RATIOS = ("lesson", "commands", "fashion", "intake")
OWN_TABLES = ("pages", "load", "accuracy", "checks", "kills")

names = sys.argv[1:] or RATIOS + OWN_TABLES
if unknown := set(names) - {*RATIOS, *OWN_TABLES}:
    sys.exit(f"No benchmark {unknown.pop()}. There are: {', '.join(RATIOS + OWN_TABLES)}")

if wanted := [name for name in names if name in RATIOS]:
    print("| Work | Teacup | Beside | | Ratio |\n|---|---|---|---|---|")
for name in wanted:
    for work, ours, beside, theirs, unit in importlib.import_module(f"benchmarks.{name}").measure():
        figures = f"{ours:.3g} {unit} | {beside} | {theirs:.3g} {unit}"
        print(f"| {work} | {figures} | {theirs / ours:.1f} |", flush=True)

for name in names:
    if name in OWN_TABLES:
        print(flush=True)
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
