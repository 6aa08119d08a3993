"""Text as editors really save it: UTF-8 or UTF-16 with or without a mark, or a Windows code page."""

import codecs
import io

_FALLBACK = "dealerassist-windows"


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeDecodeError):
        raise error
    return error.object[error.start : error.end].decode("cp1252", errors="replace"), error.end


codecs.register_error(_FALLBACK, _as_windows)


def _encoding(start: bytes) -> str:
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if start[:2].count(0) == 1:
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return "utf-8-sig"


def decode(raw: bytes) -> str:
    return raw.decode(_encoding(raw), errors=_FALLBACK).replace("\r\n", "\n").replace("\r", "\n")


def reader(stream: io.BufferedReader) -> io.TextIOWrapper:
    """The same for a stream, which is read only as far as it is asked to be."""
    return io.TextIOWrapper(stream, encoding=_encoding(stream.peek(2)), errors=_FALLBACK)
