"""Two dealers who enter a night by taps. One makes slips and mends them, and the other makes none."""

import random
from collections import Counter
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from dealerassist.evening.evening import Evening
from dealerassist.table.entries import Command
from dealerassist.view.books.clock import after_restart
from tests.club.fake_time import FakeTime
from tests.evening.night import result
from tests.evening.night_screen import Screen
from tests.evening.night_slips import SLIPS


class Dealer:
    def __init__(self, night, data=None):
        self.night, self.random = night, random.Random(f"dealer {night.seed}")
        self.counts, self.done = Counter(), []
        self._data, self._time = data, FakeTime()
        self.screen = Screen(Evening(data, now=self._time), self.done)
        self.screen.take(night.start)

    @property
    def result(self):
        return result(self.screen.evening.state)

    def play(self):
        """Gives a count of each kind of thing that was done."""
        try:
            self._play()
        except Exception as error:
            error.add_note("\n".join([f"Seed {self.night.seed}, {self.night.start.plan.seats}:", *self.done]))
            raise
        finally:
            self.screen.evening.close()
        return self.counts

    def _agrees(self, expected):
        found = self.result
        assert found == expected, {key: (found[key], real) for key, real in expected.items() if found[key] != real}

    def _undo_and_redo(self):
        before, undone = self.result, 0
        while undone < self.random.randint(1, 4) and self.screen.evening.state.undoes:
            self.screen.must("undo")
            undone += 1
        for _ in range(undone):
            self.screen.must("redo")
        self._agrees(before)
        self.counts["Undo too many"] += bool(undone)


class CarefulDealer(Dealer):
    def _play(self):
        for event in self.night.events:
            self.screen.must(*event.taps)
            self._agrees(result(event.after))
            self.counts[event.kind] += 1
            if self.random.random() < 0.1:
                self._undo_and_redo()


class CarelessDealer(Dealer):
    """One slip at a time goes unnoticed, while stray taps and restarts come at any moment.

    It is noticed by chance, or when the app will not take what really happened next, or at the last moment allowed.
    """

    def _play(self):
        events, place = self.night.events, 0
        while place < len(events):
            self._fumble()
            kind, slip = self._slip_at(events[place])
            if slip and (not slip.taps or self.screen.enter(*slip.taps)):
                place = self._play_on_and_mend(kind, slip, place)
            if place < len(events):
                self.screen.must(*events[place].taps)
                place += 1
        self._agrees(result(events[-1].after))

    def _slip_at(self, event):
        for kind, (make, odds) in self.random.sample(list(SLIPS.items()), len(SLIPS)):
            if self.random.random() < odds and (slip := make(event, self.random)):
                return kind, slip
        return None, None

    def _play_on_and_mend(self, kind, slip, start):
        """Gives the place of the first event that has not been entered."""
        events, place = self.night.events, start + (not slip.is_extra)
        self.done.append(f"SLIP: {kind}")
        self.screen.slipped = (self.screen.evening.last_command.records or (None,))[-1]
        end = min(len(events), place + self.random.choice((0, 1, 2, 4, 8, 16, 32)))
        end = next((each for each in range(place, end) if not slip.outlasts(events[each])), end)
        while slip.waits_for_hand and end > place and events[end - 1].after.hand:
            end -= 1
        while place < end and self.screen.enter(*events[place].taps):
            entered, real = self.screen.table.hand, events[place].after.table.hand
            if entered and real and slip.shows(entered, real):
                self.screen.must("undo")
                break
            place += 1
            self._fumble()
        self.done.append("MEND")
        slip.mend(self.screen, events[start:place])
        while slip.waits_for_hand and self.screen.table.hand_in_progress:
            self.screen.must(*events[place].taps)
            place += 1
        self._agrees(result(events[place - 1].after if place else events[0].before))
        self.counts[kind] += 1
        return place

    def _fumble(self):
        roll = self.random.random()
        if roll < 0.02:
            self._stray_tap()
        elif roll < 0.04:
            self._undo_and_redo()
        elif roll < 0.08 and self._data:
            self._restart()

    def _stray_tap(self):
        before, offers = self.result, self.screen.view.offers
        ids = [id for id, each in offers.items() if isinstance(each.effect, Command) and id not in ("undo", "redo")]
        if ids and self.screen.enter(self.random.choice(ids)):
            self.screen.must("undo")
            self._agrees(before)
            self.counts["stray tap"] += 1

    def _restart(self):
        before = self.result
        self.screen.evening.close()
        self.screen.evening = Evening(self._data, now=self._time)
        self.screen.enter(partial(after_restart, True, 0, False), "resume")
        self._agrees(before)
        self.counts["restart"] += 1


def play_with_slips(night):
    """One night in eight is stored, so that it can be restarted."""
    with TemporaryDirectory() as folder:
        return CarelessDealer(night, None if night.seed % 8 else Path(folder)).play()
