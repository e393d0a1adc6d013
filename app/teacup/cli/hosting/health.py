"""`teacup health`, for a container that has no curl."""

import ssl
from contextlib import suppress
from http.client import HTTPConnection, HTTPException, HTTPSConnection

import click


def check(port: int, *, https: bool) -> None:
    connection = HTTPConnection("127.0.0.1", port, timeout=5)
    if https:
        trusting = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # nothing is sent, and it stays here
        trusting.check_hostname, trusting.verify_mode = False, ssl.CERT_NONE
        connection = HTTPSConnection("127.0.0.1", port, timeout=5, context=trusting)
    with suppress(OSError, HTTPException):
        connection.request("GET", "/healthz")
        if connection.getresponse().read() == b"ok":
            return
    raise click.ClickException(f"No lab answers on port {port}.")
