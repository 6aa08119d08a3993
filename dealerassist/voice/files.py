"""Where speech keeps its working files, and how it writes them."""

import os
import tempfile
from pathlib import Path

_MEMORY = Path("/dev/shm")


def scratch_folder() -> tempfile.TemporaryDirectory[str]:
    """In memory where the system allows, so that a full disk does not silence the table."""
    parent = _MEMORY if os.access(_MEMORY, os.W_OK) else None
    return tempfile.TemporaryDirectory(prefix="dealerassist-", dir=parent, ignore_cleanup_errors=True)


def write_atomically(path: Path, content: bytes) -> None:
    """Not synced: nothing here is worth making a tap or a sentence wait for the disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".part")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
