"""HTTPS, with the host's certificate or a self-made one."""

import logging
import ssl
import tempfile
import threading
import time
from pathlib import Path

import click

from teacup.host import certificate
from teacup.lab.lab import Lab
from teacup.settings import Network
from teacup.web import addresses

RELOAD_SECONDS = 86400

log = logging.getLogger(__name__)


def context(lab: Lab, network: Network) -> ssl.SSLContext:
    """Its certificate is loaded again each day, so that a renewed one needs no restart."""
    made = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)

    def reload_for_ever() -> None:
        while True:
            time.sleep(RELOAD_SECONDS)
            try:
                _load(ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), lab, network)  # a trial
                _load(made, lab, network)
            except Exception:
                log.exception("The certificate could not be renewed")

    _load(made, lab, network)
    threading.Thread(target=reload_for_ever, daemon=True).start()
    return made


def _load(into: ssl.SSLContext, lab: Lab, network: Network) -> None:
    if network.certificate:
        try:
            into.load_cert_chain(network.certificate, network.key, password="")
        except ssl.SSLError as error:
            raise click.ClickException(
                f"{network.certificate} is not a PEM certificate whose key, with no password, "
                "is in it or in --key."
            ) from error
        return
    pem = certificate.kept_or_renewed(lab.database, addresses.own_names(network)).pem
    with tempfile.TemporaryDirectory() as folder:  # Python reads certificates only from files
        path = Path(folder, "certificate.pem")
        path.write_bytes(pem)
        into.load_cert_chain(path)
