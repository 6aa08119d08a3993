"""The chosen camera and its calibration, kept from one evening to the next."""

from pathlib import Path

import msgspec
import numpy as np

from dealerassist.camera.calibration import Calibration
from dealerassist.storage.files import replacing

FORMAT = 1
LARGEST_FILE = 1_000_000


class Memory(msgspec.Struct, frozen=True):
    format: int = FORMAT
    source: str | None = None
    calibration: Calibration | None = None


def recall(data: Path | None) -> Memory:
    """A file that is missing, damaged or in another format leaves the camera off, to be set up again."""
    if data is None:
        return Memory()
    try:
        with _path(data).open("rb") as file:
            memory = msgspec.json.decode(file.read(LARGEST_FILE).decode("utf-8-sig"), type=Memory)
    except (OSError, ValueError, msgspec.MsgspecError):
        return Memory()
    return memory if memory.format == FORMAT and _is_sound(memory.calibration) else Memory()


def remember(data: Path | None, memory: Memory) -> None:
    """Raises OSError if the folder cannot be written."""
    if data is not None:
        data.mkdir(parents=True, exist_ok=True)
        with replacing(_path(data)) as draft:
            # A stream's address may hold a password.
            draft.touch(mode=0o600)
            draft.write_bytes(msgspec.json.encode(memory))


def _path(data: Path) -> Path:
    return data / "camera.json"


def _is_sound(calibration: Calibration | None) -> bool:
    if calibration is None:
        return True
    matrix = calibration.matrix
    if matrix[2, 2] == 0 or np.linalg.matrix_rank(matrix) < 3:
        return False
    return all(calibration.is_ahead(area) for area in (calibration.board, *calibration.showing_areas))
