"""Teacup installs with no compiler, on each system and Python that the README names."""

import os
import re
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
OLDEST, NEWEST = re.search(
    r"Python 3\.(\d+) to 3\.(\d+)", (ROOT / "README.md").read_text()
).groups()
PYTHONS = [f"3.{minor}" for minor in range(int(OLDEST), int(NEWEST) + 1)]
SYSTEMS = {  # uv's name, sys_platform, platform_machine, and the version of macOS
    "Windows": ("x86_64-pc-windows-msvc", "win32", "AMD64", None),
    "Intel Mac": ("x86_64-apple-darwin", "darwin", "x86_64", 13),
    "ARM Mac with macOS 13": ("aarch64-apple-darwin", "darwin", "arm64", 13),
    "ARM Mac": ("aarch64-apple-darwin", "darwin", "arm64", 14),
    "x86 Linux": ("x86_64-manylinux_2_28", "linux", "x86_64", None),
    "ARM Linux": ("aarch64-manylinux_2_28", "linux", "aarch64", None),
}


def applying(lines, markers):
    """uv knows no `platform_version` for another system, so our own markers are read here."""
    wanted = [Requirement(line) for line in lines if not line.startswith("#")]
    return "\n".join(
        f"{one.name}{one.specifier}"
        for one in wanted
        if not one.marker or one.marker.evaluate(markers)
    )


def resolve(system, python, folder):
    folder.mkdir()
    target, platform, machine, macos = SYSTEMS[system]
    markers = {
        "sys_platform": platform,
        "platform_machine": machine,
        "platform_version": f"Darwin Kernel Version {macos + 9}.6.0" if macos else "",
        "python_version": python,
        "python_full_version": f"{python}.0",
    }
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    pins = (ROOT / "constraints.txt").read_text().splitlines()
    (folder / "needed.txt").write_text(applying(needed, markers))
    (folder / "pins.txt").write_text(applying(pins, markers))
    command = "uv pip compile needed.txt --constraint pins.txt --only-binary :all: --system-certs"
    command += f" --python-platform {target} --python-version {python} --no-python-downloads"
    for source in (["--offline"], []):  # asking the registry is slow, so uv's cache comes first
        resolved = subprocess.run(
            [sys.executable, "-m", *command.split(), *source],
            cwd=folder,
            env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": f"{macos or 13}.0"},
            capture_output=True,
            text=True,
        )
        if resolved.returncode == 0:
            break
    assert resolved.returncode == 0, (system, python, resolved.stderr)
    old_mac = macos == 13
    has_networks = python != "3.15" and not (python == "3.14" and old_mac)
    assert ("onnxruntime==" in resolved.stdout) == has_networks, (system, python)


def test_everything_pinned_has_a_wheel(tmp_path):
    """All at once, because each mostly waits for the registry."""
    cases = [(one, python, tmp_path / f"{one} {python}") for python in PYTHONS for one in SYSTEMS]
    with ThreadPoolExecutor(15) as threads:
        for case in [threads.submit(resolve, *case) for case in cases]:
            case.result()
