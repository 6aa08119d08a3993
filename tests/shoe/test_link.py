"""Each driver against a pretend reader on a pseudo-terminal, through the faults that people report."""

import errno
import socket
from contextlib import ExitStack, closing

import pytest
import serial

from dealerassist.health import Light
from dealerassist.shoe import link as link_module
from dealerassist.shoe import ports
from dealerassist.shoe.link import ReaderLink
from dealerassist.shoe.ports import KnownReader, Port
from dealerassist.shoe.protocols.driver import INTERRUPTED, LineSettings
from dealerassist.shoe.search import DRIVERS, Search
from tests.shoe.readers import DEVICES, M100, Bench, Feig, Pn532, wait_for

POLLED = [name for name, device in DEVICES.items() if device.polled]


@pytest.fixture
def connect(tmp_path):
    with ExitStack() as stack:

        def connect(protocol, device=None, *, named=True, **quirks):
            bench = stack.enter_context(closing(Bench(device or DEVICES[protocol](), tmp_path / "reader", **quirks)))
            reader = (
                KnownReader(bench.port, protocol, LineSettings(bench.device.baud)) if named else KnownReader(bench.port)
            )
            heard = []
            link = stack.enter_context(closing(ReaderLink(reader, heard.append, protocol=reader.protocol)))
            link.start()
            return bench, link, heard

        yield connect


def ready(link):
    wait_for(lambda: link.health.light is Light.READY)


@pytest.mark.parametrize("protocol", DRIVERS)
def test_long_replies_damage_noise_blinks_repeats_and_an_unplug(connect, protocol):
    bench, link, heard = connect(protocol)
    device = bench.device
    a, b, c, d = map(device.uid, range(4))
    whole = device.report([a])
    middle = len(whole) // 3
    ready(link)

    def expect(*uids):
        wait_for(lambda: len(heard) >= len(uids))
        assert heard == list(uids)
        heard.clear()

    bench.mute = True
    bench.send(whole[:middle])
    bench.send(whole[middle:])
    bench.mute = False
    expect(a)
    bench.present(whole[:middle] + b"r" + whole[middle + 1 :], b)
    expect(b)
    bench.present(bytes.fromhex("FFFE80F8") + whole)
    expect(a)
    bench.present(a, [], a, [], a, b, a, b, [c, d])
    expect(a, a, a, b, a, b, c, d)

    bench.mute = True
    bench.send(whole[:middle])
    bench.unplug()
    expect(INTERRUPTED)
    assert link.health.light is Light.FAULT
    bench.mute = False
    bench.plug()
    ready(link)
    bench.present(whole[middle:], b)
    wait_for(lambda: b in heard)
    assert a not in heard


@pytest.mark.parametrize("protocol", POLLED)
def test_a_reader_that_stops_after_two_bytes_is_reported_and_tried_again(connect, protocol, monkeypatch):
    bench, link, heard = connect(protocol)
    ready(link)
    bench.mute = True
    bench.send(bench.device.report([bench.device.uid(1)])[:2])
    with monkeypatch.context() as patch:
        patch.setattr(link_module, "_SILENCE", 0.1)
        wait_for(lambda: "not answering" in link.health.summary)
    assert "plug it in again" in link.health.remedy
    bench.mute = False
    bench.present(bench.device.uid(2))
    wait_for(lambda: bench.device.uid(2) in heard)
    assert heard[0] == INTERRUPTED


def test_a_port_that_never_answers_is_reported(connect, monkeypatch):
    monkeypatch.setattr(link_module, "_SILENCE", 0.1)
    bench, link, heard = connect("pn532", ignores=10**6)
    wait_for(lambda: "not answering" in link.health.summary and bench.received.count(b"\x55\x55") > 1)
    assert heard == []


def test_a_pn532_stuck_in_an_old_poll_that_also_loses_the_first_command(connect):
    bench, link, heard = connect("pn532", Pn532(stuck=True), named=False, ignores=1)
    ready(link)
    bench.present([], bench.device.uid(1))
    wait_for(lambda: heard)
    assert (heard, link.reader.protocol) == ([bench.device.uid(1)], "pn532")


def test_a_text_reader_at_another_speed_is_found_from_its_garbled_bytes(tmp_path):
    heard = []
    with closing(Bench(DEVICES["text-lines"](), tmp_path / "reader")) as bench:
        with closing(ReaderLink(KnownReader(bench.port), heard.append, protocol="text-lines")) as link:
            link.start()
            ready(link)
            bench.present("04A1B2C3")
            wait_for(lambda: bench.in_tune)
            bench.present("04A1B2C4")
            wait_for(lambda: heard)
        assert (heard, link.reader.line, bench.received) == (["04A1B2C4"], LineSettings(9600), b"")


def seconds_to_find(device, baud, lost):
    """A search against a device, with a pretend clock. An unprompted reader has a card passed twice a second."""
    search = Search()
    for tick in range(2000):
        command = search.command(tick / 100)
        if search.line.baud != baud:
            continue
        device.heard += command
        reply = device.answer() if device.polled else device.report([device.uid(1)] * (tick % 50 == 0))
        if reply and lost:
            lost -= 1
        else:
            search.feed(reply)
        if search.found:
            return search.found.name, tick / 100
    return None, 20


@pytest.mark.parametrize("lost", [0, 1])
@pytest.mark.parametrize(
    ("protocol", "make", "baud"),
    [
        *((name, device, device.baud) for name, device in DEVICES.items()),
        ("text-lines", DEVICES["text-lines"], 115200),
        ("feig-iso-host", lambda: Feig(advanced=True), 38400),
        ("feig-iso-host", Feig, 57600),
        ("uhf-m100", lambda: M100(b"\xaa", b"\xdd"), 115200),
        ("uhf-m100", M100, 9600),
        ("pepper-c1", DEVICES["pepper-c1"], 9600),
    ],
)
def test_every_reader_is_found_within_ten_seconds_even_if_its_first_answer_is_lost(protocol, make, baud, lost):
    found, seconds = seconds_to_find(make(), baud, lost)
    assert found == protocol
    assert seconds < 10


@pytest.mark.parametrize("likely", [None, (DRIVERS["pn532"], LineSettings(115200))])
def test_an_arduino_mega_gets_two_seconds_of_silence_in_which_to_leave_its_bootloader(likely):
    search, last_byte = Search(likely=likely), 0.0
    for now in (tick / 100 for tick in range(500)):
        if now - last_byte >= 2:
            return
        if search.command(now):
            last_byte = now
    pytest.fail("It was never left in peace.")


def test_its_own_commands_coming_back_are_not_taken_for_a_reader():
    search = Search()
    for tick in range(1000):
        search.feed(search.command(tick / 100))
    assert search.found is None


def test_a_network_reader_that_speaks_as_soon_as_it_is_connected():
    heard = []
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(30)
        with closing(ReaderLink(KnownReader(f"socket://127.0.0.1:{server.getsockname()[1]}"), heard.append)) as link:
            link.start()
            with server.accept()[0] as connection:
                connection.sendall(b"Card UID: 04 A1 B2 C3\r\n")
                wait_for(lambda: heard)
    assert heard[0] == "04A1B2C3"


def test_a_renamed_port_is_followed_and_a_look_alike_is_left_alone(tmp_path, monkeypatch):
    heard = []
    with closing(Bench(Pn532(), tmp_path / "usb1")) as mine, closing(Bench(Pn532(), tmp_path / "usb2")) as other:
        listed = [Port(other.port, "CH340", "1:2:socket 2"), Port(mine.port, "CH340", "1:2:socket 1")]
        monkeypatch.setattr(ports, "list_ports", lambda: listed)
        with closing(ReaderLink(KnownReader(str(tmp_path / "usb0"), identity="1:2:socket 1"), heard.append)) as link:
            link.start()
            mine.present(mine.device.uid(1))
            wait_for(lambda: heard)
        assert other.received == b""


@pytest.mark.parametrize(("now_there", "port"), [("1:2:socket 2", "COM3"), ("7:7:printer", None), ("", None)])
def test_another_device_under_the_readers_old_name_is_left_alone(monkeypatch, now_there, port):
    monkeypatch.setattr(ports, "list_ports", lambda: [Port("COM3", "", now_there)])
    assert ports.locate(KnownReader("COM3", identity="1:2:socket 1")) == port


PRINTER, MOVED = Port("COM4", "CH340", "1:2:socket 4"), Port("COM7", "CH340", "1:2:socket 2")


@pytest.mark.parametrize(
    ("now_there", "port"),
    [
        ([MOVED], "COM7"),
        ([PRINTER, MOVED], "COM7"),
        ([PRINTER], "COM3"),
        ([PRINTER._replace(device="COM3")], None),
        ([MOVED, Port("COM8", "CH340", "1:2:socket 3")], "COM3"),
        ([Port("COM7", "Uno", "1:2:A6008isP", has_serial_number=True)], "COM3"),
    ],
)
def test_an_adapter_with_no_serial_number_is_followed_to_another_socket(monkeypatch, now_there, port):
    monkeypatch.setattr(ports, "list_ports", lambda: [Port("COM3", "CH340", "1:2:socket 1"), PRINTER])
    reader = ports.identified(KnownReader("COM3"), "COM3")
    monkeypatch.setattr(ports, "list_ports", lambda: now_there)
    assert ports.locate(reader) == port


def test_a_missing_port_is_named_and_taken_up_when_it_appears(tmp_path):
    with closing(ReaderLink(KnownReader(str(tmp_path / "reader")), print)) as link:
        link.start()
        wait_for(lambda: link.health.light is Light.FAULT)
        assert link.health.summary == f"No reader at {tmp_path / 'reader'}"
        with closing(Bench(Pn532(), tmp_path / "reader")):
            ready(link)


def test_a_port_in_use_is_explained(connect):
    bench, first, _ = connect("text-lines")
    ready(first)
    with closing(ReaderLink(KnownReader(bench.port), print)) as second:
        second.start()
        wait_for(lambda: "Another program" in second.health.summary)


def test_an_ordinary_file_is_never_written_to(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("mine")
    with closing(ReaderLink(KnownReader(str(path)), print)) as link:
        link.start()
        wait_for(lambda: "not a serial port" in link.health.summary)
    assert path.read_text() == "mine"


def test_a_permissions_problem_comes_with_its_cure():
    denied = serial.SerialException(errno.EACCES, "could not open port")
    assert "dialout" in ports.explain(denied, "/dev/ttyUSB0", "linux").remedy
    on_windows = serial.SerialException("could not open port 'COM3': PermissionError(13, 'Access is denied.')")
    assert "Another program" in ports.explain(on_windows, "COM3", "win32").summary
