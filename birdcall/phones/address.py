"""Where to listen. The LAN address is read from the list of interfaces, so no packet is sent."""

import os
import socket
from ipaddress import IPv4Address, IPv4Network

import psutil

from birdcall.errors import BirdcallError

# Home routers hand out the first; containers and VPNs favour the last.
_HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
_VIRTUAL = (
    "br-",
    "bridge",
    "docker",
    "lxc",
    "tap",
    "tun",
    "utun",
    "vbox",
    "veth",
    "vir",
    "vm",
    "wg",
)


def lan_address() -> str:
    """The private address of this computer that a phone in the same home most likely reaches."""
    running = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    candidates = [
        (name.lower().startswith(_VIRTUAL), rank, entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        for rank, network in enumerate(_HOME_NETWORKS)
        if name in running
        and entry.family == socket.AF_INET
        and IPv4Address(entry.address) in network
    ]
    if not candidates:
        raise BirdcallError("Phones need this computer to be on a home network or a hotspot.")
    return str(min(candidates)[-1])


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=512)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise BirdcallError(f"cannot listen on {host} port {port}: {reason.lower()}") from error


def url_of(host: str, port: int, path: str = "") -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/{path}"
