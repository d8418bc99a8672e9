"""Where the table is served: finding this machine's address on the local network, and listening."""

import errno
import re
import socket
from contextlib import suppress
from ipaddress import ip_address, ip_network

import ifaddr

from gmdesk.base.errors import Refusal
from gmdesk.base.files import cause

USUAL_PORT = 8620
_PRIVATE = tuple(map(ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
"""The likeliest to be a home's come first."""
_VIRTUAL = re.compile(
    # Unix names an interface by its driver. Windows describes it, and has a name for it too.
    r"(?i)^(?:br-|bridge|cni|docker|flannel|lxc|lxd|podman|ppp|tap|tun|utun|veth|wg|zt)"
    r"|virbr|virtual|vbox|vmnet|vmware|vpn|vethernet|hyper-v|wsl|docker|podman|tunnel|wintun"
    r"|wireguard|nordlynx|tailscale|zerotier|hamachi|warp|mullvad|proton|anyconnect|pangp|tap-"
)


def authority(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def lan_host() -> str:
    """It is read from the system's list of interfaces, so nothing is sent."""
    found = [
        (bool(virtual), rank, host)
        for host, virtual in _hosts().items()
        for rank, network in enumerate(_PRIVATE)
        if ip_address(host) in network
    ]
    if not found:
        raise Refusal(
            "This computer has no address on a private network. Join the players’ Wi-Fi,"
            " or choose an address: share HOST:PORT"
        )
    return min(found)[2]


def virtual_adapter_of(host: str) -> str:
    """Its name, if the address is a container's or a VPN's, which no phone can reach."""
    return _hosts().get(host, "")


def _hosts() -> dict[str, str]:
    """Each IPv4 address, with the name of its adapter if that is a virtual one."""
    return {
        each.ip: next(filter(_VIRTUAL.search, (adapter.nice_name, each.nice_name)), "")
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    }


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
    """Listens at the last address if it is free, since players' bookmarks point there."""
    if last:
        with suppress(Refusal):
            return last[0], listen(*last)
    host = lan_host()
    with suppress(Refusal):
        return host, listen(host, USUAL_PORT)
    return host, listen(host, 0)
