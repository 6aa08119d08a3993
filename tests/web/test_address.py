import socket
import ssl
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
import trustme

from dealerassist.web.address import Listen
from dealerassist.web.certificate import load_certificate
from dealerassist.web.server import Server
from tests.web.network import connect

WIFI = "192.168.1.5"


@pytest.mark.parametrize(
    ("others", "routed", "tunnels"),
    [
        ({"Ethernet 2": "192.168.56.1"}, WIFI, ()),
        ({"Ethernet 2": "192.168.56.1"}, None, ()),
        ({"Ethernet": "10.0.0.7"}, WIFI, ()),
        ({"Work": "10.8.0.2", "Ethernet 2": "192.168.56.1"}, "10.8.0.2", ("Work",)),
        ({"OpenVPN TAP-Windows6": "10.8.0.6"}, "10.8.0.6", ()),
        ({"docker0": "172.17.0.1", "eth0": "169.254.3.4"}, None, ()),
    ],
)
def test_the_address_offered_first_is_on_the_clubs_network(monkeypatch, others, routed, tunnels):
    connect(monkeypatch, {**others, "off": "10.0.0.2", "Wi-Fi": WIFI}, routed, tunnels, down=["off"])
    first, *rest = Listen().reached_at()
    assert (first, set(rest)) == (WIFI, set(others.values()))


def test_another_programs_port_is_left_to_it():
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = Listen(*other.getsockname())
        assert not taken.is_free
        assert taken.or_next_free().is_free


def shown(folder, *hosts):
    load_certificate(context := ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), folder, hosts)
    with closing(Server(Listen("127.0.0.1", 0), context)) as secure:
        return ssl.get_server_certificate(secure.listen)


def test_each_address_keeps_its_certificate_and_a_damaged_one_is_replaced(tmp_path):
    club, home = shown(tmp_path, WIFI), shown(tmp_path, "10.0.0.9")
    assert shown(tmp_path, WIFI) == club != home
    for path in tmp_path.iterdir():
        assert sys.platform == "win32" or path.stat().st_mode & 0o077 == 0
        path.write_text("damaged")
    assert shown(tmp_path, WIFI) != club


@pytest.mark.parametrize(("days_left", "is_kept"), [(100, True), (1, False), (-1, False)])
def test_the_certificate_that_release_2_made_is_kept_until_it_runs_out(tmp_path, days_left, is_kept):
    old = trustme.CA().issue_cert(WIFI, not_after=datetime.now(UTC) + timedelta(days=days_left))
    old.private_key_and_cert_chain_pem.write_to_path(tmp_path / "certificate.pem")
    assert (shown(tmp_path, WIFI).encode() == old.cert_chain_pems[0].bytes()) == is_kept
