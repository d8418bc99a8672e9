"""Where the table is served: finding this machine's address on the local network, and listening."""

import errno
import socket
from contextlib import suppress
from ipaddress import ip_address, ip_network

import ifaddr

from gmdesk.base.errors import Refusal
from gmdesk.base.files import cause

USUAL_PORT = 8620
_PRIVATE = tuple(map(ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
"""The likeliest to be a home's come first."""
_VIRTUAL = ("br-", "bridge", "docker", "lxc", "lxd", "tap", "tun", "utun", "veth", "wg", "zt")
_VIRTUAL_WORDS = ("virbr", "virtual", "vbox", "vmnet", "vpn")


def authority(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def lan_host() -> str:
    """It is read from the system's list of interfaces, so nothing is sent."""
    found = [
        (_is_virtual(adapter.nice_name.lower()), rank, each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        for rank, network in enumerate(_PRIVATE)
        if isinstance(each.ip, str) and ip_address(each.ip) in network
    ]
    if not found:
        raise Refusal(
            "This computer has no address on a private network. Join the players’ Wi-Fi,"
            " or choose an address: share HOST:PORT"
        )
    return min(found)[2]


def _is_virtual(adapter: str) -> bool:
    """No phone can reach a container's or a VPN's address."""
    return adapter.startswith(_VIRTUAL) or any(word in adapter for word in _VIRTUAL_WORDS)


def link_host(host: str) -> str:
    """What a link must name, for a server that listens on `host`."""
    if host not in ("0.0.0.0", "::"):
        return host
    with suppress(Refusal):
        return lan_host()
    return "127.0.0.1"


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, ValueError, TypeError) as error:  # The last two are for a name that is none.
        raise Refusal(_why_not(error, host, port)) from error


def _why_not(error: Exception, host: str, port: int) -> str:
    number = error.errno if isinstance(error, OSError) else None
    if number == errno.EADDRINUSE:
        return f"Port {port} is in use. Choose another, or any: share {authority(host, 0)}"
    if number == errno.EACCES:
        return f"The system does not allow port {port}. Choose any: share {authority(host, 0)}"
    if isinstance(error, OSError) and number in errno.errorcode and number != errno.EADDRNOTAVAIL:
        return f"Cannot listen on {authority(host, port)}: {cause(error)}."
    return f"{host} is not an address of this computer. Plain “share” finds one."


def listen_as_before(last: tuple[str, int] | None) -> tuple[str, socket.socket]:
    """Bookmarks work only at the last address, so any other is second best."""
    if last:
        with suppress(Refusal):
            return last[0], listen(*last)
    host = lan_host()
    with suppress(Refusal):
        return host, listen(host, USUAL_PORT)
    return host, listen(host, 0)
