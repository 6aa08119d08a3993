"""What really happens in a simulated room, and what its machines are held to."""

from collections import Counter

BUY_IN, STACK, ADD_ON = 20, 1000, 500
_CENTS = 100


class Truth:
    def __init__(self, evening, field, *, has_chips):
        self.field = field
        self.evening, self.has_chips, self.chips, self.paid = evening, has_chips, {}, Counter()
        # The table at which each went out, in the order of going.
        self.outs = {}
        # Players of whom a screen may be wrong for a while: after a slip, or a dealer's `arrived`.
        self.in_doubt, self.overruled = set(), set()
        # Those whose last hands died with a tablet, until a dealer has counted their chips.
        self.uncounted = set()
        # Those who have bought chips at the desk that their table may not have heard of.
        self._added_on = Counter()

    @property
    def still_in(self):
        return [name for name in self.chips if name not in self.outs]

    @property
    def may_sell(self):
        return self.paid.total() + len(self._added_on) < 1.3 * self.field and len(self.outs) < len(self.chips) * 0.6

    def enter(self):
        name = f"P{len(self.chips)}"
        self.chips[name], self.paid[name] = STACK * _CENTS, 1
        return name

    def buy_back(self, name):
        del self.outs[name]
        self.chips[name] = STACK * _CENTS
        self.paid[name] += 1

    def knock_out(self, name, table):
        self.outs[name] = table

    def add_on(self, name):
        self.chips[name] += ADD_ON * _CENTS
        self._added_on[name] = ADD_ON * _CENTS

    def lose(self, names):
        names = set(names)
        self.uncounted |= names
        self.in_doubt |= names

    def is_known_out(self, name, entrant):
        """The books have their latest out, and not only an earlier one."""
        bought = sum(each.goods.value != "add-on" for each in entrant.purchases)
        return name in self.outs and bought == self.paid[name]

    def is_shown_rightly(self, sitter):
        return not self.has_chips or sitter.stack == self.chips[sitter.name]

    def check_each_is_in_one_place(self, tables):
        excused = self.in_doubt | self.overruled
        sitters = [
            each
            for table in tables
            for each in table.seats.values()
            if each.stack != 0 and each.name not in self.overruled
        ]
        twice = [name for name, count in Counter(each.name for each in sitters).items() if count > 1]
        assert not twice, f"{twice} sit at two tables."
        seated = ((table.link.table, each) for table in tables for each in table.seats.values())
        for at, name in ((at, each.name) for at, each in seated if each.stack != 0):
            assert name in excused or self.outs.get(name, at) == at, f"{name} was moved after going out."
        for each in (each for each in sitters if self.has_chips and each.name not in excused and each.stack):
            real = self.chips[each.name]
            assert each.stack in (real, real - self._added_on[each.name]), (
                f"{each.name} has {real}, and is shown with {each.stack}."
            )

    def settle(self, books, tables):
        """The links are back, and every hand is over."""
        seated = {
            each.name: (table.link.table, seat, each.stack) for table in tables for seat, each in table.seats.items()
        }
        assert sorted(each.name for table in tables for each in table.seats.values()) == sorted(self.still_in), (
            "The wrong players are seated."
        )
        at_desk = {each.name: (each.chair.table, each.chair.seat) for each in books.still_in}
        assert {name: each[:2] for name, each in seated.items()} == at_desk, (
            "The desk and the tables disagree on seats."
        )
        if self.has_chips:
            assert {name: each[2] for name, each in seated.items()} == {name: self.chips[name] for name in seated}, (
                "The stacks are wrong."
            )
            assert sum(each[2] for each in seated.values()) == books.chips_in_play, "The chips do not add up."
        self.check_books(books)
        self.in_doubt, self.overruled, self.uncounted = set(), set(), set()
        self._added_on = Counter(dict.fromkeys(self._added_on, 0))

    def check_books(self, books):
        standings = {each.name: each for each in books.standings.values()}
        places = [standings[name].place for name in self.outs]
        assert places == list(range(len(self.chips), len(self.chips) - len(self.outs), -1)), (
            f"{self.outs} have places {places}."
        )
        paid = {name: each.paid for name, each in standings.items()}
        wrong = {name: paid.get(name) for name, count in self.paid.items() if paid.get(name) != count * BUY_IN * _CENTS}
        assert not wrong, f"The books have {wrong} as paid."
        assert books.cash_box.taken == sum(paid.values()) == books.pool
