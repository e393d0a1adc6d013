"""The system's Firefox and WebKit, which Playwright cannot drive, through WebDriver's commands."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx2
import pytest

FIREFOX_SETTINGS = {
    "marionette.port": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,  # so that it reaches only the lab
}
ROUTES = {
    "Navigate": "url",
    "FindElement": "element",
    "ElementClick": "element/{id}/click",
    "ElementSendKeys": "element/{id}/value",
    "ExecuteScript": "execute/sync",
}


class NotYet(Exception):
    pass


def patiently(attempt):
    for _ in range(600):
        with suppress(NotYet, OSError, httpx2.TransportError):
            return attempt()
        time.sleep(0.1)
    return attempt()


@contextmanager
def running(*command, home):
    environment = os.environ | {"HOME": str(home)}
    with subprocess.Popen(command, env=environment, start_new_session=True) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def firefox(folder):
    """Marionette is WebDriver as JSON on a socket, and needs no geckodriver."""
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("needs Firefox on PATH (on Debian: firefox-esr)")
    settings = (f"user_pref({json.dumps(one)[1:-1]});\n" for one in FIREFOX_SETTINGS.items())
    (folder / "user.js").write_text("".join(settings))

    def connect():
        port = (folder / "MarionetteActivePort").read_text()
        return socket.create_connection(("127.0.0.1", int(port or 0)), timeout=120)

    def receive():
        length = b"".join(iter(lambda: stream.read(1) or b":", b":"))
        return json.loads(stream.read(int(length)))

    def ask(command, **values):
        message = json.dumps([0, 1, f"WebDriver:{command}", values]).encode()
        connection.sendall(b"%d:%s" % (len(message), message))
        *_, error, result = receive()
        if error:
            raise NotYet(error)
        return result.get("value")

    with (
        running(program, "--headless", "--marionette", "--profile", folder, home=folder),
        patiently(connect) as connection,
        connection.makefile("rb") as stream,
    ):
        receive()  # its greeting
        ask("NewSession")
        yield ask


@contextmanager
def webkit(folder):
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        pytest.skip(
            "needs WebKitWebDriver and xvfb-run on PATH (on Debian: webkit2gtk-driver, xvfb)"
        )
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def post(path, values):
        answer = driver.post(path, json=values)
        if answer.is_error:
            raise NotYet(answer.text)
        return answer.json()["value"]

    with (
        running("xvfb-run", "-a", "WebKitWebDriver", f"--port={port}", home=folder),
        httpx2.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False) as driver,
    ):
        session = patiently(lambda: post("/session", {"capabilities": {}}))["sessionId"]
        yield lambda command, **values: post(
            f"/session/{session}/{ROUTES[command].format(**values)}", values
        )
