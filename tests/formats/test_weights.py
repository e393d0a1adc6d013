"""Downloading, from a hub of the test's own that publishes a tiny network."""

import hashlib
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
import safetensors.numpy
from huggingface_hub import constants

from teacup.formats.networks import hub as client
from teacup.formats.networks.weights import download, is_ready, reader
from teacup.learn.networks import rows
from teacup.learn.networks.graph import Layers
from teacup.learn.views import QUICK, Part, Pixels, Weights
from tests.factories import folder_of, refused, scene

PUBLISHED = safetensors.numpy.save({"mix": np.ones((3, 900), np.float32)})
TINY = replace(
    QUICK,
    name="tiny",
    weights=Weights("maker/tiny", "a" * 40, hashlib.sha256(PUBLISHED).hexdigest(), len(PUBLISHED)),
    parts=(Part(900, 1.0), Part(3, 1.0), QUICK.parts[2]),
)


def tiny_layers(graph, tensors, planes, side):
    cells = graph("Reshape", graph("GlobalAveragePool", planes), [1, 3])
    return Layers(graph("MatMul", cells, tensors["mix"]), cells, grid=1, attends=False)


class Publisher(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        hub.asked.append(self)
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if hub.resumes else 0
        self.send_response(206 if start else hub.status)
        self.send_header("Content-Length", len(hub.file) - start)
        self.end_headers()
        self.wfile.write(hub.file[start : hub.breaks_at])

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def hub(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Publisher) as hub:
        hub.asked, hub.file, hub.status, hub.resumes, hub.breaks_at = [], PUBLISHED, 200, True, None
        address = f"http://127.0.0.1:{hub.server_port}"
        template = address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(client, "PIECE", 1000)
        monkeypatch.setitem(rows.NETWORKS, TINY.name, tiny_layers)
        threading.Thread(target=hub.serve_forever, args=[0.01]).start()
        yield hub
        hub.shutdown()


def works(folder):
    return TINY.stack([reader(TINY, folder)(scene())]).shape == (1, TINY.length)


def test_missing_weights_are_named_and_not_fetched(hub, tmp_path):
    assert not is_ready(QUICK, tmp_path)
    with refused(r"“quick” view needs a download of 22 MB.*download-models"):
        reader(QUICK, tmp_path)
    assert not hub.asked


def test_pixels_need_nothing(hub, tmp_path):
    download(Pixels(), tmp_path)
    assert (is_ready(Pixels(), tmp_path), hub.asked) == (True, [])


def test_the_pinned_file_is_fetched_once_with_progress_and_no_token(hub, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_private")
    folder, seen = tmp_path / "new", []
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda _: download(TINY, folder, lambda *n: seen.append(n)), range(3)))
    (request,) = hub.asked
    assert request.path == f"/maker/tiny/resolve/{'a' * 40}/model.safetensors"
    assert "hf_private" not in str(request.headers)
    size = TINY.weights.size
    assert seen == [(done, size) for done in [*range(0, size, 1000), size]]
    assert is_ready(TINY, folder)
    assert works(folder)
    assert [path.name for path in folder.iterdir() if path.suffix != ".lock"] == ["tiny-1.onnx"]


@pytest.mark.parametrize("resumes", [True, False])
def test_a_stopped_download_is_not_ready_and_continues(hub, tmp_path, resumes):
    def stop(done, total):
        if done >= 3000:
            raise KeyboardInterrupt

    hub.resumes = resumes
    with pytest.raises(KeyboardInterrupt):
        download(TINY, tmp_path, stop)
    assert not is_ready(TINY, tmp_path)
    download(TINY, tmp_path)
    assert hub.asked[1].headers["Range"] == "bytes=3000-"
    assert works(tmp_path)


@pytest.mark.parametrize(
    ("fault", "value", "cause"),
    [
        ("status", 403, "it answered 403"),
        ("breaks_at", 2500, "it broke off"),
        ("file", b"<p>Sign in to the school's network", "What arrived is not"),
        ("file", PUBLISHED[:-1] + b"!", "What arrived is not"),
        ("file", PUBLISHED * 2, "What arrived is not"),
    ],
    ids=["refused", "cut off", "portal", "changed", "too long"],
)
def test_a_failed_download_says_why_and_can_be_repeated(hub, tmp_path, fault, value, cause):
    healthy = getattr(hub, fault)
    setattr(hub, fault, value)
    with refused(cause):
        download(TINY, tmp_path)
    assert not is_ready(TINY, tmp_path)
    setattr(hub, fault, healthy)
    download(TINY, tmp_path)
    assert works(tmp_path)


def test_with_no_connection_the_way_round_is_given(hub, tmp_path):
    hub.shutdown()
    hub.server_close()
    with refused(r"no connection.*copy the models folder"):
        download(TINY, tmp_path)


@pytest.mark.parametrize("first", [download, reader])
def test_the_publishers_file_in_the_folder_needs_no_internet(hub, tmp_path, first):
    folder_of(tmp_path, {"tiny/model.safetensors": PUBLISHED[:-1]})
    with refused("in the models folder is not"):
        first(TINY, tmp_path)
    folder_of(tmp_path, {"tiny/model.safetensors": PUBLISHED})
    assert is_ready(TINY, tmp_path)
    first(TINY, tmp_path)
    (tmp_path / "tiny/model.safetensors").unlink()
    assert works(tmp_path)
    assert not hub.asked


@pytest.mark.parametrize("kept", [0, 5000])
def test_a_damaged_network_is_refused_and_then_mended(tmp_path, kept):
    download(TINY, tmp_path)
    os.truncate(tmp_path / "tiny-1.onnx", kept)
    with refused("is damaged"):
        reader(TINY, tmp_path)
    download(TINY, tmp_path)
    assert works(tmp_path)


def test_onnx_runtime_is_told_to_keep_quiet_before_it_loads():
    script = """
import os, sys
def check(event, details):
    if event == "import" and details[0] == "onnxruntime":
        print(os.environ["ORT_DISABLE_TELEMETRY"], flush=True)
        os._exit(0)
os.environ["ORT_DISABLE_TELEMETRY"] = "0"
sys.addaudithook(check)
import teacup.learn.networks.running
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "1\n"
