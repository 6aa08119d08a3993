"""Eccel's Pepper C1: polled in binary frames, or pushing JSON objects."""

import json
import re
from binascii import crc_hqx
from collections.abc import Sequence

from dealerassist.formats.uids import SHORTEST, parse_uid
from dealerassist.shoe.protocols.driver import LineSettings, NoFrame, PolledDriver, SamePoll

_START, _DONE, _FAILED = 0xF5, 0x00, 0xFF
_SCAN, _FETCH, _OWN_POLLING_OFF = b"\x02", b"\x03", b"\x06\x00"
_MOST_TAGS = 5
_JSON_START = re.compile(rb'\{\s*(?:"|\Z)')


def frame(payload: bytes) -> bytes:
    length = (len(payload) + 2).to_bytes(2, "little")
    check = crc_hqx(payload, 0xFFFF).to_bytes(2, "little")
    return bytes([_START, *length, length[0] ^ 0xFF, length[1] ^ 0xFF]) + payload + check


def _upright(uid: bytes) -> str:
    """ISO 15693 UIDs begin with E0, and may arrive in either order."""
    backwards = len(uid) == 8 and uid[-1] == 0xE0 and uid[0] != 0xE0
    return (uid[::-1] if backwards else uid).hex().upper()


def _measure_event(data: bytes) -> int | NoFrame:
    if not _JSON_START.match(data):
        return NoFrame.NOISE
    try:
        event, size = json.JSONDecoder().raw_decode(data.decode("latin-1"))
    except (ValueError, RecursionError):
        return NoFrame.UNFINISHED
    return size if event.get("type") == "uid" else NoFrame.NOISE


class Pepper(PolledDriver):
    name = "pepper-c1"
    title = "Pepper C1"
    usual_lines = (LineSettings(115200),)
    rare_lines = (LineSettings(9600), LineSettings(57600), LineSettings(19200))
    start = re.compile(rb"[\xf5{]")
    longest = 1024

    _found = 0
    _fetched = 0

    def _greeting(self, attempt: int) -> Sequence[bytes]:
        return (frame(_OWN_POLLING_OFF),)

    def _poll(self) -> bytes:
        return frame(_SCAN)

    def _measure(self, data: bytes) -> int | NoFrame:
        if data[0] != _START:
            return _measure_event(data)
        if len(data) < 6:
            return NoFrame.UNFINISHED
        if data[1] ^ data[3] != 0xFF or data[2] ^ data[4] != 0xFF or data[5] not in (_DONE, _FAILED):
            return NoFrame.NOISE
        size = 5 + int.from_bytes(data[1:3], "little")
        if len(data) < size:
            return NoFrame.UNFINISHED
        return size if frame(data[5 : size - 2]) == data[:size] else NoFrame.NOISE

    def _read(self, frame: bytes) -> list[str]:
        # A reader that pushes events is silent between cards.
        self.speaks_regularly = frame[0] == _START
        if self.speaks_regularly:
            return self._read_reply(frame[6:7], frame[7:-2]) if frame[5] == _DONE else []
        text = json.loads(frame.decode("latin-1")).get("uid")
        uid = parse_uid(text) if isinstance(text, str) else None
        return [_upright(bytes.fromhex(uid))] if uid else []

    def _read_reply(self, command: bytes, data: bytes) -> list[str]:
        if command == _SCAN and data:
            self._found, self._fetched = min(data[0], _MOST_TAGS), 0
            self._script.clear()
            self._script.extend(frame(_FETCH + bytes([index])) for index in range(self._found))
        elif command == _FETCH and len(data) >= 2 + SHORTEST:
            uid = _upright(data[2:])
            self._fetched += 1
            return [SamePoll(uid) if 1 < self._fetched <= self._found else uid]
        return []
