"""How the processor is shared, so that a page never waits long."""

import os
import sys

CORES = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
DECODER_NICENESS = 5  # when every core is busy, pages come first
