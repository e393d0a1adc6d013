"""Make or refresh the checkout's own environment."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def prepare(folder, extra=""):
    """Returns the environment's Python. Installs only for new requirements or another Python."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Teacup needs Python 3.11 or later.")
    home = ROOT / folder
    python = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted += str(sys.version_info[:2]).encode()  # another Python may have other libraries
    stamp = home / hashlib.sha256(wanted + os.fsencode(ROOT)).hexdigest()[:16]
    if not stamp.exists():
        print(f"Installing Teacup into {home}. This takes a minute, once.", flush=True)
        venv.create(home, with_pip=True, clear=True, symlinks=os.name != "nt")
        install = [python, "-m", "pip", "install", "--quiet", "--constraint", "constraints.txt"]
        run(*install, "--editable", f".[{extra}]" if extra else ".")
        stamp.touch()
    return python


def run(*command):
    if code := subprocess.call(command, cwd=ROOT):
        sys.exit(code)
