"""Tag identities (UIDs) as upper-case hex, and the other things that a reader's link reports."""

import re
import unicodedata
from collections.abc import Sequence
from functools import reduce
from operator import xor

# From the shortest ISO 14443 UID to the longest UHF code.
SHORTEST, LONGEST = 4, 62

# Reported in place of a UID when the reader was lost for a time.
INTERRUPTED = "interrupted"

_SEPARATORS = re.compile(r"[\s:\-]+")
_HEX = re.compile(rf"(?:[0-9A-F]{{2}}){{{SHORTEST},{LONGEST}}}")


class Tied(str):
    """A UID found by the same poll as the one before it, so nobody knows which of them came first."""

    __slots__ = ()


def one_poll(uids: Sequence[bytes]) -> list[str]:
    return [Tied(uid.hex().upper()) if index else uid.hex().upper() for index, uid in enumerate(uids)]


def parse_uid(text: str) -> str | None:
    """Read `04A1B2C3`, `04 a1 b2 c3`, `04:A1:B2:C3` or `0x4 0xA1 0xB2 0xC3`."""
    plain = unicodedata.normalize("NFKC", text).strip().upper()
    groups = [group.removeprefix("0X") for group in _SEPARATORS.split(plain)]
    digits = "".join(group.zfill(2) for group in groups)
    whole_bytes = all(len(group) == 1 or (group and len(group) % 2 == 0) for group in groups)
    return digits if whole_bytes and _HEX.fullmatch(digits) else None


def other_spellings(uid: str) -> set[str]:
    """What other kinds of reader print for this tag: reversed, cut short, with a checksum, or in decimal."""
    raw = bytes.fromhex(uid)
    words = (raw[:4], raw[:4][::-1], raw[-4:])
    in_hex = {form.hex().upper() for form in (raw[::-1], raw + bytes([reduce(xor, raw)]), *words)}
    return (in_hex | {f"{int.from_bytes(word):010}" for word in words}) - {uid}
