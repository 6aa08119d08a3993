"""The words of one typed command."""

import re
from collections.abc import Mapping
from typing import TypeVar

from dealerassist.club.cash import CashAccount
from dealerassist.club.players import Entrant
from dealerassist.commands.controls import FileUse, UseFile
from dealerassist.commands.state import State
from dealerassist.poker.money import Chips, parse_amount
from dealerassist.poker.moves import SEATS, Seat
from dealerassist.poker.refusals import Refusal, Unreadable
from dealerassist.table.orders import PlayerId

T = TypeVar("T")

LONGEST_LINE = 4000
_DIGITS = re.compile(r"[0-9]{1,12}")
# Only double quotes group words, so O'Neil needs none. Inside them, `""` is a quote.
_WORD = re.compile(r'(?P<word>["“](?:[^"”]|"")*["”]|[^\s#"“][^\s#]*)|#.*|(?P<open>["“])', re.DOTALL)


class CommandWords:
    """The rest of a command, taken from the left."""

    def __init__(self, line: str, state: State) -> None:
        if len(line) > LONGEST_LINE:
            raise Unreadable(f"A command may have {LONGEST_LINE:,} characters at most.")
        self.line, self.state, self.table, self.books = line, state, state.table, state.books
        # As it was said, a command may pause after its seat.
        self.left = re.sub(r"(?i)^(\s*(?:seat\s+)?[0-9]+)[,:]\s", r"\1 ", line.partition("#")[0]).split()
        # The seat named ahead of the verb, as in `7 call`.
        self.actor: Seat | None = None

    def _rest_of_line(self) -> str:
        """As it was typed, with any quotes and comment."""
        taken = len(self.line.partition("#")[0].split()) - len(self.left)
        return "".join(self.line.split(maxsplit=taken)[taken:])

    def group_quoted(self) -> None:
        """From here on, a name in double quotes is one word."""
        found = list(_WORD.finditer(self._rest_of_line()))
        if any(each["open"] for each in found):
            raise Unreadable("A double quote is never closed.")
        self.left = [each["word"] for each in found if each["word"]]

    def take(self, what: str) -> str:
        if not self.left:
            raise Unreadable(f"That command needs {what}.")
        return self.left.pop(0)

    def rest(self) -> str:
        text, self.left = " ".join(self.left), []
        return text

    def skip(self, *words: str) -> bool:
        """Take the next word if it is one of these."""
        found = bool(self.left) and self.left[0].lower() in words
        del self.left[:found]
        return found

    def flag(self, word: str) -> bool:
        """Take this word from wherever it stands."""
        others = [each for each in self.left if each.lower() != word]
        found, self.left = len(others) < len(self.left), others
        return found

    def choice(self, choices: Mapping[str, T]) -> T:
        listed = ", ".join(choices)
        word = self.take(f"one of {listed}")
        if word.lower() not in choices:
            raise Unreadable(f"{word[:40]!r} is not one of {listed}.")
        return choices[word.lower()]

    @property
    def at_number(self) -> bool:
        return bool(self.left and _DIGITS.fullmatch(self.left[0]))

    def number(self, what: str = "a number", allowed: range = range(10**12)) -> int:
        if self.left and not self.at_number:
            raise Unreadable(f"{self.left[0][:40]!r} is not {what}.")
        if (number := int(self.take(what))) not in allowed:
            raise Refusal(f"Give {what} from {allowed[0]} to {allowed[-1]}.")
        return number

    def seat(self) -> Seat:
        self.skip("seat", "seats")
        seat = self.number("a seat")
        if seat not in SEATS:
            raise Unreadable(f"Seats run from {SEATS[0]} to {SEATS[-1]}.")
        return seat

    def seats(self) -> tuple[Seat, ...]:
        seats = []
        while self.at_number or self.skip("seat", "seats", "and"):
            seats.append(self.seat())
        return tuple(seats)

    def seats_after(self, word: str) -> tuple[Seat, ...]:
        return self.seats() if self.skip(word) else ()

    def amount(self) -> Chips:
        return parse_amount(self.take("an amount"))

    def amount_if_any(self) -> Chips | None:
        return self.amount() if self.left else None

    def amounts(self) -> tuple[Chips, ...]:
        return self.amount(), *map(parse_amount, self.rest().split())

    def name(self, what: str = "a name") -> str:
        word = self.take(what)
        return word[1:-1].replace('""', '"') if word[0] in '"“' else word

    def names(self) -> tuple[str, ...]:
        return self.name(), *(self.name() for _ in self.left[:])

    def entrant(self) -> Entrant:
        if player := self.books.named(name := self.name()):
            return player
        raise Refusal(f"Nobody called {name[:40]!r} has entered. A name with spaces goes in double quotes.")

    def player(self) -> PlayerId:
        return self.entrant().id

    def players(self) -> tuple[PlayerId, ...]:
        return self.player(), *(self.player() for _ in self.left[:])

    def account(self) -> CashAccount:
        name = self.name()
        for shown, account in self.books.cash_accounts.items():
            if shown.casefold() == name.casefold():
                return account
        raise Refusal(f"Nobody called {name[:40]!r} has played in a cash game.")

    def file(self, use: FileUse) -> UseFile:
        typed, self.left = self._rest_of_line().strip(), []
        path = typed[1:].partition(typed[0])[0] if typed.startswith(('"', "'")) else typed.partition(" #")[0].strip()
        if not path or path.startswith("#") or "\0" in path:
            raise Unreadable(f"Name the file, as in: {self.line.partition('#')[0].strip()[:40]} {use.value}.")
        return UseFile(use, path)
