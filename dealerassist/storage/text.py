"""Text as editors really save it: UTF-8 or UTF-16 with or without a mark, or the Windows code page."""

import io
import re

# Left to choose among all that it knows, chardet takes some short files for EBCDIC.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


def decode(raw: bytes) -> str:
    return raw.decode(_encoding(raw), errors="replace").replace("\r\n", "\n").replace("\r", "\n")


def reader(stream: io.BufferedReader) -> io.TextIOWrapper:
    """The same for a stream, judged by what has arrived so far."""
    return io.TextIOWrapper(stream, encoding=_encoding(stream.peek()), errors="replace")


def _encoding(raw: bytes) -> str:
    # chardet would call this Windows text, and a suit sign typed later into the same stream would be lost.
    if raw.isascii() and b"\0" not in raw:
        return "utf-8"
    import chardet  # Slow to import, and seldom needed.

    return chardet.detect(raw, include_encodings=_ENCODINGS, max_bytes=len(raw))["encoding"] or "utf-8"


# Cameras take a password before the host, in the query, or in a path such as /user=admin&password=secret.
_LOGIN = re.compile(r"(?<=://).*@")
_SETTINGS = re.compile(r"[?#].*|(?<=/)[^/?#]*=.*")


def without_password(text: str) -> str:
    """An address without the parts that may hold a password. Other text is unchanged."""
    return _SETTINGS.sub("", _LOGIN.sub("", text)) if "://" in text else text
