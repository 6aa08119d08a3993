"""Feig's ISO host protocol, in its standard and advanced frames."""

import re
from collections.abc import Sequence

from dealerassist.shoe.protocols.driver import LineSettings, NoFrame, PolledDriver, one_poll

_STX, _ANY_READER, _ISO_COMMAND = 0x02, 0xFF, 0xB0
_INVENTORY, _FETCH_MORE = b"\xb0\x01\x00", b"\xb0\x01\x80"
_OK, _SCAN_MODE, _COLLISION, _MORE = 0x00, 0x82, 0x83, 0x94
_ISO_14443A = 0x04
_RECORD = 10


def crc(data: bytes) -> bytes:
    value = 0xFFFF
    for byte in data:
        value ^= byte
        for _ in range(8):
            value = (value >> 1) ^ 0x8408 if value & 1 else value >> 1
    return value.to_bytes(2, "little")


def frame(body: bytes, *, advanced: bool = False) -> bytes:
    """`body` runs from the address to the last byte of data."""
    head = bytes([_STX]) + (len(body) + 5).to_bytes(2) if advanced else bytes([len(body) + 3])
    return head + body + crc(head + body)


def _uid(record: bytes) -> bytes:
    if record[0] == _ISO_14443A:
        return record[3:].removeprefix(bytes(3))[::-1]
    return record[2:]


class Feig(PolledDriver):
    name = "feig-iso-host"
    title = "Feig"
    usual_lines = (LineSettings(38400, "E"), LineSettings(38400))
    rare_lines = tuple(LineSettings(baud, "E") for baud in (9600, 19200, 57600, 115200))
    # A standard frame has no marker: it starts with its length, which is at least six.
    start = re.compile(rb"[\x02\x06-\xff]")
    longest = 600

    _advanced = False

    def _greeting(self, attempt: int) -> Sequence[bytes]:
        # Old readers know only the standard frame and some new ones only the advanced.
        if not self.messages:
            self._advanced = attempt % 2 == 1
        return ()

    def _poll(self) -> bytes:
        return self._request(_INVENTORY)

    def _request(self, command: bytes) -> bytes:
        return frame(bytes([_ANY_READER]) + command, advanced=self._advanced)

    def _measure(self, data: bytes) -> int | NoFrame:
        head = 3 if data[0] == _STX else 1
        if len(data) < head + 2:
            return NoFrame.UNFINISHED
        size = int.from_bytes(data[1:3]) if data[0] == _STX else data[0]
        if data[head + 1] != _ISO_COMMAND or not head + 5 <= size <= self.longest:
            return NoFrame.NOISE
        if len(data) < size:
            return NoFrame.UNFINISHED
        echo = data[head + 1 : size - 2] in (_INVENTORY, _FETCH_MORE)
        return size if not echo and crc(data[: size - 2]) == data[size - 2 : size] else NoFrame.NOISE

    def _read(self, frame: bytes) -> list[str]:
        self._advanced = frame[0] == _STX
        reply = frame[5 if self._advanced else 3 : -2]
        status, count, records = reply[0], int.from_bytes(reply[1:2]), reply[2:]
        self.complaint = "It is in scan mode. Set it to host mode with Feig's tool." if status == _SCAN_MODE else ""
        if status == _MORE and not self._script:
            self._script.append(self._request(_FETCH_MORE))
        if status not in (_OK, _COLLISION, _MORE) or len(records) != count * _RECORD:
            return []
        return one_poll([_uid(records[at : at + _RECORD]) for at in range(0, len(records), _RECORD)])
