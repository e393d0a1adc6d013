"""Commands as whole processes, beside plain scripts."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks import FASHION, SHARED
from tests.serving import TEACUP

PLAIN = (sys.executable, "-m", "benchmarks.plain_script")


def cost(*commands, runs=5):
    """Median seconds for all of them, and the most megabytes that one held."""
    times, peak = [], 0
    for _ in range(runs):
        began = time.perf_counter()
        for command in commands:
            process = subprocess.Popen(
                command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = status
            assert status == 0, command
            peak = max(peak, usage.ru_maxrss / 1000)
        times.append(time.perf_counter() - began)
    return median(times), peak


def measure():
    photos = SHARED / "photos"
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder, "model")
        for task, scored, runs in (
            (FASHION, "final-test", 3),
            (photos / "recycling", "development", 5),
            (photos / "glass-or-metal", "development", 5),
        ):
            train = [*TEACUP, "train", task, "--model", model]
            evaluate = [*TEACUP, "evaluate", model, task, "--collection", scored]
            ours, theirs = cost(train, evaluate, runs=runs), cost([*PLAIN, task], runs=runs)
            yield f"`train` and `evaluate`, {task.name}", ours[0], "Plain script", theirs[0], "s"
            if task is FASHION:
                yield "Their peak memory", ours[1], "Plain script", theirs[1], "MB"

        imports = cost([sys.executable, "-c", "import PIL.Image, sklearn.linear_model"])[0]
        one = next((task / "Development").glob("*/*"))
        for work, arguments in (
            ("`--help`", ["--help"]),
            ("`predict`, one photo", ["predict", model, one]),
            (f"`check`, {task.name}", ["check", task]),
        ):
            yield work, cost([*TEACUP, *arguments])[0], "That script's imports", imports, "s"
