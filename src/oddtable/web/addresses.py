"""Where this server can be reached. Interfaces are listed; nothing is ever sent to find out."""

import os
import re
import socket
from ipaddress import IPv4Address

import ifaddr
from django.conf import settings
from django.http.request import split_domain_port, validate_host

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
    if settings.LISTEN_HOST in EVERY_INTERFACE and (addresses := lan_addresses()):
        return _url(addresses[0])
    return local_url()


def local_url() -> str:
    """What a browser on this machine should open."""
    return _url("127.0.0.1" if settings.LISTEN_HOST in EVERY_INTERFACE else settings.LISTEN_HOST)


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
