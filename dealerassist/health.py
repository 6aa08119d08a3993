"""How a device or service is doing, for its light on the screen and its line in `doctor`."""

from enum import Enum
from typing import NamedTuple


class Light(Enum):
    OFF = "off"
    WAITING = "waiting"
    READY = "ready"
    FAULT = "fault"


class Health(NamedTuple):
    """Plain words for a volunteer. Never a card or a tag."""

    light: Light
    summary: str
    remedy: str = ""
