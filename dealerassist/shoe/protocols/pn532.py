"""NXP's PN532 on its serial interface, reading ISO 14443A tags."""

import re
from collections.abc import Sequence

from dealerassist.shoe.protocols.driver import LineSettings, NoFrame, PolledDriver, one_poll

_CANCEL = bytes.fromhex("00 00 FF 00 FF 00")
_WAKE = b"\x55\x55" + bytes(14)
_FROM_READER, _ERROR = 0xD5, 0x7F
_TARGETS = b"\xd5\x4b"
_HAS_ATS = 0x20


def frame(body: bytes) -> bytes:
    return bytes([0, 0, 0xFF, len(body), -len(body) & 0xFF, *body, -sum(body) & 0xFF, 0])


class Pn532(PolledDriver):
    name = "pn532"
    title = "PN532"
    usual_lines = (LineSettings(115200),)
    start = re.compile(rb"\xff")
    longest = 260

    def _greeting(self, attempt: int) -> Sequence[bytes]:
        # The chip may be asleep, or stuck in an earlier program's poll. Unless its retries are limited,
        # a poll with no card near is never answered.
        return _CANCEL + _WAKE + frame(bytes.fromhex("D4 14 01")), frame(bytes.fromhex("D4 32 05 FF 01 02"))

    def _poll(self) -> bytes:
        return frame(bytes.fromhex("D4 4A 02 00"))

    def _measure(self, data: bytes) -> int | NoFrame:
        if len(data) < 4:
            return NoFrame.UNFINISHED
        length = data[1]
        # Acknowledgements count as noise: only the reply that follows one moves the conversation on.
        if not length or (length + data[2]) & 0xFF or data[3] not in (_FROM_READER, _ERROR):
            return NoFrame.NOISE
        size = length + 5
        if len(data) < size:
            return NoFrame.UNFINISHED
        return NoFrame.NOISE if sum(data[3 : size - 1]) & 0xFF or data[size - 1] else size

    def _read(self, frame: bytes) -> list[str]:
        body = frame[3:-2]
        if not body.startswith(_TARGETS) or len(body) < 3:
            return []
        uids, rest = [], body[3:]
        for _ in range(body[2]):
            if len(rest) < 5 or rest[4] not in (4, 7, 10) or len(rest) < 5 + rest[4]:
                return []
            sak, end = rest[3], 5 + rest[4]
            uids.append(rest[5:end])
            rest = rest[end:]
            if sak & _HAS_ATS and rest:
                rest = rest[rest[0] :]
        return one_poll(uids)
