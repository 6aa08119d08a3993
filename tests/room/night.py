"""One seed plays a room's whole night through real evenings and links, and holds them to what really happened.

The dealers and the organiser go by their own screens. `Truth` is kept beside them, from the hands and the money alone.
"""

import secrets
import tempfile
from collections import Counter
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random
from unittest.mock import patch

from dealerassist.club import balancing
from dealerassist.evening.faults import Faults
from dealerassist.room import link
from dealerassist.storage.archive import stored_books
from tests.room.dealers import Dealer
from tests.room.network import Connection, Machine, Network
from tests.room.truth import ADD_ON, BUY_IN, STACK, Truth

_STEPS_TO_SETTLE, _MOST_STEPS = 25, 800


class Night:
    def __init__(self, seed, tables=None):
        random = self.random = Random(seed)
        # Most rooms are small, and a small one meets every kind of fault sooner.
        self.size = tables or (
            random.randint(5, 30) if random.random() < 0.004 else random.choice((2,) * 7 + (3, 3, 4))
        )
        self.chairs, self.effort = random.choice((3, 3, 4)), random.choice(("stacks",) * 4 + ("bets", "no-bets"))
        self.network, self.trace, self.counts = Network(random), [], Counter()
        # The tablets that have been replaced, and have not been switched on again.
        self._replaced, self._evenings, self._backups = [], [], {}
        self.to_reinstate, self._is_desk_behind = [], False
        # The prizes of an earlier evening that was finished, until the organiser takes in any late news.
        self._finished = None

    def play(self):
        with ExitStack() as opened:
            for owner, name, stand_in in (
                (link, "Connection", partial(Connection, self.network)),
                (secrets, "token_hex", lambda count: self.random.randbytes(count).hex()),
                (Faults, "record", _raise),
            ):
                opened.enter_context(patch.object(owner, name, stand_in))
            balancing.LOT.seed(self.random.random())
            self._folder = Path(opened.enter_context(tempfile.TemporaryDirectory()))
            self._open()
            opened.callback(lambda: [each.stop() for each in self.machines if each.evening])
            try:
                self._play()
            except AssertionError as breach:
                breach.add_note("\n".join(self.trace[-60:]))
                raise
        return self

    @property
    def machines(self):
        return [self.desk, *(each.tablet for each in self.dealers.values())]

    @property
    def books(self):
        return self.desk.evening.desk.books

    def say(self, machine, *lines, may_fail=False):
        """Type at a machine. Gives whether it was all taken."""
        for line in lines:
            self.network.seconds += 0.01
            reply = machine.run(line)
            shown = line.replace(str(self._folder), "")
            self.trace.append(f"{self.network.seconds:.2f} at {machine.number}: {shown} -> {reply.error or ''}")
            assert may_fail or not reply.error, f"{line} was refused: {reply.error}"
            if reply.error:
                return False
        return True

    def note(self, what, where=""):
        self.counts[what] += 1
        self.trace.append(f"{self.network.seconds:.2f} {what} {where}")

    def _open(self):
        def data(number):
            return self._folder / str(number) if self.random.random() < 0.3 else None

        self.desk = Machine(self.network, 0, data=data(0))
        self._tablet = partial(Machine, self.network, join=self.desk.evening.room.desk.join)
        self.dealers = {
            number: Dealer(
                self, self._tablet(number, data=data(number), wrong_date=self.random.choice((0, 0, 0, 600, -(10**8))))
            )
            for number in range(1, self.size + 1)
        }

    def _play(self):
        self._begin_evening()
        for step in range(1, _MOST_STEPS * self.size):
            if len(self.truth.still_in) == 1:
                break
            self.network.seconds += 0.1 / self.size
            self.random.choices((self._deal, self._deliver, self._organise, self._fault), (10, 10, 2, 1.5))[0]()
            self.truth.check_each_is_in_one_place([each.table for each in self.dealers.values() if each.is_dealing])
            if not step % (_STEPS_TO_SETTLE * self.size):
                self._settle()
        else:
            raise AssertionError("The tournament never ends.")
        self._settle()
        self.say(self.desk, "finish")
        journal = self.desk.evening.journal
        for evening, truth in (*self._evenings, (journal.evening, self.truth)):
            truth.check_books(stored_books(journal, evening))

    def _begin_evening(self):
        field, self._backups = self.size * self.chairs - self.random.randint(0, 2), {}
        self.truth = Truth(self.desk.evening.desk.state.evening, field, has_chips=self.effort == "stacks")
        names = [self.truth.enter() for _ in range(field)]
        self.say(
            self.desk, f"buy-in {BUY_IN}", f"starting-stack {STACK}", f"add-on-stack {ADD_ON}", f"seats {self.chairs}"
        )
        self.say(self.desk, "levels 1/2/0/600", f"effort {self.effort}", f"enter {' '.join(names)}", "draw-seats")

    def _deal(self):
        self.random.choice([each for each in self.dealers.values() if each.is_busy or each.tablet.number == 1]).act()

    def _deliver(self):
        machine = self.desk if self.random.random() < 0.4 else self.random.choice(self.machines)
        if machine.evening:
            machine.hear(is_sound=False)

    # The organiser.

    def _organise(self):
        desk, truth, random = self.desk, self.truth, self.random
        # A table whose tablet has never been heard is taken to be kept by hand, and nobody counts its chips.
        if not desk.evening or self.books.linked.keys() != self.dealers.keys():
            return
        books, roll = self.books, random.random()
        known = {each.name: each for each in books.players.values() if each.name not in truth.in_doubt}
        playing = [name for name, each in known.items() if each.is_in and name in truth.still_in]
        out = [name for name, each in known.items() if not each.is_in and truth.is_known_out(name, each)]
        may_sell = truth.may_sell and not self._is_desk_behind
        if roll < 0.45:
            if len(books.tables) > 1 and (balancing.advice(books) or balancing.is_final_table_due(books)):
                self.say(desk, "balance")
                self.note("moves")
        elif roll < 0.7 and playing:
            self._move(random.choice(playing))
        elif roll < 0.8:
            if (last := desk.evening.last_command) and {type(each).__name__ for each in last.entries} == {
                "SeatPlayers"
            }:
                self.say(desk, "undo", may_fail=True)
                if not self.books.tables:
                    self.say(desk, "draw-seats")
        elif roll < 0.92 and out and may_sell:
            self.say(desk, f"{random.choice(('rebuy', 'enter'))} {(name := random.choice(out))}")
            truth.buy_back(name)
        elif roll < 0.96 and may_sell:
            self.say(desk, f"enter {truth.enter()}")
        elif playing and may_sell and self.say(desk, f"add-on {(name := random.choice(playing))}", may_fail=True):
            truth.add_on(name)
        self._add_table_if_needed()

    def _move(self, name):
        """Half the time, their table hears of it at once, most likely in a hand."""
        was, random = self.books.named(name).chair, self.random
        line = f"seat {name} {random.randint(1, self.size)} {random.randint(1, self.chairs)}"
        if not self.say(self.desk, line, may_fail=True):
            return
        self.note("moves")
        if was and was.table in self.dealers and random.random() < 0.5:
            for machine in (self.desk, self.dealers[was.table].tablet):
                machine.hear(is_sound=False) if machine.evening else None

    def _add_table_if_needed(self):
        if any(table > self.size for table in self.books.tables):
            self.size += 1
            self.dealers[self.size] = Dealer(self, self._tablet(self.size))

    # What goes wrong.

    def _fault(self):
        machine, roll = self.random.choice(self.machines), self.random.random()
        if not machine.evening:
            machine.start()
            self.note("starts", machine.number)
        elif machine.connection.fault:
            machine.connection.mend()
            self.note("links mended", machine.number)
        elif roll < 0.3:
            machine.connection.cut()
            self.note("links cut", machine.number)
        elif roll < 0.45 and machine.data:
            machine.stop()
            self.note("deaths", machine.number)
        elif roll < 0.75 and machine.data:
            self._back_up_or_restore(machine)
        elif roll > 0.96 and machine.number:
            self._bring_spare(self.dealers[machine.number])
        elif 0.94 < roll <= 0.96 and not self._evenings and self.is_calm and self.desk.evening:
            self._evenings.append((self.desk.evening.journal.evening, self.truth))
            if self.random.random() < 0.6:
                self.say(self.desk, "finish anyway")
                self._finished = self.books.payouts
            self.say(self.desk, "new-evening anyway")
            self.note("new evenings")
            self._begin_evening()
        if machine.number and machine.evening and machine.connection.fault and self.random.random() < 0.1:
            self._bring_spare(self.dealers[machine.number])

    @property
    def is_calm(self):
        """Nothing is waiting to be put right."""
        is_mending = any(each.mend or each.has_question for each in self.dealers.values())
        return not (self.truth.in_doubt or self._replaced or self._is_desk_behind or is_mending)

    def _back_up_or_restore(self, machine):
        """A restore loses for good whatever no other machine has heard, so it is made only when there is none."""
        number = machine.number
        if number not in self._backups:
            self._backups[number] = self._folder / f"{number}.zip"
            self.say(machine, f"back-up {self._backups[number]}")
        elif self.is_calm and self.desk.evening and (self._is_heard(machine) if number else self._is_desk_heard()):
            self.say(machine, f"restore {self._backups.pop(number)}")
            self.note("restores", number)
            self._backups.pop(0, None)
            self._is_desk_behind = True
            if number:
                self.dealers[number].is_restored = True

    def _is_heard(self, tablet):
        report = tablet.evening.desk.told.report
        return self.books.linked.get(tablet.number) == report and not self.dealers[tablet.number].is_restored

    def _is_desk_heard(self):
        booked = self.desk.evening.desk.state.booked
        return not self._evenings and any(
            each.evening and each.evening.desk.state.booked == booked for each in self.machines[1:]
        )

    def _bring_spare(self, dealer):
        old = dealer.tablet
        if not (self.is_calm and dealer.is_dealing and self.desk.evening):
            return
        if not self._is_heard(old):
            self.truth.lose(each.name for each in (*old.table.seats.values(), *old.table.guests.values()))
        old.connection.cut()
        self._replaced.append(old)
        self._backups = {}
        dealer.tablet = self._tablet(old.number)
        self.note("spares", old.number)

    # Once the links are back.

    def _settle(self):
        self.note("settles")
        for machine in self.machines:
            machine.connection.mend() if machine.evening else machine.start()
        self._exchange(self.machines)
        if self._finished:
            assert stored_books(self.desk.evening.journal, self._evenings[0][0]).payouts == self._finished, (
                "Finished prizes have changed."
            )
            self._finished = None
        if self._replaced:
            self.network.seconds += link.GONE_AFTER
            self._exchange(self.machines)
            self._tidy_up()
            for old in self._replaced:
                old.connection.mend()
            self._exchange([*self.machines, *self._replaced])
            for old in self._replaced:
                assert not old.table.seats, "A tablet that was replaced still has players."
                old.stop()
            self._replaced, self._backups = [], {}
        self._tidy_up()
        assert not self.books.held
        self.truth.settle(self.books, [each.table for each in self.dealers.values()])
        self._is_desk_behind = False

    def _tidy_up(self):
        """Finish every hand and answer every question, until nothing is left to do."""
        for _ in range(20):
            made = len(self.trace)
            while self.to_reinstate:
                self.say(self.desk, f"reinstate {self.to_reinstate.pop()}")
            if self.books.held:
                self.say(self.desk, f"accept {self.books.held[0].name}")
            for dealer in self.dealers.values():
                dealer.tidy_up()
            if self.books.tables and any(each.chair is None for each in self.books.still_in):
                self.say(self.desk, "balance")
            self._add_table_if_needed()
            self._exchange(self.machines)
            if len(self.trace) == made:
                return
        raise AssertionError("The room never comes to rest.")

    def _exchange(self, machines):
        self.network.seconds += link.REPEAT_EVERY * any(
            not each.evening.room.table.link.is_online for each in machines[1:]
        )
        for machine in machines:
            machine.connection.publish(machine.connection.latest)
        for machine in machines:
            machine.tick()
        for _ in range(30):
            if not (busy := [each for each in machines if each.connection.waiting]):
                return
            for machine in busy:
                self.network.seconds += 0.002
                machine.hear(is_sound=True)
        raise AssertionError("The desk and the tables never agree.")


def _raise(_faults, _what, error):
    raise error
