"""Where the phones find this computer. Nothing here sends anything."""

import re
from enum import IntEnum
from ipaddress import IPv4Address
from typing import Final, NamedTuple

import ifaddr

EVERYWHERE: Final = "0.0.0.0"
LOOPBACK: Final = "127.0.0.1"
NO_NETWORK: Final = "This computer is on no Wi-Fi, so no phone can reach it. Join one first."
TROUBLE: Final = (
    "If a phone cannot connect: use the same Wi-Fi (not a guest network; a hotspot will do), "
    "turn off any VPN, and let this program through the firewall. On Android, turn mobile data "
    "off, and allow the browser “Nearby devices”."
)
# Containers, virtual machines and tunnels have addresses that a phone cannot reach.
_VIRTUAL: Final = re.compile(
    r"^(br-|bridge|cni|flannel|ham|ipsec|lx[cd]|incus|nordlynx|podman|ppp|u?tun|tap|wg|zt)"
    r"|docker|veth|virbr|vbox|vmnet|vmenet|vmware|virtual|vpn|wsl|hamachi|tailscale|tunnel"
    r"|wintun|wireguard|zerotier"
)
_WIRELESS: Final = re.compile(r"^(wl|en0$)|wi-?fi|wireless|wlan|802\.11")  # en0 is a MacBook's


class Reach(IntEnum):
    WIRELESS = 0
    OTHER = 1  # a cable to the same router, most likely
    VIRTUAL = 2


class Address(NamedTuple):
    reach: Reach
    is_public: bool
    is_unusual: bool  # for a home's network
    ip: str


def own_addresses() -> list[Address]:
    """The likeliest first. Without a network, there is none."""
    found = set()
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.casefold()
        reach = Reach.WIRELESS if _WIRELESS.search(name) else Reach.OTHER
        reach = Reach.VIRTUAL if _VIRTUAL.search(name) else reach
        for ip in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not (ip.is_loopback or ip.is_link_local):
                at_home = str(ip).startswith(("192.168.", "172.20.10."))  # or an iPhone's hotspot
                found.add(Address(reach, not ip.is_private, not at_home, str(ip)))
    return sorted(found)
