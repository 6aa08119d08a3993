"""Writing files without ever leaving half of one, or losing another."""

import errno
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path


@contextmanager
def replacing(path: Path, *, synced: bool = True) -> Iterator[Path]:
    """Yields a draft to write. It becomes `path` only if the block succeeds, and is then on the disk, name and all."""
    draft = path.with_name(f".{path.name}.draft")
    try:
        draft.unlink(missing_ok=True)
        yield draft
        if synced:
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
        draft.replace(path)
        if synced:
            _sync_folder(path.parent)
    finally:
        with suppress(OSError):
            draft.unlink()


def write_atomically(path: Path, content: bytes, *, synced: bool = True) -> None:
    """One of our own files, with its folder. Only this user may read it, since it may hold a password or a deck."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path, synced=synced) as draft:
        draft.touch(mode=0o600)
        draft.write_bytes(content)


def move(source: Path, target: Path) -> None:
    """A rename that is on the disk before the next one is made."""
    target.parent.mkdir(parents=True, exist_ok=True)
    source.rename(target)
    for folder in {target.parent, source.parent}:
        _sync_folder(folder)


def _sync_folder(folder: Path) -> None:
    """Until this is done, a rename is lost with the power or the memory stick. Windows has no such step."""
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        except OSError as error:
            # Some network drives have none either.
            if error.errno not in (errno.EINVAL, errno.ENOTSUP):
                raise
        finally:
            os.close(descriptor)


def unused(path: Path) -> Path:
    """`path`, or the first of `name-2`, `name-3`... that nothing has taken."""
    numbered = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(candidate for candidate in numbered if not candidate.exists())


def safe_name(typed: str) -> str:
    """A file name with no folder in it, and nothing that Windows refuses. It may be empty."""
    return re.sub(r'[\\/:*?"<>|\x00-\x1f]', "-", typed).strip(". ")
