"""The commands of whoever hosts a lab."""

import re
from contextlib import closing
from ipaddress import ip_network
from pathlib import Path

import click

from teacup.cli.options import (
    EXISTING_FILE,
    NEW_FILE,
    Setting,
    data_option,
    database_option,
    models_option,
)
from teacup.settings import DEFAULT_HTTPS_PORT, DEFAULT_PORT, Network, Quota, Settings, Worker

PORT = click.IntRange(0, 65535)
USUAL_REDIRECT_PORTS = {0: 0, 443: 80, DEFAULT_HTTPS_PORT: DEFAULT_PORT, 65535: 65534}


def _origin(_context: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    """As a browser writes it in the Origin header."""
    if url is None:
        return None
    if match := re.fullmatch(r"(https?)(://[\w.:\[\]-]+)/?", url.strip().lower(), re.ASCII):
        return (match[1] + match[2]).removesuffix(":443" if match[1] == "https" else ":80")
    raise click.BadParameter("give a scheme and a host, and no path: https://teacup.example.org")


def _networks(
    _context: click.Context, _option: click.Parameter, given: tuple[str, ...]
) -> tuple[str, ...]:
    try:
        return tuple(str(ip_network(one)) for one in given)
    except ValueError as error:
        raise click.BadParameter("give an address or a network: 10.0.0.5 or 10.0.0.0/24") from error


def _port(given: int | None, *, https: bool) -> int:
    usual = DEFAULT_HTTPS_PORT if https else DEFAULT_PORT
    return usual if given is None else given


def _needed(database_url: str | None) -> str:
    if database_url is None:
        raise click.UsageError("This needs PostgreSQL: give --database-url or TEACUP_DATABASE_URL.")
    return database_url


def _quota_option(what: str) -> click.Parameter:
    return Setting(
        [f"--max-{what}"],
        type=click.IntRange(1),
        default=getattr(Quota(), what),
        show_default=True,
        help=f"The most {what} that one learner may keep.",
    )


@click.command(params=list(map(_quota_option, Quota._fields)))
@data_option
@models_option
@database_option
@click.option(
    "--port",
    cls=Setting,
    type=PORT,
    help=f"0 picks a free one.  [default: {DEFAULT_PORT}, or {DEFAULT_HTTPS_PORT} for HTTPS]",
)
@click.option("--no-browser", cls=Setting, is_flag=True, help="Do not open the lab in a browser.")
@click.option("--classroom", cls=Setting, is_flag=True, help="Listen on the network, with sign-in.")
@click.option("--host", cls=Setting, help="The address to listen on.  [default: all]")
@click.option("--certificate", cls=Setting, type=EXISTING_FILE, help="Your own, as PEM.")
@click.option("--key", cls=Setting, type=EXISTING_FILE, help="Its key, if in another file.")
@click.option("--redirect-port", cls=Setting, type=PORT, help="A plain port that leads to HTTPS.")
@click.option("--public-url", cls=Setting, callback=_origin, help="The address that people use.")
@click.option("--plain-http", cls=Setting, is_flag=True, help="No HTTPS: for behind a proxy.")
@click.option(
    "--trusted-proxy",
    cls=Setting,
    multiple=True,
    callback=_networks,
    metavar="ADDRESS",
    help="A proxy, or its network, whose X-Forwarded-For is believed. May be repeated.",
)
def serve(
    data: Path,
    models: Path | None,
    database_url: str | None,
    port: int | None,
    no_browser: bool,
    classroom: bool,
    host: str | None,
    certificate: Path | None,
    key: Path | None,
    redirect_port: int | None,
    public_url: str | None,
    plain_http: bool,
    trusted_proxy: tuple[str, ...],
    max_photos: int,
    max_projects: int,
    max_runs: int,
) -> None:
    """Run the lab, on this computer or for a classroom."""
    for_https = certificate or key or redirect_port is not None
    if not classroom and (for_https or host or public_url or plain_http or trusted_proxy):
        raise click.UsageError("Options for the network need --classroom, which adds sign-in.")
    if plain_http and for_https:
        raise click.UsageError("--plain-http leaves no use for a certificate or a redirect port.")
    if key and not certificate:
        raise click.UsageError("--key needs --certificate.")
    https = classroom and not plain_http
    port = _port(port, https=https)
    if https and redirect_port is None:
        redirect_port = USUAL_REDIRECT_PORTS.get(port, port + 1)
    network = Network(host or "", https, certificate, key, public_url, redirect_port, trusted_proxy)
    quota = Quota(max_photos, max_projects, max_runs)

    from teacup.cli.hosting import serve

    settings = Settings(data, port, network if classroom else None, quota, models, database_url)
    serve.serve(settings, open_browser=not no_browser)


@click.command(params=list(map(_quota_option, Quota._fields)))
@data_option
@models_option
@database_option
@click.option(
    "--jobs",
    cls=Setting,
    type=click.IntRange(1),
    default=Worker.jobs,
    show_default=True,
    help="How many to run at once.",
)
@click.option(
    "--silence",
    cls=Setting,
    type=click.IntRange(3),
    default=Worker.silence,
    show_default=True,
    help="Seconds without a sign of life after which another worker's jobs run again.",
)
def worker(
    data: Path,
    models: Path | None,
    database_url: str | None,
    jobs: int,
    silence: int,
    max_photos: int,
    max_projects: int,
    max_runs: int,
) -> None:
    """Run the jobs of a lab that is in PostgreSQL."""
    settings = Settings(
        data,
        quota=Quota(max_photos, max_projects, max_runs),
        models_folder=models,
        database_url=_needed(database_url),
        worker=Worker(jobs, silence),
    )

    from teacup.cli.hosting import worker

    worker.work(settings)


@click.command()
@click.option("--port", cls=Setting, type=PORT, help="As given to `teacup serve`.")
@click.option("--classroom", cls=Setting, is_flag=True, help="As given to `teacup serve`.")
@click.option("--plain-http", cls=Setting, is_flag=True, help="As given to `teacup serve`.")
def health(port: int | None, classroom: bool, plain_http: bool) -> None:
    """Exit with 0 if the lab on this computer answers."""
    from teacup.cli.hosting import health

    https = classroom and not plain_http
    health.check(_port(port, https=https), https=https)


@click.command()
@click.argument("name")
@data_option
@database_option
def reset_password(name: str, data: Path, database_url: str | None) -> None:
    """Give the teacher NAME a new password, and sign them out everywhere."""
    from teacup.host import startup
    from teacup.lab.classroom import teachers

    with startup.beside_server(Settings(data, database_url=database_url)) as database:
        click.echo(f"The new password is {teachers.reset_password(database, name)}")


@click.command()
@click.argument("file", type=NEW_FILE)
@data_option
@database_option
def backup(file: Path, data: Path, database_url: str | None) -> None:
    """Save the whole lab as FILE. A lesson can go on meanwhile."""
    from teacup.host import backups

    backups.back_up(Settings(data, database_url=database_url), file)
    click.echo(f"Saved {file}. It holds everybody's photos: keep it somewhere safe.")


@click.command()
@click.argument("file", type=EXISTING_FILE)
@data_option
@models_option
@database_option
def restore(file: Path, data: Path, models: Path | None, database_url: str | None) -> None:
    """Make the lab what it was in the backup FILE. Stop Teacup first."""
    from teacup.cli.hosting import networks
    from teacup.host import backups
    from teacup.store.backups import KEPT_DAYS
    from teacup.store.sqlite import SQLite

    settings = Settings(data, models_folder=models, database_url=database_url)
    aside = backups.restore(settings, file)
    click.echo(f"Restored {file} into {data}.")
    if aside:
        click.echo(f"What was there is now {aside}.")
        click.echo(f"Teacup deletes that after {KEPT_DAYS} days, unless you rename it.")
    with closing(SQLite(settings.database)) as database:
        networks.name_the_missing(database, settings)


@click.command()
@data_option
@models_option
@database_option
def move_to_postgres(data: Path, models: Path | None, database_url: str | None) -> None:
    """Put the whole lab into an empty PostgreSQL database. Stop Teacup first."""
    url = _needed(database_url)

    from teacup.cli.hosting import networks
    from teacup.host import postgres_move, startup

    settings = Settings(data, models_folder=models)
    postgres_move.to_postgres(settings, url)
    click.echo("The lab is in PostgreSQL. Give the same URL to `teacup serve` and `teacup worker`.")
    click.echo(f"{data} still has everybody's photos. Delete its database when you are sure.")
    with startup.in_postgres(url) as database:
        networks.name_the_missing(database, settings)


COMMANDS = (serve, worker, health, reset_password, backup, restore, move_to_postgres)
