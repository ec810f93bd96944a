import socket
from types import SimpleNamespace

import psutil
import pytest

from birdcall.errors import BirdcallError
from birdcall.phones.address import lan_address, url_of


@pytest.fixture
def interfaces(monkeypatch):
    """Made-up ones. Opening any socket fails the test, so no packet can be sent."""

    def have(down=(), **addresses):
        entries = {
            name: [SimpleNamespace(family=socket.AF_INET, address=address)]
            for name, address in addresses.items()
        }
        stats = {name: SimpleNamespace(isup=name not in down) for name in addresses}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
        for name in ("socket", "getaddrinfo", "gethostbyname"):
            monkeypatch.setattr(socket, name, lambda *_: pytest.fail("used the network"))

    return have


def test_the_home_network_is_preferred_to_containers_tunnels_and_dead_cables(interfaces):
    interfaces(
        lo="127.0.0.1",
        docker0="172.17.0.1",
        tun0="10.0.0.2",
        virbr0="192.168.122.1",
        eth0="192.168.1.5",
        wlan0="10.1.1.7",
        down=["eth0"],
    )
    assert lan_address() == "10.1.1.7"


def test_a_public_address_is_never_chosen_unasked(interfaces):
    interfaces(lo="127.0.0.1", eth0="198.51.100.7")
    with pytest.raises(BirdcallError, match="home network"):
        lan_address()


def test_an_ipv6_host_is_bracketed():
    assert url_of("::1", 80, "secret") == "http://[::1]:80/secret"
