"""SIGKILL at random moments. Usage: python -m benchmarks.kills [KILLS [SEED]]

It stops with an error at the first thing that is lost, doubled or half there.
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

from tests.faults.killing import WORK, Upgrade, Victim

EACH_LAB = 25  # kills; then a new lab is started, so that checking all of it stays quick
MIGRATIONS = ("upgrade", "upgrade", "upgrade", "first start", "upgrade")


def survive(kills, seed):
    made, landings = Counter(), Counter()
    for done in range(0, kills, EACH_LAB):
        plan = [*WORK * 5, *MIGRATIONS][: kills - done]
        with tempfile.TemporaryDirectory() as folder:
            with Victim(Path(folder, "lab"), f"{seed} {done}") as victim:
                for work in (one for one in plan if one in WORK):
                    victim.kill_during(work)
                victim.check_every_picture()
            upgrade = Upgrade(victim.data, Path(folder, "next"), f"{seed} {done}")
            for work in (one for one in plan if one in MIGRATIONS):
                upgrade.kill_during(work)
        made.update(plan)
        landings += victim.landings + upgrade.landings
        print(f"{made.total()} kills survived", file=sys.stderr)
    return made, landings


def main(kills=200, seed=0):
    made, landings = survive(kills, seed)
    print("| Killed | Times |\n|---|---|")
    for work, times in made.items():
        print(f"| during {work} | {times} |")
    for moment, times in landings.items():
        print(f"| of those, {moment} | {times} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
