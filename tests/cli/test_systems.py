"""Other people's computers, as far as this one can imitate them."""

import asyncio
import os
import select
import signal
import socket
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from types import SimpleNamespace

import httpx2
import pytest

from teacup.cli.hosting import serve, systems
from teacup.settings import RESOURCES, Network
from teacup.web import addresses, media_types
from tests.factories import folder_of, lesson_files
from tests.remote import Refused, Remote
from tests.serving import Server


def teacup_after(code):
    return [sys.executable, "-c", f"{code}\nfrom teacup.cli import main; main()"]


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    """With macOS's few files, Windows' loop and a registry that calls everything plain text."""
    command = teacup_after(f"""
import mimetypes, resource
resource.setrlimit(resource.RLIMIT_NOFILE, (256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
for suffix in {list(media_types.TYPES)}: mimetypes.add_type("text/plain", suffix)
from teacup.cli.hosting import systems
systems.loop_name = lambda: "teacup.cli.hosting.systems:selector_loop"
""")
    with Server(tmp_path_factory.mktemp("data"), command=command) as server, Remote(server) as lab:
        yield lab


def test_static_files_get_their_types_whatever_the_system_says(awkward):
    for file in (RESOURCES / "static").rglob("*.*"):
        answer = awkward.get(file.relative_to(RESOURCES).as_posix())
        assert answer.headers["content-type"].partition(";")[0] == media_types.TYPES[file.suffix]


def test_more_connections_than_macos_allows_at_first_are_answered(awkward):
    systems.allow_many_open_files()
    with ExitStack() as stack:
        for _ in range(600):
            one = socket.create_connection(("127.0.0.1", awkward.base_url.port), timeout=20)
            stack.enter_context(one).sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert one.recv(1000).startswith(b"HTTP/1.1 200")


def test_windows_loop_never_waits_for_more_sockets_than_it_can(monkeypatch):
    real = select.select

    def limited(readers, writers, *rest):
        assert max(len(readers), len(writers)) <= 4
        return real(readers, writers, *rest)

    async def heard(pairs):
        loop = asyncio.get_running_loop()
        for one, other in pairs:
            one.setblocking(False)
            loop.call_later(0.02, other.send, b"!")
        return await asyncio.gather(*(loop.sock_recv(one, 1) for one, _ in pairs))

    monkeypatch.setattr(systems, "SOCKETS_AT_ONCE", 4)
    monkeypatch.setattr(select, "select", limited)
    monkeypatch.setattr(systems.ManySockets, "_select", staticmethod(limited))

    def run():
        with ExitStack() as stack, asyncio.Runner(loop_factory=systems.selector_loop) as runner:
            pairs = [[*map(stack.enter_context, socket.socketpair())] for _ in range(10)]
            return runner.run(heard(pairs))

    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running in this one
        assert thread.submit(run).result() == [b"!"] * 10


def test_ctrl_c_is_quiet(tmp_path):
    with Server(tmp_path, stderr=subprocess.PIPE, start_new_session=True) as server:
        Remote(server).get("/healthz")
        os.killpg(server.process.pid, signal.SIGINT)
        assert (server.process.wait(), server.process.stderr.read()) == (0, "")


@pytest.mark.parametrize(
    ("other", "routed"),
    [("Ethernet 2", "10.1.2.3"), ("bridge100", None), ("utun3", "192.168.56.1")],
)
def test_the_wifis_address_is_announced_first(monkeypatch, other, routed):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in ((other, "192.168.56.1"), ("en0", "10.1.2.3"))
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(addresses, "_on_default_route", lambda: routed)
    assert addresses.own_addresses(Network()) == ["10.1.2.3", "192.168.56.1"]


@pytest.mark.parametrize(("proxy", "allowances"), [("127.0.0.1", 2), ("10.0.0.0/8", 1), ("", 1)])
def test_only_a_trusted_proxy_can_say_who_is_guessing(tmp_path, proxy, allowances):
    command = teacup_after(  # so that no guess is paid off before it is counted
        "from teacup.lab.access import throttle\n"
        "throttle.FOR_AN_ADDRESS = throttle.FOR_AN_ADDRESS._replace(seconds=600)"
    )
    options = ["--classroom", "--plain-http", "--host=127.0.0.1"]
    environment = os.environ | {"TEACUP_TRUSTED_PROXY": proxy}
    with Server(tmp_path, *options, command=command, env=environment) as server:
        for learner in ("192.0.2.1", "192.0.2.2"):
            form, headers = {"name": "Sam", "password": "wrong"}, {"X-Forwarded-For": learner}
            httpx2.post(f"{server.url}/sign-in", data=form, headers=headers, trust_env=False)
    with closing(sqlite3.connect(tmp_path / "teacup.sqlite")) as database:
        (debts,) = database.execute("SELECT count(*) FROM guesses").fetchone()
    assert debts == allowances + 1  # the name has one too


def test_a_proxy_is_known_on_a_socket_that_listens_for_ipv6_too():
    trusted = serve._config(lambda *_: None, ["172.16.0.0/12"]).loaded_app.trusted_hosts
    assert "::ffff:172.18.0.2" in trusted
    assert "::ffff:172.32.0.2" not in trusted


def test_a_trusted_proxy_must_be_an_address(teacup):
    assert "give an address" in teacup("serve", "--classroom", "--trusted-proxy", "*").err


def test_without_onnx_pixels_works_and_the_other_views_say_what_they_need(tmp_path):
    command = teacup_after("import sys; sys.modules['onnxruntime'] = sys.modules['onnx'] = None")
    (tmp_path / "models").mkdir()
    (tmp_path / "models/quick-1.onnx").touch()
    needs = "need ONNX Runtime"
    with Server(tmp_path, command=command) as server, Remote(server) as lab:
        assert needs in server.printed
        assert needs in lab.get("/views").text
        project = "/".join(lab.result(lab.do("/samples/drawn")).split("/")[:3])
        assert lab.get(f"{project}/train").text.count("cannot run here") == 2
        for path in ("/views", f"{project}/view"):
            with pytest.raises(Refused, match=needs):
                lab.do(path, view="quick")

    def run(*arguments):
        return subprocess.run([*command, *arguments], cwd=tmp_path, capture_output=True, text=True)

    photos = folder_of(tmp_path / "photos", lesson_files())
    assert run("train", "--model=m.teacup", photos).returncode == 0
    assert (
        needs in run("train", "--model=m.teacup", photos, "--view=quick", "--models=models").stderr
    )
    assert needs in run("download-models", "--models=models").stderr
