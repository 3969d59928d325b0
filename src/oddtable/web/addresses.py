"""Where this server can be reached. Interfaces are listed; nothing is ever sent to find out."""

import os
import re
import socket
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http.request import split_domain_port, validate_host

from oddtable.errors import BadInput

EVERY_INTERFACE = ("0.0.0.0", "::")
LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
# Containers, virtual machines and VPNs have addresses that no phone in the room can reach.
_VIRTUAL = re.compile(
    r"^(br-|bridge|docker|podman|tailscale|u?tun|tap|vbox|veth|virbr|vmnet|wg|zt)"
    r"|virtual|vmware|vpn|wireguard",
    re.IGNORECASE,
)
_known_hosts: list[str] = []


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, with the likeliest to be the room's network first."""
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    ranked = sorted(
        (virtual, not ip.is_private, not str(ip).startswith("192.168."), str(ip))
        for virtual, ip in found
        if not (ip.is_loopback or ip.is_link_local)
    )
    return [address for *_, address in ranked]


def base_url() -> str:
    """What a phone should open, with no closing slash. Join links and QR codes start with it."""
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    if settings.LISTEN_HOST in EVERY_INTERFACE and (addresses := lan_addresses()):
        return _url(addresses[0])
    return local_url()


def local_url() -> str:
    """What a browser on this machine should open."""
    return _url("127.0.0.1" if settings.LISTEN_HOST in EVERY_INTERFACE else settings.LISTEN_HOST)


def host_url() -> str:
    """Where the host signs in: behind HTTPS, cookies work nowhere else."""
    return base_url() if is_https() else local_url()


def is_https() -> bool:
    return str(settings.PUBLIC_URL).startswith("https:")


def origin(url: str) -> str:
    """A public URL as browsers write it in the Origin header."""
    try:
        parts = urlsplit(url.strip())
        name = _bracketed((parts.hostname or "").encode("idna").decode())
        usual_port = {"http": 80, "https": 443}[parts.scheme]
        port = "" if parts.port in (None, usual_port) else f":{parts.port}"
        more = parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc
        if split_domain_port(name)[0] and not more:
            return f"{parts.scheme}://{name}{port}"
    except (ValueError, KeyError):
        pass
    raise BadInput(
        "--public-url takes an address like https://tables.example.org,"
        " with a port if it needs one, and no path."
    )


def reaches_phones() -> bool:
    return not base_url().startswith(("http://127.", "http://localhost:", "http://[::1]"))


def allowed_hosts() -> list[str]:
    machine = socket.gethostname()
    short = machine.partition(".")[0]
    named = os.environ.get("ODDTABLE_ALLOWED_HOSTS", "").split(",")
    return [
        *LOOPBACK,
        *lan_addresses(),
        _bracketed(settings.LISTEN_HOST),
        _bracketed(urlsplit(settings.PUBLIC_URL).hostname or "localhost"),
        machine,
        short,
        f"{short}.local",
        *filter(None, map(str.strip, named)),
    ]


def is_allowed(host_header: str) -> bool:
    """Refusing other names keeps a web site from pointing its own at this server."""
    name, _ = split_domain_port(host_header)
    if not validate_host(name, _known_hosts):
        _known_hosts[:] = allowed_hosts()  # the laptop may have joined another network
    return bool(name) and validate_host(name, _known_hosts)


def _url(host: str) -> str:
    return f"http://{_bracketed(host)}:{settings.LISTEN_PORT}"


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host
