import os
import random
import signal

import pytest

TIMES = int(os.environ.get("FUZZ_TIMES", "1"))


@pytest.fixture(autouse=True)
def _no_hang_and_no_logged_error(caplog):
    """A job that fails inside Teacup answers politely, and shows only in the log."""

    def hung(*_):
        pytest.fail("It hangs.")

    signal.signal(signal.SIGALRM, hung)
    signal.alarm(120)
    yield
    signal.alarm(0)
    assert [one.exc_info[1] for one in caplog.get_records("call") if one.exc_info] == []


@pytest.fixture(params=range(TIMES), ids="seed {}".format)
def chance(request):
    """FUZZ_TIMES=50 runs each fuzz test with that many seeds."""
    return random.Random(request.param)
