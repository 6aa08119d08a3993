"""This machine's adapters and its route to the gateway, as a test says."""

import socket
from types import SimpleNamespace

import psutil

from dealerassist.web import address


def connect(monkeypatch, cards, routed=None, tunnels=(), down=()):
    """`cards` gives each adapter's address by its name. A tunnel has no hardware address."""
    addresses = {
        name: [
            SimpleNamespace(family=socket.AF_INET, address=host),
            *[SimpleNamespace(family=psutil.AF_LINK, address="")] * (name not in tunnels),
        ]
        for name, host in {"lo": "127.0.0.1", **cards}.items()
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n not in down) for n in addresses})
    monkeypatch.setattr(address, "_routed", lambda _: routed)
    monkeypatch.setattr(address, "_hosts", _UNCACHED)


_UNCACHED = address._hosts.__wrapped__
