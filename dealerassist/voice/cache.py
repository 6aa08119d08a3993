"""Rendered clips on disk, bounded in size. The clips least recently played go first."""

import contextlib
import hashlib
import os
import threading
from pathlib import Path

from dealerassist.storage.files import write_atomically
from dealerassist.voice.child import scratch_folder

MOST_BYTES = 48 * 2**20

_FORMAT = 1


class ClipCache:
    """With no folder, or one that cannot be written, it keeps clips in a scratch folder until it is closed."""

    def __init__(self, folder: Path | None, *, most_bytes: int = MOST_BYTES) -> None:
        self._folder = folder
        self._most_bytes = most_bytes
        self._size: int | None = None
        self._lock = threading.Lock()
        self._cleanup = contextlib.ExitStack()
        self._is_scratch = False

    def get(self, key: str) -> Path | None:
        if self._folder is None:
            return None
        path = self._folder / _name(key)
        if not _is_whole(path):
            return None
        with contextlib.suppress(OSError):
            os.utime(path)
        return path

    def put(self, key: str, clip: bytes) -> Path:
        with self._lock:
            if self._folder:
                try:
                    return self._store(self._folder, key, clip)
                except OSError:
                    if self._is_scratch:
                        raise
            self._folder = Path(self._cleanup.enter_context(scratch_folder()))
            self._is_scratch, self._size = True, 0
            # Scratch may be memory, of which a tablet has less than disk.
            self._most_bytes //= 4
            return self._store(self._folder, key, clip)

    def close(self) -> None:
        self._cleanup.close()

    def _store(self, folder: Path, key: str, clip: bytes) -> Path:
        if self._size is None or self._size + len(clip) > self._most_bytes:
            self._size = _trim(folder, to_bytes=self._most_bytes * 3 // 4)
        path = folder / _name(key)
        # A clip can be made again, so no sentence waits for the disk.
        write_atomically(path, clip, synced=False)
        self._size += len(clip)
        return path


def _name(key: str) -> str:
    return hashlib.sha256(f"{_FORMAT} {key}".encode(errors="replace")).hexdigest()[:32] + ".wav"


def _is_whole(path: Path) -> bool:
    """A WAV file states its own length, which exposes one cut short by a flat battery."""
    try:
        with path.open("rb") as file:
            return file.read(4) == b"RIFF" and int.from_bytes(file.read(4), "little") + 8 == path.stat().st_size
    except OSError:
        return False


def _trim(folder: Path, *, to_bytes: int) -> int:
    """Delete the stalest clips, and return the size of those left."""
    clips = sorted((status.st_mtime_ns, status.st_size, path) for path in folder.glob("*") if (status := path.stat()))
    total = sum(size for _, size, _ in clips)
    for _, size, path in clips:
        if total <= to_bytes:
            break
        path.unlink()
        total -= size
    return total
