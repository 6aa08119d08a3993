"""What the server lets in, with no app behind it."""

import logging
import socket

import pytest
from PIL import Image

from dealerassist.poker.refusals import Refusal
from dealerassist.ui.kit.marks import Bitmap
from dealerassist.ui.kit.paint import Box, Painter
from dealerassist.web import server, serving, site
from dealerassist.web.address import Listen
from dealerassist.web.changes import Changes, Drawing, PaintedWidget
from dealerassist.web.link import Snapshot
from dealerassist.web.messages import Tap, Upload
from dealerassist.web.server import Server
from tests.voice.fakes import wait_for
from tests.web.client import Client, ask

SECRET = "5ec2e7" * 4
TAP = {"type": "Tap", "frame": 1, "key": 2}


@pytest.fixture
def screen(tmp_path, opened):
    screen = site.ScreenSite(tmp_path, lambda: None, {"camera": lambda _: None})
    screen.server = opened(Server(Listen("127.0.0.1", 0)))
    screen.server.add(SECRET, screen.routes)
    [screen.address] = screen.server.addresses(SECRET)
    yield screen
    screen.displace()


def taken(screen, kind):
    return [what for _, what in screen.inbox if isinstance(what, kind)]


@pytest.mark.parametrize("secret", ["", SECRET[:-1], SECRET + "0", "%C3%A9", "%ff"])
def test_without_the_secret_nothing_is_seen_or_done(screen, secret):
    address = screen.address.replace(SECRET, secret)
    for route in screen.routes:
        method, path = route.split(" /")
        assert ask(address, path, "{}" if method == "POST" else None)[0] == 404
    assert not screen.inbox


def test_only_the_listed_files_are_served(screen):
    assert {ask(screen.address, route[5:])[0] for route in screen.routes if route.startswith("GET")} == {200}
    assert {ask(screen.address, path)[0] for path in ("../site.py", "..%2Fsite.py", "static/", "download")} == {404}
    assert ask(screen.address.removesuffix("/"))[0] == 302


@pytest.mark.parametrize(
    "headers", [{"Origin": "http://127.0.0.1:1"}, {"Origin": "null"}, {"Sec_Fetch_Site": "cross-site"}]
)
def test_another_site_cannot_post(screen, headers):
    Client(screen.address)
    assert ask(screen.address, "input?link=one", {"before": 0, "inputs": [TAP]}, **headers)[0] == 403
    assert not taken(screen, Tap)


def test_inputs_that_are_sent_again_count_once(screen):
    client = Client(screen.address)
    for before, count in (0, 1), (0, 1), (0, 2), (1, 1):
        assert client.post("input", {"before": before, "inputs": [TAP] * count})[0] == 204
    assert client.post("input", {"before": 3, "inputs": [TAP]})[0] == 400
    assert len(taken(screen, Tap)) == 2


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"\xff{",
        b"[" * 100_000,
        {"before": -1, "inputs": []},
        {"before": 0, "inputs": [TAP] * 101},
        {"before": 0, "inputs": [{"type": "Upload", "path": "journal.sqlite"}]},
        {"before": 0, "inputs": [{"type": "Shape", "width": 0, "height": 10**9}]},
    ],
    ids=range(7),
)
def test_malformed_input_is_refused(screen, body):
    assert Client(screen.address).post("input", body)[0] == 400
    assert len(screen.inbox) == 1


def test_a_second_page_takes_over_and_the_first_does_not_creep_back(screen):
    first, second = Client(screen.address, "one"), Client(screen.address, "two")
    wait_for(lambda: first.told("Displaced"))
    assert first.send(TAP) == 410
    assert Client(screen.address, "one again", page="one", takes_over=False).status == 409
    assert Client(screen.address, "two again", page="two", takes_over=False).status == 200
    assert second.send(TAP) == 410
    assert not taken(screen, Tap)


def test_the_heartbeat_goes_on_while_a_frame_is_slow_to_make(screen, monkeypatch):
    client, changes_to = Client(screen.address), Changes.to

    def slowly(changes, drawing):
        before = client.bytes
        wait_for(lambda: client.bytes >= before + 16)
        return changes_to(changes, drawing)

    monkeypatch.setattr(Changes, "to", slowly)
    screen.inbox[0][0].show(Snapshot(1, Drawing((320, 320))))
    wait_for(lambda: client.told("Update"))


def test_a_tablet_that_falls_behind_is_sent_the_newest_frame_and_none_between(screen):
    client, whole, paint = Client(screen.address), Box(0, 0, 800, 800), Painter()
    paint.picture(Bitmap(Image.effect_noise((800, 800), 99)), whole)
    link = screen.inbox[0][0]
    link.show(Snapshot(1, Drawing((800, 800), parts=(PaintedWidget(paint, 0, 0, whole),))))
    wait_for(lambda: client.told("Update"))
    for number in range(2, 50):
        link.show(Snapshot(number, Drawing((320, 320))))
    client.post("painted", client.bytes)
    wait_for(lambda: client.update["frame"] == 49)
    assert [update["frame"] for update in client.told("Update")] == [1, 49]


@pytest.mark.parametrize(
    ("name", "kept"), [("..%2F..%2Fa.csv", "-..-a.csv"), ("..", "file"), ("Bl%C3%A5.csv", "Blå.csv")]
)
def test_an_upload_stays_in_its_own_folder(screen, tmp_path, name, kept):
    assert Client(screen.address).post("upload", b"25,50", f"&name={name}")[0] == 204
    assert taken(screen, Upload) == [Upload(tmp_path / "uploads" / kept)]
    assert (tmp_path / "uploads" / kept).read_bytes() == b"25,50"


def test_what_is_too_large_is_refused_before_it_is_read(screen):
    client = Client(screen.address)
    too_long = str(site.LARGEST_UPLOAD + 1)
    assert ask(screen.address, "upload?link=one", b"", Content_Length=too_long) == (
        413,
        b"A file may be 100 MB at most.",
    )
    assert client.post("camera", bytes(server.LARGEST_BODY + 1))[0] == 413
    assert not taken(screen, Upload)


def test_a_flood_from_strangers_is_refused_and_leaves_the_dealer_alone(monkeypatch, request):
    monkeypatch.setattr(server, "REQUESTS_A_SECOND", 0)
    monkeypatch.setattr(server, "REQUESTS_AT_ONCE", 2)
    address = request.getfixturevalue("screen").address
    assert [ask(address.replace(SECRET, "guess"))[0] for _ in range(3)] == [404, 404, 429]
    assert [ask(address)[0] for _ in range(3)] == [200, 200, 429]


def test_the_secret_is_not_logged(screen, caplog, capfd):
    caplog.set_level(logging.DEBUG)
    ask(screen.address)
    with socket.create_connection(screen.server.listen) as connection:
        connection.sendall(f"GET /{SECRET}/ HTTP/9\r\n\r\n".encode())
        assert b"400" in connection.recv(100)
    assert SECRET not in caplog.text + "".join(capfd.readouterr())


def test_a_port_that_is_taken_is_a_refusal(screen):
    with pytest.raises(Refusal, match=f"Cannot listen on 127.0.0.1:{screen.server.listen.port}: "):
        Server(screen.server.listen)


def test_the_secret_is_kept_and_a_damaged_one_is_never_used(tmp_path):
    path = tmp_path / "secret"
    assert serving.kept_secret(path) == serving.kept_secret(path)
    path.write_text("")
    assert len(serving.kept_secret(path)) == 32


@pytest.mark.parametrize(
    ("text", "listen", "is_plain"),
    [
        (":80", ("0.0.0.0", 80), False),
        ("192.168.1.5:8443", ("192.168.1.5", 8443), False),
        ("127.0.0.2:0", ("127.0.0.2", 0), True),
        ("[::1]:1", ("::1", 1), True),
        ("LocalHost:1", ("LocalHost", 1), True),
    ],
)
def test_only_a_loopback_address_goes_without_https(text, listen, is_plain):
    assert (Listen.parse(text), Listen.parse(text).is_loopback) == (listen, is_plain)


@pytest.mark.parametrize("text", ["", "8443", "host:", "host:65536", "https://host:1"])
def test_a_place_that_cannot_be_listened_on_is_refused(text):
    with pytest.raises(Refusal, match="Give a host and a port"):
        Listen.parse(text)
