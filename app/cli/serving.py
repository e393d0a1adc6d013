"""`teacup serve`."""

import os
import signal
import socket
import sys
import threading
import webbrowser

import click
import uvicorn

from app.errors import Refusal
from app.lab.starting import open_lab
from app.settings import Settings
from app.web.application import guarded_app


def serve(settings: Settings, port: int, *, open_browser: bool) -> None:
    # Uvicorn passes the signal on when it has stopped. Leaving this way closes the lab properly.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with open_lab(settings) as lab, listen("127.0.0.1", port) as listener:
        config = uvicorn.Config(
            guarded_app(lab),
            lifespan="off",
            ws="none",
            log_level="warning",
            server_header=False,
            proxy_headers=False,
            timeout_graceful_shutdown=3,
        )
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        click.echo(f"Teacup is at {url}\nIts data is in {settings.data}\nPress Ctrl+C to stop.")
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        uvicorn.Server(config).run([listener])


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise Refusal(f"Cannot listen on {host}:{port} ({reason}). Try another --port.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
