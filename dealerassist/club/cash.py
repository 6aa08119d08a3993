"""The cash game's books: what each player bought and left with, and who pays whom."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from dealerassist.club import entries
from dealerassist.club.entries import FactId
from dealerassist.poker.money import Chips
from dealerassist.table import report
from dealerassist.table.orders import PlayerId
from dealerassist.table.report import Goods

# Beyond this many, finding the very fewest payments takes too long.
MOST_SEARCHED = 14


class CashAccount(Struct, frozen=True):
    id: PlayerId
    name: str
    seat: int
    is_seated: bool = True
    buy_ins: dict[FactId, Chips] = {}
    # None where the chips were not counted.
    cash_outs: dict[FactId, Chips | None] = {}

    @property
    def bought(self) -> Chips:
        return sum(self.buy_ins.values())

    @property
    def cashed_out(self) -> Chips | None:
        counted = [amount for amount in self.cash_outs.values() if amount is not None]
        return sum(counted) if counted and len(counted) == len(self.cash_outs) else None

    @property
    def result(self) -> Chips | None:
        return None if self.is_seated or self.cashed_out is None else self.cashed_out - self.bought


class Payment(NamedTuple):
    payer: str
    payee: str
    amount: Chips


def after(account: CashAccount, entry: object, fact: FactId) -> CashAccount:
    match entry:
        case report.Joined(seat=seat, cash=cash, never_out=never_out):
            cash_outs = dict(list(account.cash_outs.items())[:-1]) if never_out else account.cash_outs
            return replace(account, seat=seat, is_seated=cash, cash_outs=cash_outs)
        case report.Shifted(seat=seat):
            return replace(account, seat=seat)
        case report.Named(name=name):
            return replace(account, name=name)
        case report.Sale(goods=Goods.BUY_IN, amount=amount):
            return replace(account, buy_ins=account.buy_ins | {fact: amount})
        case report.CashedOut(amount=taken):
            return replace(account, is_seated=False, cash_outs=account.cash_outs | {fact: taken})
        case entries.Amend(fact=amended, amount=amount) if amended in account.buy_ins:
            return replace(account, buy_ins=account.buy_ins | {amended: amount})
        case entries.Amend(fact=amended, amount=amount) if amended in account.cash_outs:
            return replace(account, cash_outs=account.cash_outs | {amended: amount})
    return account


def payments(results: Mapping[str, Chips]) -> list[Payment]:
    """Settle results that add up to nothing. Each circle of players who can settle among themselves saves one."""
    owing = {name: result for name, result in results.items() if result}
    return [payment for circle in _circles(owing) for payment in _settled(circle)]


def _circles(results: dict[str, Chips]) -> Iterator[dict[str, Chips]]:
    for name, result in list(results.items()):
        partner = next((other for other, theirs in results.items() if theirs == -result), None)
        if name in results and partner is not None:
            yield {name: results.pop(name), partner: results.pop(partner)}
    names = list(results)
    if len(names) > MOST_SEARCHED:
        yield results
        return
    # For each set of players, as a bit mask: its total, and the most circles that can be taken from it.
    totals, most = [0] * 2 ** len(names), [0] * 2 ** len(names)
    for mask in range(1, len(totals)):
        members = [bit for bit in range(len(names)) if mask >> bit & 1]
        totals[mask] = totals[mask & mask - 1] + results[names[members[0]]]
        most[mask] = max(most[mask ^ 1 << bit] for bit in members) + (not totals[mask])
    mask, circle = len(totals) - 1, {}
    while mask:
        wanted = most[mask] - (not totals[mask])
        bit = next(bit for bit in range(len(names)) if mask >> bit & 1 and most[mask ^ 1 << bit] == wanted)
        circle[names[bit]] = results[names[bit]]
        mask ^= 1 << bit
        if not totals[mask]:
            yield circle
            circle = {}


def _settled(results: dict[str, Chips]) -> Iterator[Payment]:
    while results and min(results.values()) < 0 < max(results.values()):
        payer, payee = min(results, key=results.__getitem__), max(results, key=results.__getitem__)
        amount = min(-results[payer], results[payee])
        results = results | {payer: results[payer] + amount, payee: results[payee] - amount}
        yield Payment(payer, payee, amount)
