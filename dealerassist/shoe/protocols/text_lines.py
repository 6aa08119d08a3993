"""Readers that print each tag: our own firmware, the common Arduino sketches, JSON lines and 125 kHz readers."""

import json
import re
from binascii import crc_hqx
from functools import reduce
from operator import xor

from dealerassist.formats.uids import parse_uid
from dealerassist.shoe.protocols.driver import Driver, FramedDriver, LineSettings, NoFrame

_LONGEST_LINE = 1024
_LINE_END = re.compile(rb"[\r\n]")
_CHECKED = re.compile(r"\$((TAG|READY|FAULT),(\w+))\*[0-9A-F]{4}$", re.ASCII)
_LABELLED = re.compile(
    r"(?:UID(?: value| tag)?|In hex|(?:tag|card)(?: ID)?) *[:=] *((?:[0-9a-fx]+[ :\-]+)*[0-9a-fx]+)\s*(?:$|[\],;(])",
    re.IGNORECASE | re.ASCII,
)
# One separator throughout, which the rows of a memory dump lack. Noise may come first, but not
# STX, which starts another protocol's frame.
_BYTE = "(?:0x)?[0-9a-f]{2}"
_BARE = re.compile(
    rf"[^\x02!-~]*((?:{_BYTE}){{4,12}}|{_BYTE}([ :\-])(?:{_BYTE}\2){{2,10}}{_BYTE})\s*", re.IGNORECASE | re.ASCII
)
_MAC_ADDRESS = re.compile(r"(?:\w\w:){5}\w\w")
_NOT_A_READ = re.compile(r"^\s*#[ -~]*$|already sent", re.IGNORECASE)
_PN5180_DEMO = re.compile(r"Inventory successful, UID=\w{1,2}:\w{1,2}:(\w+)\s*$")
_UID_KEYS = ("card_uid", "uid")
_EM4100_FRAME = re.compile(rb"\x02([0-9A-Fa-f]{12})(?:\r\n)?\x03")


def checked_line(body: str) -> str:
    """A line as the firmware in hardware/ prints it, less the line ending."""
    return f"${body}*{crc_hqx(body.encode(), 0xFFFF):04X}"


class TextLines(Driver):
    name = "text-lines"
    title = "Text"
    usual_lines = (LineSettings(115200), LineSettings(9600))
    rare_lines = (LineSettings(57600), LineSettings(38400), LineSettings(19200))

    def feed(self, data: bytes) -> list[str]:
        # A line counts only once it has ended, because a long UID cut short looks like a short one.
        *lines, rest = _LINE_END.split(self._buffer + data)
        self._buffer = rest[-_LONGEST_LINE:]
        return [uid for line in lines if (uid := self._read(line[-_LONGEST_LINE:].decode("latin-1")))]

    def _read(self, line: str) -> str | None:
        if checked := _CHECKED.search(line):
            return self._read_checked(checked)
        if _NOT_A_READ.search(line):
            return None
        if event := _json_object(line):
            return self._read_event(event)
        if (demo := _PN5180_DEMO.search(line)) and len(demo[1]) < 12:
            self.messages += 1
            self.complaint = "Its sketch drops zeros, so two cards can look alike. Load the firmware in hardware/."
            return None
        if labelled := _LABELLED.search(line):
            return self._accept(labelled[1])
        bare = _BARE.fullmatch(line)
        return self._accept(bare[1]) if bare and not _MAC_ADDRESS.fullmatch(bare[1]) else None

    def _read_checked(self, match: re.Match[str]) -> str | None:
        body, kind, detail = match.groups()
        if checked_line(body) != match[0]:
            return None
        if kind == "TAG":
            return self._accept(detail)
        # Our firmware reports on itself every half second.
        self.speaks_regularly = True
        self.messages += 1
        self.complaint = "Its radio module does not answer. Check the wiring." if kind == "FAULT" else ""
        return None

    def _read_event(self, event: dict[str, object]) -> str | None:
        kind = event.get("type")
        if kind in ("boot", "error"):
            self.messages += 1
            self.complaint = "It reports an error. Unplug it and plug it in again." if kind == "error" else ""
            return None
        text = next((event[key] for key in _UID_KEYS if key in event), None)
        return self._accept(text) if isinstance(text, str) else None

    def _accept(self, text: str) -> str | None:
        if uid := parse_uid(text):
            self.messages += 1
            self.complaint = ""
        return uid


def _json_object(line: str) -> dict[str, object] | None:
    """The object with which the line ends, whatever noise comes before it."""
    if line.rstrip().endswith("}"):
        for brace in re.finditer(r'\{\s*"', line):
            try:
                return {key.lower(): value for key, value in json.loads(line[brace.start() :]).items()}
            except (ValueError, RecursionError):
                continue
    return None


class Em4100(FramedDriver):
    """The RDM6300, the ID-20LA and their like, which send hex digits between STX and ETX."""

    name = "em4100-ascii"
    title = "125 kHz"
    usual_lines = (LineSettings(9600),)
    start = re.compile(rb"\x02")
    longest = 16

    def _measure(self, data: bytes) -> int | NoFrame:
        match = _EM4100_FRAME.match(data)
        if not match:
            return NoFrame.UNFINISHED
        return NoFrame.NOISE if reduce(xor, bytes.fromhex(match[1].decode())) else match.end()

    def _read(self, frame: bytes) -> list[str]:
        return [frame[1:11].decode().upper()]
