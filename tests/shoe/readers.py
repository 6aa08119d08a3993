"""Pretend readers of every kind on pseudo-terminals. They lay out their own frames, apart from the drivers."""

import os
import select
import threading
import time
from binascii import crc_hqx
from collections import deque
from contextlib import suppress
from functools import reduce
from operator import xor

import pytest

termios = pytest.importorskip("termios", reason="pseudo-terminals need a Unix")
tty = pytest.importorskip("tty")


def wait_for(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.002)


class Device:
    """Speaks unprompted. `answer` makes it one that waits to be polled."""

    baud = 115200
    polled = False

    def __init__(self):
        # What each coming poll will find: UIDs, or raw bytes to send in place of a reply.
        self.field = deque()
        self.heard = b""

    def uid(self, number):
        return f"04A1B2C3D4{number:04X}"

    def answer(self):
        self.heard = b""
        return b""

    def take(self, command):
        before, found, after = self.heard.partition(command)
        self.heard = after if found else before
        return found

    def next_poll(self):
        found = self.field.popleft() if self.field else []
        return found if isinstance(found, bytes) else self.report(found)


class Sketch(Device):
    baud = 9600

    def report(self, uids):
        return "".join(f"Card UID: {bytes.fromhex(uid).hex(' ').upper()}\r\nCard SAK: 00\r\n" for uid in uids).encode()


class Rdm6300(Device):
    baud = 9600

    def uid(self, number):
        return f"0600AB{number:04X}"

    def report(self, uids):
        return "".join(f"\x02{uid}{reduce(xor, bytes.fromhex(uid)):02X}\x03" for uid in uids).encode()


class Pn532(Device):
    """Asleep until woken, and stuck in an empty poll until its retries are limited or the poll is cancelled."""

    polled = True
    ACK = bytes.fromhex("0000FF00FF00")

    def __init__(self, *, stuck=False):
        super().__init__()
        self.stuck, self.awake, self.limited = stuck, False, False

    def reply(self, body):
        return self.ACK + bytes([0, 0, 255, len(body), 256 - len(body), *body, -sum(body) % 256, 0])

    def report(self, uids):
        tags = [bytes([n + 1, 3, 0x44, 0x20, 7]) + bytes.fromhex(uid + "067577810280") for n, uid in enumerate(uids)]
        return self.reply(b"\xd5\x4b" + bytes([len(uids)]) + b"".join(tags))

    def answer(self):
        self.stuck = self.stuck and not self.take(self.ACK)
        self.awake = self.awake or self.take(b"\x55\x55\0\0\0")
        if self.stuck or not self.awake:
            return super().answer()
        if self.take(bytes.fromhex("FF03FDD414011700")):
            return self.reply(b"\xd5\x15")
        if self.take(bytes.fromhex("FF06FAD43205FF0102F300")):
            self.limited = True
            return self.reply(b"\xd5\x33")
        if self.take(bytes.fromhex("FF04FCD44A0200E000")):
            self.stuck = not (self.field or self.limited)
            return self.ACK if self.stuck else self.next_poll()
        return b""


class Feig(Device):
    baud = 38400
    polled = True

    def __init__(self, *, advanced=False):
        super().__init__()
        self.advanced = advanced

    def uid(self, number):
        return f"E0040150A05F{number:04X}"

    def report(self, uids):
        records = b"".join(bytes.fromhex("0300" + uid) for uid in uids)
        body = b"\0\xb0" + (bytes([0, len(uids)]) + records if uids else b"\1")
        frame = (bytes([2, 0, len(body) + 5]) if self.advanced else bytes([len(body) + 3])) + body
        # The same polynomial as CCITT's, with every bit in the other order.
        crc = crc_hqx(bytes(int(f"{byte:08b}"[::-1], 2) for byte in frame), 0xFFFF)
        return frame + int(f"{crc:016b}"[::-1], 2).to_bytes(2, "little")

    def answer(self):
        poll = bytes.fromhex("020009FFB001001843" if self.advanced else "07FFB001001C56")
        return self.next_poll() if self.take(poll) else b""


class Pepper(Device):
    polled = True
    scanned = ()

    def reply(self, payload):
        size = len(payload) + 2
        return bytes([0xF5, size, 0, size ^ 255, 255]) + payload + crc_hqx(payload, 0xFFFF).to_bytes(2, "little")

    def report(self, uids):
        return b"".join(self.reply(bytes.fromhex("00030100" + uid)) for uid in uids)

    def answer(self):
        if self.take(self.reply(b"\x06\x00")):
            return self.reply(b"\x00\x06")
        if self.take(bytes.fromhex("F50300FCFF02B2C1")):
            self.scanned = self.field.popleft() if self.field else []
            raw = isinstance(self.scanned, bytes)
            return self.scanned if raw else self.reply(bytes([0, 2, len(self.scanned)]))
        for index, fetch in enumerate(("F50400FBFF03005C48", "F50400FBFF03017D58")):
            if self.take(bytes.fromhex(fetch)):
                return self.report(self.scanned[index : index + 1])
        return b""


class M100(Device):
    polled = True

    def __init__(self, header=b"\xbb", tail=b"\x7e"):
        super().__init__()
        self.header, self.tail = header, tail

    def uid(self, number):
        return f"E200BB7EAADD60265132{number:04X}"

    def frame(self, body):
        return self.header + body + bytes([sum(body) % 256]) + self.tail

    def report(self, uids):
        tags = (bytes.fromhex("3000" + uid) for uid in uids)
        notices = (bytes.fromhex("02220011C8") + tag + (crc_hqx(tag, 0xFFFF) ^ 0xFFFF).to_bytes(2) for tag in tags)
        return b"".join(map(self.frame, notices)) or self.frame(bytes.fromhex("01FF000115"))

    def answer(self):
        return self.next_poll() if self.take(self.frame(bytes.fromhex("00220000"))) else b""


DEVICES = {
    "text-lines": Sketch,
    "em4100-ascii": Rdm6300,
    "pn532": Pn532,
    "feig-iso-host": Feig,
    "pepper-c1": Pepper,
    "uhf-m100": M100,
}


class Bench:
    """A device on a pseudo-terminal behind a link of a fixed name. At the wrong speed it hears and says nonsense."""

    def __init__(self, device, path, *, ignores=0):
        self.device, self.path, self.port = device, path, str(path)
        self.ignores = ignores
        self.mute = False
        self.received = b""
        self.plug()

    def plug(self):
        self._master, self._slave = os.openpty()
        tty.setraw(self._slave)
        self.path.symlink_to(os.ttyname(self._slave))
        self._plugged = True
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def unplug(self):
        if self._plugged:
            self._plugged = False
            self._thread.join()
            self.path.unlink()
            os.close(self._master)
            os.close(self._slave)

    close = unplug

    @property
    def in_tune(self):
        return termios.tcgetattr(self._slave)[4] == getattr(termios, f"B{self.device.baud}")

    def send(self, data):
        os.write(self._master, data if self.in_tune else b"\x00\x80\xfe")

    def present(self, *polls):
        """Each poll finds a UID, a list of them, or raw bytes."""
        self.device.field.extend([each] if isinstance(each, str) else each for each in polls)
        while not self.device.polled and self.device.field:
            self.send(self.device.next_poll())

    def _serve(self):
        while self._plugged:
            with suppress(OSError):
                if select.select([self._master], [], [], 0.02)[0]:
                    self._hear(os.read(self._master, 4096))

    def _hear(self, data):
        self.received += data
        if self.mute or not self.in_tune:
            return
        self.device.heard = self.device.heard[-64:] + data
        while reply := self.device.answer():
            if self.ignores:
                self.ignores -= 1
            else:
                self.send(reply)
