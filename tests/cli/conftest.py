import sys
from typing import NamedTuple

import pytest

from teacup.cli import main


class Outcome(NamedTuple):
    failed: bool
    out: bytes
    err: str


@pytest.fixture
def teacup(monkeypatch, capsysbinary, tmp_path):
    """Runs the command in a folder of its own."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["teacup", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsysbinary.readouterr()
        return Outcome(bool(stop.value.code), out, err.decode() + str(stop.value.code or ""))

    return run
