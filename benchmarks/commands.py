"""`teacup train` then `teacup evaluate`, as whole processes, beside a plain script."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.serving import TEACUP


def seconds(*commands, runs=3):
    def once():
        began = time.perf_counter()
        for command in commands:
            subprocess.run(command, check=True, capture_output=True)
        return time.perf_counter() - began

    return median(once() for _ in range(runs))


def compared(task):
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder, "model")
        ours = seconds(
            [*TEACUP, "train", task, "--model", model], [*TEACUP, "evaluate", model, task]
        )
    theirs = seconds([sys.executable, "-m", "benchmarks.plain_script", task])
    return f"Train and evaluate on the command line, {task.name}", ours, theirs, "s"


def measure(shared):
    for name in ("glass-or-metal", "recycling"):
        yield compared(shared / "photos" / name)
