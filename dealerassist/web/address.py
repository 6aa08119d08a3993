"""Where a server listens, and the address by which others reach it."""

import ipaddress
import re
import socket
import sys
import time
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple, Self

from dealerassist.poker.refusals import Refusal
from dealerassist.room.join import BrokerAddress, Venue

# Counted from the screen's port. Table N's follows the broker's by N.
WALL_PORT, BROKER_PORT = 1, 2
NO_NETWORK = "127.0.0.1"

# Tunnels, containers and virtual machines have addresses too, which no tablet can reach.
_TUNNEL = re.compile(r"^u?tun|^tap|^wg|^zt|vpn|tailscale|wireguard|zerotier", re.I)
_VIRTUAL = re.compile(r"docker|br-|bridge|veth|virbr|vmnet|vmware|vbox|virtualbox", re.I)


class Listen(NamedTuple):
    host: str = "0.0.0.0"
    port: int = 8443

    @classmethod
    def parse(cls, text: str) -> Self:
        parts = re.fullmatch(r"(?:\[([0-9a-fA-F:.]+)\]|([\w.-]*)):([0-9]{1,5})", text.strip(), re.ASCII)
        if not parts or int(parts[3]) > 65535:
            raise Refusal(f"Cannot listen on {text!r}. Give a host and a port, such as 0.0.0.0:8443.")
        return cls(parts[1] or parts[2] or cls().host, int(parts[3]))

    @property
    def is_loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host.lower() == "localhost"

    @property
    def is_free(self) -> bool:
        """It only binds, since listening would have a firewall ask the user."""
        with socket.socket(socket.AF_INET6 if ":" in self.host else socket.AF_INET) as probe, suppress(OSError):
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, sys.platform != "win32")
            probe.bind(self)
            return True
        return False

    def beside(self, offset: int) -> Self:
        """The port that many after this one. Where any port will do, it is another that is free now."""
        if 0 < self.port <= 65535 - offset:
            return self._replace(port=self.port + offset)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            return self._replace(port=probe.getsockname()[1])

    def or_next_free(self) -> Self:
        """Where another program has the usual ports, the same others are taken each week."""
        blocks = (self._replace(port=self.port + step) for step in range(0, 1000, 100))
        return next((each for each in blocks if all(each.beside(n).is_free for n in range(BROKER_PORT + 1))), self)

    def venue(self, broker: BrokerAddress | None) -> Venue:
        """For tables to join here."""
        return Venue(self.host, self.reached_at()[0].strip("[]"), self.port, broker)

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def reached_at(self) -> list[str]:
        """Each host by which another machine might reach this one, the likeliest first."""
        if self.host not in ("0.0.0.0", "::"):
            return [f"[{self.host}]" if ":" in self.host else self.host]
        second = int(time.monotonic())
        routed = _routed(second)
        # Listing the adapters is slow on Windows, so it is done when the route changes, and otherwise seldom.
        return _hosts(routed, second // (60 if routed else 3))


@lru_cache(maxsize=1)
def _routed(_second: int) -> str | None:
    """This machine's end of the route to the gateway. The far address is one kept for examples, and nothing is sent."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe, suppress(OSError):
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return None


@lru_cache(maxsize=1)
def _hosts(routed: str | None, _period: int) -> list[str]:
    # It is slow to import, and every command loads this module for its options.
    import psutil

    working = {name for name, status in psutil.net_if_stats().items() if status.isup}
    ranks = {}
    for name, addresses in psutil.net_if_addrs().items():
        has_card = any(each.family == psutil.AF_LINK for each in addresses)
        for host in (each.address for each in addresses if name in working and each.family == socket.AF_INET):
            address = ipaddress.IPv4Address(host)
            # A VPN takes the route to the gateway, and a machine that hosts virtual ones is their gateway.
            is_tunnel = bool(_TUNNEL.search(name)) or not has_card
            is_virtual = bool(_VIRTUAL.match(name)) or host.endswith(".1")
            if not address.is_loopback:
                ranks[host] = is_tunnel, host != routed, is_virtual, address.is_link_local, not address.is_private
    return sorted(ranks, key=ranks.__getitem__) or [NO_NETWORK]
