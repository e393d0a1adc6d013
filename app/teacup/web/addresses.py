"""The addresses of pages, and those at which other devices can reach the lab."""

import socket
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import ifaddr
import segno
from fastapi import Request
from markupsafe import Markup

from teacup.settings import Network, Settings
from teacup.wording.language import gettext

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
_TUNNELS = ("utun", "tun", "tap", "wg", "wireguard", "tailscale")
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vm", "vbox", "virtualbox", "hyper-v")
_ELSEWHERE = ("203.0.113.1", 9)  # kept for documentation, so only the default route leads there


class Address(NamedTuple):
    url: str  # of the lab itself
    typed: str  # what works in an address bar with no https:// before it
    warns: bool = False  # browsers warn about its certificate

    @property
    def reaches_others(self) -> bool:
        return urlsplit(self.url).hostname not in LOOPBACK_NAMES

    @property
    def scanned(self) -> str:
        """What a browser makes of `typed`."""
        return self.typed if "://" in self.typed else f"http://{self.typed}"


def address(project_id: str, page: str = "photos", /, **query: object) -> str:
    """Of a page in a project."""
    return with_query(f"/projects/{project_id}/{page}", **query)


def preview_address(project_id: str | None, upload_id: str) -> str:
    return (
        address(project_id, f"drops/{upload_id}") if project_id else f"/projects/open/{upload_id}"
    )


def with_query(path: str, /, **query: object) -> str:
    """Parts of the query that are empty are left out."""
    asked = urlencode({name: value for name, value in query.items() if value})
    return f"{path}?{asked}" if asked else path


def own_addresses(network: Network) -> list[str]:
    """This computer's, the likeliest first."""
    if network.host not in ("", "0.0.0.0", "::"):
        return [network.host]
    routed = _on_default_route()
    found = [
        (
            adapter.nice_name.lower().startswith(_TUNNELS),  # a VPN takes the default route
            ip.ip != routed,
            adapter.nice_name.lower().startswith(_VIRTUAL),
            not ip.ip.startswith("192.168."),
            ip.ip,
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not (ip_address(ip.ip).is_loopback or ip_address(ip.ip).is_link_local)
    ]
    return [address for *_, address in sorted(found)] or ["127.0.0.1"]


def _on_default_route() -> str | None:
    """Connecting a UDP socket sends nothing: the system only chooses the address to send from."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as unused:
            unused.connect(_ELSEWHERE)
            return str(unused.getsockname()[0])
    except OSError:
        return None


def own_names(network: Network) -> list[str]:
    public = urlsplit(network.public_url or "").hostname
    computer = socket.gethostname().partition(".")[0]
    names = [public, *own_addresses(network), computer, f"{computer}.local", *LOOPBACK_NAMES]
    return list(dict.fromkeys(filter(None, names)))


def of(settings: Settings, name: str | None = None) -> Address:
    """`name` is one by which somebody has reached this computer."""
    network = settings.classroom
    if network is None:
        return Address(f"http://127.0.0.1:{settings.port}", f"127.0.0.1:{settings.port}")
    name = urlsplit(network.public_url).hostname if network.public_url else name
    name = name or own_addresses(network)[0]
    name = f"[{name}]" if ":" in name else name
    scheme, usual = ("https", 443) if network.https else ("http", 80)
    url = network.public_url or f"{scheme}://{name}:{settings.port}".removesuffix(f":{usual}")
    if network.redirect_port:
        typed = f"{name}:{network.redirect_port}".removesuffix(":80")
        return Address(url, typed, warns=network.certificate is None)
    return Address(url, url.removeprefix("http://"))


def for_others(request: Request) -> Address:
    """The name that this browser used is the best guess, unless it only works on this computer."""
    name = name_in(request)
    return of(request.state.lab.settings, None if name in LOOPBACK_NAMES else name)


def name_in(request: Request) -> str | None:
    try:
        return urlsplit(f"//{request.headers.get('host', '')}").hostname
    except ValueError:
        return None


def qr_code(url: str) -> Markup:
    title = gettext("QR code")
    svg = segno.make_qr(url).svg_inline(omitsize=True, light="#fff", svgclass="qr", title=title)
    return Markup(svg)
