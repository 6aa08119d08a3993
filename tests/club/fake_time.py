import time

from dealerassist.club.timekeeper import Moment


class FakeTime:
    """A machine's clocks, which move only when told to."""

    def __init__(self, wall=None):
        self.steady, self.wall, self.boots = 100.0, wall or time.time(), 1

    def __call__(self):
        return Moment(self.steady, self.wall, f"boot {self.boots}")

    def passes(self, minutes=0, seconds=0):
        self.steady += minutes * 60 + seconds
        self.wall += minutes * 60 + seconds

    def reboot(self, minutes_later):
        self.passes(minutes_later)
        self.steady, self.boots = 20.0, self.boots + 1
