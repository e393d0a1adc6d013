"""`teacup serve`."""

import gc
import importlib
import logging
import os
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from ipaddress import ip_network

import click
import uvicorn
from starlette.types import ASGIApp

from teacup import processor
from teacup.cli.hosting import networks, systems, tls
from teacup.errors import Refusal
from teacup.formats.networks import runtime
from teacup.host.startup import open_lab
from teacup.lab.classroom import teachers
from teacup.lab.lab import Lab
from teacup.settings import Settings
from teacup.web import addresses
from teacup.web.application import guarded_app
from teacup.web.redirector import Redirector
from teacup.wording.problems import said

KEEP_ALIVE_SECONDS = 150  # Caddy reuses an idle connection for 120, and must give it up first


def serve(settings: Settings, *, open_browser: bool) -> None:
    # Uvicorn passes the signal on when it has stopped. Leaving this way closes the lab properly.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    systems.allow_many_open_files()
    with suppress(KeyboardInterrupt), ExitStack() as closing:
        network, plain = settings.classroom, None
        host = network.host if network else "127.0.0.1"
        listener = closing.enter_context(_listen(host, settings.port, "--port"))
        if network and network.redirect_port is not None:
            plain = closing.enter_context(_listen(host, network.redirect_port, "--redirect-port"))
            network = replace(network, redirect_port=plain.getsockname()[1])
        settings = replace(settings, port=listener.getsockname()[1], classroom=network)

        lab = closing.enter_context(open_lab(settings))
        config = _config(guarded_app(lab), network.trusted_proxies if network else ())
        if network and network.https:
            config.ssl = tls.context(lab, network)
        if plain:
            redirector = uvicorn.Server(_config(Redirector(lab)))
            threading.Thread(target=redirector.run, args=[[plain]], daemon=True).start()
        _share_the_interpreter()
        first_page = _announce(lab)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[first_page], daemon=True).start()
        uvicorn.Server(config).run([listener])


def _share_the_interpreter() -> None:
    """So that a page seldom waits long for an import, the collector, or a thread that trains."""
    importlib.import_module("scipy.stats")
    gc.freeze()  # the libraries' objects live for ever, and need not be looked through again
    processor.switch_threads_often()


def _config(app: ASGIApp, proxies: Sequence[str] = ()) -> uvicorn.Config:
    config = uvicorn.Config(
        app,
        loop=systems.loop_name(),
        lifespan="off",
        ws="none",
        log_level="warning",
        server_header=False,
        proxy_headers=bool(proxies),
        forwarded_allow_ips=[*proxies, *_as_ipv6(proxies)],
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=2,
    )
    config.load()
    logging.getLogger("uvicorn.error").addFilter(_is_a_fault)
    return config


def _is_a_fault(record: logging.LogRecord) -> bool:
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, RuntimeError) and isinstance(error.__cause__, Refusal):
        return False  # a download that was broken off on purpose, too late for a page to say why
    # An idle browser is slow to answer TLS's goodbye. Not waiting for it is no error.
    return "graceful" not in str(record.msg)


def _as_ipv6(networks: Sequence[str]) -> list[str]:
    """How IPv4 addresses look to a socket that listens for both kinds."""
    return [
        f"::ffff:{one.network_address}/{96 + one.prefixlen}"
        for one in map(ip_network, networks)
        if one.version == 4
    ]


def _announce(lab: Lab) -> str:
    """Returns the page to open first."""
    address = addresses.of(lab.settings)
    first_page = address.url
    place = lab.settings.data
    kept = "PostgreSQL, and `teacup worker` runs its jobs." if lab.settings.database_url else place
    click.echo(f"Teacup is at {address.url}\nIts data is in {kept}")
    if lab.settings.classroom:
        click.echo(f"Learners type {address.typed}")
        if token := teachers.first_invitation(lab):
            first_page += f"/join/teacher/{token}"
            click.echo(f"\nThis link makes the first teacher, and works once:\n{first_page}\n")
    if address.warns:
        click.echo(
            "Browsers warn about its self-made certificate: "
            "choose Advanced (Show Details in Safari), then go on."
        )
    if not runtime.works():
        click.echo(said(runtime.Missing().problem))
    networks.name_the_missing(lab.database, lab.settings)
    click.echo("Press Ctrl+C to stop.")
    return first_page


def _listen(host: str, port: int, option: str) -> socket.socket:
    both = not host and socket.has_dualstack_ipv6()
    family = socket.AF_INET6 if both or ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown name"
        where = f"port {port} of {host or 'this computer'}"
        raise click.ClickException(
            f"Cannot listen on {where} ({reason}). Try another {option}."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
