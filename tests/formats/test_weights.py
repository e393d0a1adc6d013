"""Downloading, from a hub of the test's own that publishes a tiny network."""

import errno
import hashlib
import os
import re
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
import safetensors.numpy

import teacup.formats.networks.hub  # noqa: F401  (it must be the first to load huggingface_hub)
from teacup.errors import DiskFull, as_refusal
from teacup.formats.networks.weights import download, is_ready, reader
from teacup.learn.networks import rows
from teacup.learn.networks.graph import Layers
from teacup.learn.views import QUICK, Part, Pixels, Weights
from tests.factories import folder_of, refused, scene

FINE, BREAKS, BLOCKED = "fine", "breaks off", "blocked"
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
    """Each request meets the next of the server's `troubles`, and the last of them stays."""

    def do_GET(self):
        hub = self.server
        hub.asked.append(self)
        trouble = hub.troubles.pop(0) if len(hub.troubles) > 1 else hub.troubles[0]
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        if trouble == BLOCKED:
            self.answer(200, b"<p>This site is blocked by your school")
        elif isinstance(trouble, int):
            self.answer(trouble, b"")
        else:
            known = {"X-Repo-Commit": "a" * 40, "ETag": TINY.weights.sha256}
            if self.command == "HEAD":  # as the real hub does, it offers Xet
                known |= {"X-Xet-Hash": "b" * 64, "X-Xet-Refresh-Route": f"{hub.address}/xet"}
            sent = 2500 if trouble == BREAKS else None
            self.answer(206 if start else 200, hub.file[start:], known.items(), sent)

    do_HEAD = do_GET

    def answer(self, status, body, headers=(), sent=None):
        self.send_response(status)
        for header in [("Content-Length", len(body)), *headers]:
            self.send_header(*header)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body[:sent])

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def hub(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Publisher) as hub:
        hub.asked, hub.file, hub.troubles = [], PUBLISHED, [FINE]
        hub.address = f"http://127.0.0.1:{hub.server_port}"
        template = hub.address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr("huggingface_hub.constants.HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr("huggingface_hub.constants.DOWNLOAD_CHUNK_SIZE", 1000)
        monkeypatch.setattr(time, "sleep", lambda _, sleep=time.sleep: sleep(0.001))
        monkeypatch.setitem(rows.NETWORKS, TINY.name, tiny_layers)
        threading.Thread(target=hub.serve_forever, args=[0.01]).start()
        yield hub
        hub.shutdown()


def kept_in(folder):
    return [path.name for path in folder.iterdir() if path.suffix != ".lock"]


def download_quick(hub, home, **variables):
    """The real command, in a process that has not loaded the library yet. What it said."""
    others = {k: v for k, v in os.environ.items() if not re.match("(?i)HF_|XDG_|.*_proxy", k)}
    variables |= {"HOME": str(home), "HF_ENDPOINT": hub.address}
    command = [sys.executable, "-m", "teacup", "download-models", "quick", "--models", home / "m"]
    return subprocess.run(command, env=others | variables, capture_output=True, text=True).stderr


def works(folder):
    return TINY.stack([reader(TINY, folder)(scene())]).shape == (1, TINY.length)


def test_missing_weights_are_named_and_not_fetched(hub, tmp_path):
    assert not is_ready(QUICK, tmp_path)
    with refused(r"“quick” view needs a download of 22 MB"):
        reader(QUICK, tmp_path)
    assert not hub.asked


def test_pixels_need_nothing(hub, tmp_path):
    download(Pixels(), tmp_path)
    assert (is_ready(Pixels(), tmp_path), hub.asked) == (True, [])


def test_the_pinned_file_is_fetched_once_with_progress_and_only_its_graph_is_kept(hub, tmp_path):
    folder, seen = tmp_path / "new", []
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda _: download(TINY, folder, lambda *n: seen.append(n)), range(3)))
    path = f"/maker/tiny/resolve/{'a' * 40}/model.safetensors"
    assert [(one.command, one.path) for one in hub.asked] == [("HEAD", path), ("GET", path)]
    size = TINY.weights.size
    assert seen == [(done, size) for done in [*range(0, size, 1000), size]]
    assert is_ready(TINY, folder)
    assert works(folder)
    assert kept_in(folder) == ["tiny-1.onnx"]


def test_no_token_or_telemetry_is_sent_and_nothing_is_left_elsewhere(hub, tmp_path):
    assert "What arrived is not" in download_quick(hub, tmp_path, HF_TOKEN="hf_private")
    assert [one.path.rpartition("/")[2] for one in hub.asked] == ["model.safetensors"] * 2
    assert not any("hf_private" in str(one.headers) for one in hub.asked)
    assert kept_in(tmp_path) == ["m"]


def test_a_stopped_download_leaves_nothing(tmp_path):
    class Stop(Exception):
        pass

    def stop(done, total):
        if done >= 3000:
            raise Stop

    with pytest.raises(Stop):
        download(TINY, tmp_path, stop)
    assert kept_in(tmp_path) == []


@pytest.mark.parametrize("left", ["tiny-1.download", "tiny-1.download/model.safetensors"])
def test_what_a_killed_download_left_is_cleared_away(tmp_path, left):
    download(TINY, folder_of(tmp_path, {left: PUBLISHED[:100]}))
    assert kept_in(tmp_path) == ["tiny-1.onnx"]


def test_a_busy_hub_is_waited_for(hub, tmp_path):
    hub.troubles = [429, FINE, 429, FINE]
    download(TINY, tmp_path)
    assert works(tmp_path)


def test_a_connection_that_breaks_off_is_continued(hub, tmp_path):
    hub.troubles = [FINE, BREAKS, BREAKS, FINE]
    download(TINY, tmp_path)
    assert [one.headers["Range"] for one in hub.asked[2:]] == ["bytes=2000-", "bytes=4000-"]
    assert works(tmp_path)


@pytest.mark.parametrize(
    ("troubles", "file", "cause"),
    [
        pytest.param([403], PUBLISHED, "it answered 403", id="refused"),
        pytest.param([FINE, 429], PUBLISHED, "it answered 429", id="busy for ever"),
        pytest.param([BLOCKED], PUBLISHED, "filter or sign-in page", id="blocked"),
        pytest.param([FINE, BREAKS, BLOCKED], PUBLISHED, "filter", id="blocked half way"),
        pytest.param([FINE], PUBLISHED[:-1] + b"!", "What arrived is not", id="changed"),
        pytest.param([FINE], PUBLISHED * 2, "What arrived is not", id="too long"),
    ],
)
def test_a_failed_download_says_why_and_can_be_repeated(hub, tmp_path, troubles, file, cause):
    hub.troubles, hub.file, shares = [*troubles], file, []
    with refused(cause):
        download(TINY, tmp_path, lambda done, total: shares.append(done / total))
    assert max(shares) <= 1
    assert kept_in(tmp_path) == []
    hub.troubles, hub.file = [FINE], PUBLISHED
    download(TINY, tmp_path)
    assert works(tmp_path)


@pytest.mark.parametrize("scheme", ["socks5", "socks"])
def test_a_socks_proxy_that_cannot_be_used_is_explained(hub, tmp_path, scheme):
    folder_of(tmp_path, {"socksio.py": b"raise ImportError"})  # even where it is installed
    path = os.pathsep.join([str(tmp_path), *sys.path])
    proxy = hub.address.replace("http", scheme)
    said = download_quick(hub, tmp_path, ALL_PROXY=proxy, PYTHONPATH=path)
    assert re.fullmatch(r"Error: .*pip install socksio.*\n", said)


def test_a_full_disk_is_not_blamed_on_the_network(tmp_path):
    def fill(done, total):
        if done:
            raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(OSError, match="No space") as caught:
        download(TINY, tmp_path, fill)
    assert isinstance(as_refusal(caught.value), DiskFull)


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
