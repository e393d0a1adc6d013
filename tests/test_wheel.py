"""The wheel, built and started as the Dockerfile does it, as far as a script can."""

import json
import os
import re
import shlex
import shutil
import site
import subprocess
import sys
from pathlib import Path

import httpx2

from tests.factories import PASSWORD
from tests.serving import Server

ROOT = Path(__file__).parents[1]
DOCKERFILE = (ROOT / "Dockerfile").read_text().replace("\\\n", "")


def step(name):
    return re.findall(rf"^{name} (.*)", DOCKERFILE, re.MULTILINE)


def test_the_wheel_serves_the_whole_lab_from_another_folder(tmp_path):
    for *sources, target in map(shlex.split, step("COPY")):
        folder = tmp_path / target.lstrip("/")
        folder.mkdir(parents=True, exist_ok=True)
        for source in (ROOT / name for name in sources):
            if source.is_dir():
                shutil.copytree(source, folder, dirs_exist_ok=True)
            else:
                shutil.copy(source, folder)
    subprocess.run([sys.executable, "-m", "build", "-o", tmp_path, tmp_path / "source"], check=True)
    (wheel,) = tmp_path.glob("teacup_lab-*.whl")
    installed = tmp_path / "installed"
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--target", installed, wheel]
    subprocess.run(install, check=True)

    # -S leaves out the .pth file that leads to the checkout; the libraries come by PYTHONPATH.
    path = os.pathsep.join([str(installed), *site.getsitepackages()])
    command = [sys.executable, "-S", installed / "bin" / "teacup"]
    environment = os.environ | dict(one.split("=") for one in step("ENV")[0].split())
    environment |= {"PYTHONPATH": path, "TEACUP_HOST": "127.0.0.1"}
    assert json.loads(step("CMD")[0]) == ["teacup", "serve"]
    with (
        Server("data", command=command, cwd=tmp_path, env=environment) as server,
        httpx2.Client(
            base_url=server.url, follow_redirects=True, trust_env=False, verify=False
        ) as client,
    ):
        _, *health = json.loads(step("HEALTHCHECK")[0].partition("CMD")[2])
        environment["TEACUP_PORT"] = server.url.rpartition(":")[2]
        subprocess.run([*command, *health], env=environment, check=True)
        client.post(server.first_link, data={"name": "Teacher", "password": PASSWORD})
        form = {"name": "Mugs", "class_name": ["mug", "glass"], "class_rule": ["", ""]}
        assert "set some objects aside" in client.post("/projects", data=form).text
        for file in filter(Path.is_file, (ROOT / "static").rglob("*")):
            assert client.get(file.relative_to(ROOT).as_posix()).content == file.read_bytes()
