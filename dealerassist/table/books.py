"""The evening's books: what each player bought, and how they finished."""

from itertools import groupby

from msgspec import Struct

from dealerassist.poker.money import Chips
from dealerassist.poker.moves import Seat


class Bust(Struct, frozen=True):
    hand_number: int
    # Settles the order of two busts in one hand: the stack at the deal, after any big blind ante (TDA 22).
    stack: Chips = 0
    # The accounts that share the bounty.
    by: tuple[int, ...] = ()


class Account(Struct, frozen=True, omit_defaults=True):
    """One player in one game. Its number is its place in `Table.accounts`."""

    seat: Seat
    name: str = ""
    cash: bool = False
    # Tournament entries: 0 for a player moved here, and more than 1 after a re-entry.
    entries: int = 0
    rebuys: int = 0
    add_ons: int = 0
    bought: Chips = 0
    cashed_out: Chips | None = None
    # A rebuy takes the last bust back. A re-entry leaves it, and its bounty, standing.
    busts: tuple[Bust, ...] = ()
    out: bool = False
    left: bool = False


Accounts = tuple[Account, ...]


def finishing_order(accounts: Accounts) -> list[list[int]]:
    """The numbers of the accounts that are out, first out first. Those that tie share a list."""

    def went(number: int) -> tuple[int, Chips]:
        bust = accounts[number].busts[-1]
        return bust.hand_number, bust.stack

    out = sorted((number for number, account in enumerate(accounts) if account.out), key=went)
    return [list(tied) for _, tied in groupby(out, key=went)]


def bounties(accounts: Accounts, number: int) -> float:
    """How many bounties an account has won. A shared one counts as a fraction."""
    return sum(1 / len(bust.by) for account in accounts for bust in account.busts if number in bust.by)
