import os
import site
import subprocess
import sys
from pathlib import Path

import httpx2

from tests.serving import Server

ROOT = Path(__file__).parents[1]


def test_the_wheel_serves_the_whole_lab_from_another_folder(tmp_path):
    subprocess.run([sys.executable, "-m", "build", "--outdir", tmp_path, ROOT], check=True)
    (wheel,) = tmp_path.glob("teacup_lab-*.whl")
    installed = tmp_path / "installed"
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--target", installed, wheel]
    subprocess.run(install, check=True)

    # -S leaves out the .pth file that leads to the checkout; the libraries come by PYTHONPATH.
    path = os.pathsep.join([str(installed), *site.getsitepackages()])
    command = [sys.executable, "-S", installed / "bin" / "teacup"]
    environment = os.environ | {"PYTHONPATH": path}
    with (
        Server("data", command=command, cwd=tmp_path, env=environment) as server,
        httpx2.Client(base_url=server.url, follow_redirects=True, trust_env=False) as client,
    ):
        assert client.get("/healthz").text == "ok"
        form = {"name": "Mugs", "class_name": ["mug", "glass"], "class_rule": ["", ""]}
        assert "set some objects aside" in client.post("/projects", data=form).text
        for file in filter(Path.is_file, (ROOT / "static").rglob("*")):
            assert client.get(file.relative_to(ROOT).as_posix()).content == file.read_bytes()
