"""Learners doing the lesson at once, over HTTPS on loopback, driven by Locust.

Usage: python -m benchmarks.load [VIEW:LEARNERS...]
"""

import csv
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from sqlalchemy import func, select

from teacup.host.startup import open_lab
from teacup.settings import Network, Settings
from teacup.store.tables.history import Evaluation, Run
from teacup.store.tables.pictures import Picture
from teacup.store.tables.projects import Photo
from tests import models
from tests.factories import School
from tests.remote import family, peak_megabytes, processor_seconds
from tests.serving import Server

PAUSE = 10  # seconds between steps: the lesson in under five minutes
ARRIVING = 20  # seconds over which they join
LONGEST = "30m"
LESSONS = ("pixels:1", "pixels:100", "quick:100", "best:30")
KINDS = ("page", "upload", "train", "predict")


def lesson(view, learners, pause=PAUSE):
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(Path(folder, "data"), classroom=Network())
        with open_lab(settings) as lab:
            code = School(lab).classroom.code
        options = "--classroom", "--host", "127.0.0.1", "--models", models.downloaded()
        with Server(settings.data, *options) as server:
            command = [sys.executable, "-m", "locust", "--headless", "--only-summary"]
            command += ["-f", Path(__file__).with_name("locustfile.py"), "--host", server.url]
            command += ["-u", str(learners), "-r", str(learners / ARRIVING * PAUSE / pause)]
            command += ["-t", LONGEST, "--csv", Path(folder, "load")]
            wanted = {"VIEW": view, "CODE": code, "PAUSE": str(pause)}
            began = time.monotonic()
            done = subprocess.run(command, env=os.environ | wanted, capture_output=True, text=True)
            seconds = time.monotonic() - began
            busy = sum(map(processor_seconds, family(server.process.pid))) / seconds
            megabytes = peak_megabytes(server.process.pid)
        if done.returncode:
            print(done.stderr[-3000:], file=sys.stderr)
        with Path(folder, "load_stats.csv").open() as file:
            rows = {row["Name"]: row for row in csv.DictReader(file)}
        with open_lab(settings) as lab, lab.database.read() as db:
            kept = [
                db.scalar(select(func.count()).select_from(table)) == each * learners
                for table, each in ((Photo, 148), (Picture, 148), (Run, 2), (Evaluation, 4))
            ]
    cells = [view, learners, f"{seconds:.0f} s", *(f"{int(rows[k]['95%']):,}" for k in KINDS)]
    cells += [f"{busy:.2f}", f"{megabytes:.0f} MB", rows["Aggregated"]["Failure Count"]]
    print("|", " | ".join(map(str, [*cells, "yes" if all(kept) else "NO"])), "|", flush=True)


if __name__ == "__main__":
    heads = ["View", "Learners", "Took", *(f"{kind.capitalize()}, ms" for kind in KINDS)]
    heads += ["Cores busy", "Memory", "Errors", "All kept"]
    print(f"| {' | '.join(heads)} |\n|{'---|' * len(heads)}")
    for wanted in sys.argv[1:] or LESSONS:
        view, learners = wanted.split(":")
        lesson(view, int(learners), PAUSE if int(learners) > 1 else 1)
