import json
import random

import pytest

from dealerassist.shoe.protocols import feig, pepper, pn532, uhf
from dealerassist.shoe.protocols.driver import SamePoll
from dealerassist.shoe.protocols.text_lines import checked_line
from dealerassist.shoe.search import DRIVERS
from tests.shoe.readers import DEVICES

# Undecodable bytes, and the false start of a long frame in each protocol.
NOISES = ["FFFE80F8", "0000FFF010D5", "F5F0000FFF00", "BB022200F0", "AA", "FE00B0", "020200 00B0", "023036", "7B2261"]


def decode(protocol, *chunks):
    driver = DRIVERS[protocol]()
    return [uid for chunk in chunks for uid in driver.feed(chunk)]


@pytest.fixture
def published(shared):
    entries = json.loads((shared / "rfid" / "frames.json").read_text())
    return [(e["protocol"], bytes.fromhex(e["hex"]) if "hex" in e else e["text"].encode(), e["uids"]) for e in entries]


def test_published_frames_decode_whole_and_split_at_any_byte(published):
    for protocol, data, uids in published:
        for cut in range(len(data)):
            assert decode(protocol, data[:cut], data[cut:]) == uids, (protocol, data, cut)
        assert decode(protocol, *(bytes([byte]) for byte in data)) == uids


def test_published_frames_decode_behind_noise(published):
    chance = random.Random(1)
    for protocol, data, uids in published:
        for noise in [*map(bytes.fromhex, NOISES), *(chance.randbytes(chance.randrange(60)) for _ in range(40))]:
            assert decode(protocol, noise + data) == decode(protocol, noise, data) == uids, (protocol, noise, data)


@pytest.mark.parametrize("protocol", DRIVERS)
def test_published_frames_decode_one_after_another(published, protocol):
    mine = [(data, uids) for kind, data, uids in published if kind == protocol]
    assert decode(protocol, b"".join(data for data, _ in mine)) == [uid for _, uids in mine for uid in uids]


def test_no_published_frame_is_taken_for_another_kind_of_reader(published):
    for protocol, data, _ in published:
        for other, kind in DRIVERS.items():
            driver = kind()
            driver.feed(data)
            assert other == protocol or not driver.messages, (other, data)


@pytest.mark.parametrize("protocol", DRIVERS)
def test_fuzzed_decoders_never_raise_or_hoard_and_then_recover(protocol):
    chance, device, driver = random.Random(2), DEVICES[protocol](), DRIVERS[protocol]()
    good = device.report([device.uid(1)])
    for _ in range(1500):
        damaged = bytearray(good[: chance.randrange(1, len(good) + 1)])
        damaged[chance.randrange(len(damaged))] = chance.randrange(256)
        driver.feed(chance.choice([bytes(damaged), chance.randbytes(40), bytes.fromhex(chance.choice(NOISES))]))
        assert len(driver._buffer) <= 1024
    for flood in (b"A", b'{"a":[', b"\xff", b"\x02", b"UID: 04 ", b"\xb0"):
        driver.feed(flood * 1200 + b"}")
        assert len(driver._buffer) <= 1024
    assert driver.feed(b"\n" + good) == [device.uid(1)]


@pytest.mark.parametrize(
    ("protocol", "seal"),
    [
        ("pn532", lambda data: pn532.frame(b"\xd5\x4b" + data)),
        ("feig-iso-host", lambda data: feig.frame(b"\0\xb0\0" + data)),
        ("pepper-c1", lambda data: pepper.frame(b"\0" + data)),
        ("uhf-m100", lambda data: uhf.frame(2, 0x22, data)),
    ],
)
def test_nonsense_under_a_good_checksum_never_raises(protocol, seal):
    chance, driver = random.Random(3), DRIVERS[protocol]()
    for _ in range(2000):
        data = bytes(chance.choices([0, 1, 2, 3, 4, 7, 0x20, 0xFF], k=chance.randrange(24)))
        assert all(len(uid) >= 8 for uid in driver.feed(seal(data)))
    assert driver.messages > 1900


@pytest.mark.parametrize("protocol", sorted(set(DRIVERS) - {"text-lines"}))
def test_one_damaged_byte_never_gives_another_uid(protocol):
    device = DEVICES[protocol]()
    good = device.report([device.uid(1)])
    for place in range(len(good)):
        for bit in range(8):
            damaged = good[:place] + bytes([good[place] ^ 1 << bit]) + good[place + 1 :]
            assert decode(protocol, damaged) in ([], [device.uid(1)])


@pytest.mark.parametrize("protocol", ["pn532", "feig-iso-host"])
def test_tags_from_one_poll_are_marked_as_tied(protocol):
    device = DEVICES[protocol]()
    uids = decode(protocol, device.report([device.uid(1), device.uid(2)]))
    assert [(uid, isinstance(uid, SamePoll)) for uid in uids] == [(device.uid(1), False), (device.uid(2), True)]


def test_feig_turns_iso_14443_uids_the_right_way_round():
    records = bytes.fromhex("04 0000 80229651CB7B04  04 0000 000000666EB39E")
    assert decode("feig-iso-host", feig.frame(b"\0\xb0\0\2" + records)) == ["047BCB51962280", "9EB36E66"]


def test_feig_fetches_the_rest_of_a_long_inventory():
    driver = feig.Feig()
    driver.command(0)
    assert driver.feed(feig.frame(bytes.fromhex("00B094 01 0300E0040150A05F02B7"))) == ["E0040150A05F02B7"]
    assert driver.command(0.001) == b""
    assert driver.command(0.02) == feig.frame(bytes.fromhex("FFB00180"))


def test_feig_in_scan_mode_says_so():
    driver = feig.Feig()
    driver.feed(feig.frame(b"\0\xb0\x82"))
    assert "scan mode" in driver.complaint


def test_pepper_puts_e0_first_and_splits_events_that_run_together():
    events = b'{"type":"uid","uid":"045d91b22c5e80"}{"type":"startup"}{"type":"uid","uid":"B7025FA0500104E0","x":{}}'
    assert decode("pepper-c1", events) == ["045D91B22C5E80", "E0040150A05F02B7"]


def test_an_epc_that_holds_a_whole_frame_survives_any_split():
    device, epc = DEVICES["uhf-m100"](), "BB01FF000115167E00000001"
    data = device.report([epc])
    assert all(decode("uhf-m100", data[:cut], data[cut:]) == [epc] for cut in range(len(data)))


@pytest.mark.parametrize(
    ("line", "uids"),
    [
        ("04a1b2c3d4e580", ["04A1B2C3D4E580"]),
        ("\xff\xfe\x80 04:A1:B2:C3", ["04A1B2C3"]),
        ("Reader 1: Card UID: 04 A1 B2 C3", ["04A1B2C3"]),
        ("UID Value:  0x4 0x2D 0x9A 0xA", ["042D9A0A"]),
        ("In hex:  04 A1 B2 C3\r\nIn dec:  04 61 78 95", ["04A1B2C3"]),
        ("[Channel] 0 [UID: 04 a1 b2 c3 d4 e5 80]", ["04A1B2C3D4E580"]),
        ("[Channel] 0 already sent [UID: 04 a1 b2 c3]", []),
        ('{"type":"card","card_uid":"04 a1 b2 c3"}', ["04A1B2C3"]),
        ('{"UID": "04A1B2C3", "antenna": {"n": 1}}', ["04A1B2C3"]),
        ('# {"card_uid":"04A1B2C3"}', []),
        ('{"card_uid": 12345678}', []),
        ("Inventory successful, UID=E0:4:1150A05F12B7", ["E0041150A05F12B7"]),
        ("Inventory successful, UID=E0:4:150A05F2B7", []),
        ("UID Length: 7 bytes", []),
        (" 10   04 17 9F 0A", []),
        ("AA:BB:CC:DD:EE:FF", []),
        ("Card UID: 04 17 9F \xff 0A D7 49 80", []),
        ("Card UID: 04179F0AD", []),
        ("$TAG,04A1B2C3*0000", []),
        (checked_line("TAG,04A1B2C3"), ["04A1B2C3"]),
        (checked_line("READY,rc522"), []),
    ],
)
def test_text_lines(line, uids):
    assert decode("text-lines", line.encode("latin-1") + b"\r\n") == uids


def test_a_line_is_not_read_until_it_ends():
    assert decode("text-lines", b"Card UID: 04 17 9F 0A") == []
