"""Two dealers who enter a night by taps. One makes slips and mends them, and the other makes none."""

import random
from collections import Counter
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from dealerassist.evening.evening import Evening
from dealerassist.poker import pots
from dealerassist.table.entries import Command
from dealerassist.view.books.clock import after_restart
from tests.club.fake_time import FakeTime
from tests.evening.night import result
from tests.evening.night_screen import Maybe, Screen, seat_menu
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
            if event.kind == "award":
                paid = event.after.table.hand.payouts[-1]
                self.counts += Counter({"side pot": paid.pot > 0, "split pot": len(paid.shares) > 1})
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
        while True:
            is_that_hand = self.screen.table.hand_number == events[start].before.table.hand_number
            if kind in ("wrong winner", "wrong cards") and is_that_hand and not self.screen.table.hand_in_progress:
                self._answer_for_the_wrong_loser(kind, events[place - 1].after.table)
            if place == end or not self.screen.enter(*events[place].taps):
                break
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
        self.counts.update([kind, *_how_late(kind, events[start:place])])
        return place

    def _answer_for_the_wrong_loser(self, kind, real):
        """The app says that the real winner has no chips, and the dealer may believe it."""
        table = self.screen.table
        for seat in (each for each in table.seats if table.stack(each) == 0 or table.doubt(each)):
            has_chips = seat in real.seats and real.stack(seat) != 0 and not real.doubt(seat)
            if has_chips and self.random.random() < 0.5 and self.screen.enter(*seat_menu(seat, "out", Maybe("done"))):
                self.counts[f"{kind}, after the wrong player was marked out"] += 1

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


def _how_late(kind, events):
    """What had happened since a slip by the time that it was mended."""
    kinds = [each.kind for each in events]
    since = kinds[kinds.index("deal") :] if "deal" in kinds else []
    if kind == "wrong winner":
        yield "wrong winner, in the next hand" if since else "wrong winner, in the same hand"
        if len(pots.pots(events[0].before.hand)) > 1:
            yield "wrong winner, of one pot of several"
        if {"call", "raise", "all-in", "fold"} & {*since}:
            yield "wrong winner, after some action"
        if "misdeal" in since:
            yield "wrong winner, after a misdeal"
    elif kind == "wrong player out":
        yield "wrong player out, Deal in" if events and events[-1].after.hand else "wrong player out, Was never out"
    elif kind in ("wrong buy-in", "wrong cash-out") and since:
        yield f"{kind}, hands later"
    if "switch" in kinds and kind not in ("wrong name", "stray Next level"):
        yield "tournament mended after the switch"


def play_with_slips(night):
    """One night in eight is stored, so that it can be restarted."""
    with TemporaryDirectory() as folder:
        return CarelessDealer(night, None if night.seed % 8 else Path(folder)).play()
