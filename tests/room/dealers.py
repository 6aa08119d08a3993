"""A dealer in a simulated room, who deals what the tablet shows, makes slips and mends them."""

from tests.room.network import LONGEST_DELAY


class Dealer:
    def __init__(self, night, tablet):
        self.night, self.tablet, self.random = night, tablet, night.random
        # What puts the last slip right, and whether the tablet still shows a backup.
        self.mend, self.is_restored = None, False

    @property
    def table(self):
        return self.tablet.table

    @property
    def truth(self):
        return self.night.truth

    @property
    def is_dealing(self):
        """The tablet is on, and has tonight's table."""
        return bool(self.tablet.evening) and not self.is_restored and self.table.link.evening == self.truth.evening

    @property
    def is_busy(self):
        return self.is_dealing and bool(self.table.seats or self.table.hand_in_progress or self.mend)

    @property
    def has_question(self):
        """Somebody is out, and the tablet has not been told."""
        return not self.tablet.evening or any(each.name in self.truth.outs for each in self.table.seats.values())

    def say(self, *lines, may_fail=False):
        return self.night.say(self.tablet, *lines, may_fail=may_fail)

    def act(self):
        if not self.is_dealing:
            return
        if self.mend:
            self.mend, mend = None, self.mend
            mend()
        elif not self._welcome():
            self._finish_hand(may_bust=True) if self.table.hand_in_progress else self._answer() or self._deal()

    def tidy_up(self):
        self.is_restored = False
        if not self.is_dealing:
            assert self.table.hand_in_progress or self.table.dealt_at > self.tablet.evening.desk.state.began, (
                "Last evening's table lingers."
            )
            self.say("new-evening")
        elif self.mend:
            self.act()
        elif self.table.hand_in_progress:
            self._finish_hand(may_bust=False)
        else:
            while self._answer():
                pass

    def _answer(self):
        """See to a player who is out, or count chips that only a dead tablet knew of."""
        truth = self.truth
        for seat, sitter in self.table.seats.items():
            name, is_uncounted = sitter.name, sitter.name in truth.uncounted
            if name in truth.outs and (is_uncounted or truth.outs[name] == self.tablet.number):
                if name in truth.in_doubt or not truth.may_sell or self.random.random() < 0.7:
                    return self.say(f"out {seat}")
                truth.buy_back(name)
                return self.say(f"rebuy {seat}")
            if is_uncounted and sitter.stack != 0 and not truth.is_shown_rightly(sitter):
                return self.say(f"stack {seat} {truth.chips[name] // 100}")
        return False

    def _welcome(self):
        """Seat a mover whose old table has not released them, or sell a re-entry to a player who is out."""
        truth, state, roll = self.truth, self.tablet.evening.state, self.random.random()
        free = [seat for seat in range(1, self.night.chairs + 1) if seat not in self.table.seats]
        if roll < 0.1:
            coming = (
                each.order.name for each in state.moves if not each.is_leaving and each.order.player in state.elsewhere
            )
            if name := next((each for each in coming if each in truth.still_in and each not in truth.in_doubt), None):
                truth.overruled.add(name)
                self.night.note("overrulings")
                return self.say(f"arrived {name}")
        elif roll < 0.11 and free and self.table.seats and self.night.is_calm:
            others = (
                each.name for each in state.desk.orders.values() if not (each.out or self.table.seat_of(each.player))
            )
            if name := next((each for each in others if each in truth.still_in and each not in truth.overruled), None):
                truth.overruled.add(name)
                self.night.note("overrulings")
                return self.say(f"arrive {free[0]} {name}")
        elif roll < 0.14 and free and self.table.seats and truth.may_sell and self.night.is_calm:
            out = (each.name for each in state.desk.orders.values() if each.player not in state.elsewhere and each.out)
            if name := next((each for each in out if each in truth.outs), None):
                truth.buy_back(name)
                return self.say(f"arrive {free[0]} {name}")
        return False

    def _deal(self):
        sitters, truth = self.table.seats.values(), self.truth
        is_short = len(sitters) < 2 or self.tablet.evening.state.is_broken
        # A dealer can see that a player is missing, or has other chips than the tablet says.
        if (
            is_short
            or not self.tablet.knows_the_time
            or any(each.name in truth.in_doubt or each.name in truth.outs or each.stack == 0 for each in sitters)
        ):
            return
        if self.random.random() > 0.04:
            self.say("deal")
            return
        seat, sitter = self.random.choice(list(self.table.seats.items()))
        if sitter.name not in truth.overruled:
            self.say(f"out {seat}")
            self._slipped([sitter.name], lambda: self.night.to_reinstate.append(sitter.name))

    def _slipped(self, names, otherwise):
        self.truth.in_doubt.update(names)
        self.night.note("slips")
        self.mend = lambda: self.say("undo", may_fail=True) or otherwise()

    def _finish_hand(self, *, may_bust):
        table, truth = self.table, self.truth
        names = {seat: each.name for seat, each in table.seats.items() if each.dealt_in}
        is_sure = all(
            truth.is_shown_rightly(table.seats[seat]) and name not in truth.overruled for seat, name in names.items()
        )
        if may_bust and is_sure and self.random.random() < 0.7:
            # Outs that are closer together than a message's delay have no order that a machine could know.
            self.night.network.seconds += LONGEST_DELAY
            self._bust_in_standby(names) if table.standby else self._all_in(names)
        elif table.standby:
            self.say(self.random.choice(("hand-done", f"award {table.hand.live[0]}")))
        else:
            self.say("round-done")
            self._pay(names, *self.table.hand.won)

    def _bust_in_standby(self, names):
        loser, winner = sorted(self.random.sample(sorted(names), 2), key=self._is_staying)
        self.truth.knock_out(names[loser], self.tablet.number)
        # A dealer would not put out whoever has just taken the loser's chair.
        here = (each for each in self.tablet.evening.state.desk.orders.values() if each.table == self.tablet.number)
        is_awaited = any(not each.out and self.table.seat_of(each.player) != each.seat for each in here)
        is_moving_here = any(not each.is_leaving for each in self.tablet.evening.state.moves)
        if is_awaited or is_moving_here or self.random.random() < 0.5:
            self.say(f"out {loser}")
            self.say("hand-done") if self.table.hand_in_progress else None
        else:
            self.truth.in_doubt.add(names[loser])
            self.say(f"award {winner}", f"out {loser}")

    def _all_in(self, names):
        """The first to act is all in, and the next calls. The shorter stack loses."""
        truth, pair = self.truth, self.table.hand.round.pending[:2]
        loser, winner = sorted(pair, key=lambda seat: (truth.chips[names[seat]], self._is_staying(seat)))
        self.say("all-in", "call")
        if self.table.hand.in_play:
            self.say("round-done")
        self._pay(names, winner)
        truth.knock_out(names[loser], self.tablet.number)
        if not truth.has_chips or self.random.random() > 0.15:
            self.say(f"award {winner}")
            return
        self.say(f"award {loser}")
        self._slipped([names[loser], names[winner]], lambda: None)
        undo, self.mend = self.mend, lambda: self.say(f"wrong-winner {winner}")

        def undo_first():
            """The hand is open again for a while."""
            truth.in_doubt.update(names.values())
            line = f"award {winner}" if undo() else f"wrong-winner {winner}"
            self.mend = lambda: self.say(line)

        if self.random.random() < 0.5:
            self.mend = undo_first

    def _is_staying(self, seat):
        """Where either might lose, a mover does, since that is the hard case."""
        return all(each.order.player != self.table.seats[seat].player for each in self.tablet.evening.state.moves)

    def _pay(self, names, winner):
        for seat, player in self.table.hand.players.items() if self.truth.has_chips else ():
            self.truth.chips[names[seat]] -= player.paid
            self.truth.chips[names[winner]] += player.paid
