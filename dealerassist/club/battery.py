"""The tablet's battery: a light for the set-up, and a warning between hands."""

from collections.abc import Sequence

import psutil

from dealerassist.club.clock import hours_and_minutes
from dealerassist.club.timekeeper import TimeSource
from dealerassist.health import Health, Light
from dealerassist.table.prompts import Follower, Prompt
from dealerassist.table.state import Table

EVENING_MINUTES = 5 * 60
# With no estimate of the time left, less than this may not last.
ENOUGH_PERCENT = 80
LOW_PERCENT = 20
READ_EVERY = 10


class Battery(Follower[None]):
    source = "battery"

    def __init__(self, now: TimeSource) -> None:
        self._now = now
        self._read_at = -float("inf")
        self._health = Health(Light.OFF, "")

    @property
    def health(self) -> Health:
        if (now := self._now().steady) - self._read_at >= READ_EVERY:
            self._read_at, self._health = now, _read()
        return self._health

    def prompts(self, table: Table) -> Sequence[Prompt]:
        if table.hand_in_progress and not table.standby:
            return ()
        light, summary, remedy = self.health
        return (Prompt(f"Battery: {summary} {remedy}"),) if light is Light.FAULT else ()


def _read() -> Health:
    try:
        battery = psutil.sensors_battery()
    except (OSError, AttributeError, ValueError, psutil.Error):
        battery = None
    if battery is None:
        return Health(Light.OFF, "None found.")
    percent, minutes = round(battery.percent), battery.secsleft // 60
    if battery.power_plugged:
        return Health(Light.READY, f"{percent}%, plugged in.")
    summary = f"{percent}%, about {hours_and_minutes(minutes)} left." if minutes > 0 else f"{percent}%."
    if percent <= LOW_PERCENT:
        return Health(Light.FAULT, summary, "Plug the tablet in.")
    if minutes < EVENING_MINUTES if minutes > 0 else percent < ENOUGH_PERCENT:
        return Health(Light.WAITING, summary, "It may not last the evening.")
    return Health(Light.READY, summary)
