"""`teacup worker`."""

import signal
import sys
import time
from contextlib import suppress

import click

from teacup.cli.hosting import networks
from teacup.host.startup import open_lab
from teacup.settings import Settings


def work(settings: Settings) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that its jobs are handed back
    with open_lab(settings) as lab, suppress(KeyboardInterrupt):
        networks.name_the_missing(lab.database, settings)
        click.echo("This worker is running the lab's jobs. Press Ctrl+C to stop.")
        while True:
            time.sleep(3600)
