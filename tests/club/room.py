"""A desk and its tables in one process. Messages pass between them only when a test says so."""

import msgspec

from dealerassist.cli.state import desk_state, moves
from dealerassist.club.desk_state import DeskState, TableState
from dealerassist.evening.desks import AS_DESK, FromDesk, FromTable, RoomPart
from dealerassist.evening.evening import Evening
from dealerassist.evening.reply import DESK, Reply
from tests.club.fake_time import FakeTime
from tests.script import Dealer


class Clerk:
    """Types at a desk, as `Dealer` does at a table."""

    def __init__(self, data=None, time=None):
        self.time = time or FakeTime()
        self.evening = Evening(data, now=self.time)
        self.evening.take_part(AS_DESK)
        self.reply = Reply(self.evening.table)

    def __call__(self, commands):
        for command in filter(str.strip, commands.split(";")):
            self.time.passes(seconds=1)
            self.reply = self.evening.run(command, DESK)
            assert self.reply.error is None, f"{command.strip()}: {self.reply.error}"
        return self

    def refused(self, command):
        before, reply = self.books, self.evening.run(command, DESK)
        assert reply.error, f"{command} was accepted"
        assert self.books == before
        return reply

    def __getitem__(self, key):
        return desk_state(self.reply, self.evening)[key]

    def hear(self, tablet, *, is_only_tablet=True):
        reply = self.evening.hear_room(tablet.told(is_only_tablet))
        assert not (reply and reply.error), reply.error
        return [each.caption for each in reply.said] if reply else []

    def each(self, key):
        return {name: player[key] for name, player in self["players"].items()}

    @property
    def books(self):
        return self.evening.desk.books

    @property
    def said(self):
        return " ".join(self["said"])


class Tablet(Dealer):
    def __init__(self, number, time, name="tablet", data=None):
        super().__init__(Evening(data, awards_at_once=True, now=time))
        self.time = time
        self.evening.take_part(RoomPart(number, name))

    def __call__(self, commands):
        self.time.passes(seconds=1)
        return super().__call__(commands)

    @property
    def seated(self):
        return {seat: sitter.name for seat, sitter in self.table.seats.items()}

    @property
    def stacks(self):
        return {each.name: each.stack and each.stack // 100 for each in self.table.seats.values()}

    @property
    def moves(self):
        return {each["name"]: (each["table"], each["seat"]) for each in moves(self.evening)}

    def told(self, is_only_tablet=True):
        return FromTable(sent(self.evening.desk.told, TableState), is_only_tablet)

    def join(self, desk):
        desk.evening.hear_room(self.told())
        return self.hear(desk)

    def hear(self, desk):
        reply = self.evening.hear_room(FromDesk(sent(desk.evening.desk.state, DeskState), desk.evening.desk.time))
        self.reply = reply or Reply(self.table)
        return self


def sent(value, kind):
    return msgspec.json.decode(msgspec.json.encode(value), type=kind)


class Room:
    def __init__(self, commands, tables=2, folder=None):
        self.desk = Clerk(folder and folder / "desk")(commands)
        self.tables = {
            number: Tablet(number, self.desk.time, f"tablet {number}", folder and folder / str(number))
            for number in range(1, tables + 1)
        }
        self.settle()

    def __getitem__(self, number):
        return self.tables[number]

    def close(self):
        for each in (self.desk, *self.tables.values()):
            each.evening.close()

    def settle(self, *numbers):
        """Pass messages between the desk and these tables, or all of them, until nothing changes. Gives all said."""
        linked, said = [self.tables[number] for number in numbers or self.tables], []
        self.desk.evening.desk.see_online(each.table.link.table for each in linked)
        for _ in range(9):
            before = [each.evening.desk.told for each in linked]
            for tablet in linked:
                said += self.desk.hear(tablet)
            for tablet in linked:
                said += tablet.hear(self.desk)["said"]
            if before == [each.evening.desk.told for each in linked]:
                return " ".join(said)
        raise AssertionError("The desk and the tables never agree.")


def two_tables(before="", folder=None):
    """A to D at table 1 and E to H at table 2, with 1,000 each, blinds of 10 and 20, and the buttons on seat 4."""
    seats = "; ".join(f"seat {name} {1 + place // 4} {1 + place % 4}" for place, name in enumerate("ABCDEFGH"))
    room = Room(
        f"buy-in 20; bounty 5; starting-stack 1000; seats 5; {before}; enter A B C D E F G H; {seats}", folder=folder
    )
    for tablet in room.tables.values():
        tablet("blinds 10 20; button 4")
    return room
