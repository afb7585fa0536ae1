"""Where the phones find this computer. Nothing here sends anything."""

from ipaddress import IPv4Address
from typing import Final

import ifaddr
import segno

EVERYWHERE: Final = "0.0.0.0"
LOOPBACK: Final = "127.0.0.1"
TROUBLE: Final = (
    "If a phone cannot connect: put it on the same Wi-Fi as this computer (a guest network keeps "
    "devices apart), turn off its VPN, and let this program through the firewall. A phone's "
    "hotspot will do as the network."
)
# Containers, virtual machines and tunnels have addresses that a phone cannot reach.
_VIRTUAL: Final = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "tun", "wsl")


def own_addresses() -> list[str]:
    """The likeliest first. Without a network, only the loopback address."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = any(word in adapter.nice_name.casefold() for word in _VIRTUAL)
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                at_home = str(address).startswith("192.168.")
                ranked.append((virtual, not address.is_private, not at_home, str(address)))
    return [rank[-1] for rank in sorted(set(ranked))] or [LOOPBACK]


def qr_rows(url: str) -> list[str]:
    """The code in half blocks, to be drawn in black on white."""
    rows = [list(row) for row in segno.make_qr(url, error="l").matrix_iter(border=2)]
    rows += [[0] * len(rows[0])] * (len(rows) % 2)
    return [
        "".join(" ▄▀█"[2 * top + bottom] for top, bottom in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]
