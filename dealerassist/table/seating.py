"""Players coming, going and buying chips."""

import unicodedata

from msgspec.structs import replace

from dealerassist.poker import irregular
from dealerassist.poker.hand import plus
from dealerassist.poker.money import Chips
from dealerassist.poker.moves import SEATS, Seat
from dealerassist.poker.refusals import Refusal
from dealerassist.table import hands
from dealerassist.table.books import Account, Bust
from dealerassist.table.entries import Away, Back, Buy, Joining, Leave, Purchase, Recount, Rename, Reseat, Seating, Sit
from dealerassist.table.state import Sitter, Table

LONGEST_NAME = 250


def apply(table: Table, entry: Seating) -> Table:
    match entry:
        case Sit():
            return _sit(table, entry)
        case Rename(seat, name, sounds_like):
            return _rename(table, seat, name, sounds_like)
        case Leave():
            return _leave(table, entry)
        case Away(seat):
            return table.with_sitter(seat, replace(table.sitter(seat), away=True))
        case Back(seat, joining):
            if joining is Joining.BUY_BUTTON and not table.house.buy_the_button:
                raise Refusal("The house rules do not allow buying the button.")
            return table.with_sitter(seat, replace(table.sitter(seat), away=False, joining=joining))
        case Buy():
            return _buy(table, entry)
        case Reseat(moves):
            return _reseat(table, moves)
        case Recount(seat, stack):
            return _recount(table, seat, stack)


def check_seat(seat: Seat) -> None:
    if seat not in SEATS:
        raise Refusal(f"Seats run from {SEATS[0]} to {SEATS[-1]}.")


def _sit(table: Table, entry: Sit) -> Table:
    seat, name = entry.seat, _plain(entry.name)
    check_seat(seat)
    if table.is_playing(seat):
        raise Refusal(f"Seat {seat} is in this hand.")
    if seat in table.seats and name in ("", table.seats[seat].name):
        # The same player, with fresh chips or a fresh count.
        if table.seats[seat].stack == 0 and entry.stack != 0:
            return _buy(table, Buy(seat, Purchase.REBUY, entry.stack))
        return _recount(table, seat, entry.stack)
    if seat in table.seats:
        table = _leave(table, Leave(seat))
    number = _returning(table, name)
    account = table.accounts[number] if table.accounts[number:] else Account(seat, name, table.cash)
    if table.cash:
        account = replace(account, bought=account.bought + (entry.stack or 0))
    elif not entry.moved and (account.out or not account.left):
        account = replace(account, entries=account.entries + 1)
    owes = table.cash and table.house.newcomers_post and table.positions is not None
    sitter = Sitter(number, entry.stack, name, _plain(entry.sounds_like), owes_big=owes)
    table = table.with_account(number, replace(account, seat=seat, out=False, left=False))
    return replace(table.with_sitter(seat, sitter), size=max(table.size, seat))


def _returning(table: Table, name: str) -> int:
    """The account of a player of this name who left this game, or else the next free number."""
    for number, account in enumerate(table.accounts):
        if name and account.left and account.cash == table.cash and account.name.casefold() == name.casefold():
            return number
    return len(table.accounts)


def _rename(table: Table, seat: Seat, name: str, sounds_like: str) -> Table:
    sitter = replace(table.sitter(seat), name=_plain(name), sounds_like=_plain(sounds_like))
    return table.with_sitter(seat, sitter).with_account(sitter.account, replace(table.account(seat), name=sitter.name))


def _leave(table: Table, entry: Leave) -> Table:
    seat, hand = entry.seat, table.hand_in_progress
    number, account, stack = table.sitter(seat).account, table.account(seat), table.stack(seat)
    if hand and table.is_playing(seat) and seat in hand.live and hand.standby_pots is None:
        raise Refusal(f"Seat {seat} still has a live hand. Fold it first.")
    if account.cash:
        taken = 0 if entry.out else stack if entry.cash_out is None else entry.cash_out
        account = replace(account, cashed_out=plus(account.cashed_out or 0, taken))
    elif (entry.out or stack == 0) and not account.out:
        bust = Bust(table.hand_number, by=tuple(table.sitter(winner).account for winner in entry.by))
        account = replace(account, busts=(*account.busts, bust), out=True)
    table = table.with_account(number, replace(account, left=True))
    return replace(table, seats={other: sitter for other, sitter in table.seats.items() if other != seat})


def _buy(table: Table, entry: Buy) -> Table:
    seat, hand = entry.seat, table.hand_in_progress
    sitter, account = table.sitter(seat), table.account(seat)
    if hand and table.is_playing(seat) and hand.standby_pots is None:
        raise Refusal("Chips are bought between hands.")
    if account.cash:
        account = replace(account, bought=account.bought + (entry.chips or 0))
    elif entry.purchase is Purchase.ADD_ON:
        account = replace(account, add_ons=account.add_ons + 1)
    elif entry.purchase is Purchase.REBUY:
        account = replace(account, rebuys=account.rebuys + 1)
    else:
        raise Refusal("A tournament has rebuys and add-ons, not top-ups.")
    return _recount(table.with_account(sitter.account, account), seat, plus(table.stack(seat), entry.chips))


def _reseat(table: Table, moves: dict[Seat, Seat]) -> Table:
    table = hands.finish(table)
    for old, new in moves.items():
        table.sitter(old)
        check_seat(new)
    seats = {
        moves.get(seat, seat): replace(sitter, dealt_in=sitter.dealt_in and seat not in moves)
        for seat, sitter in table.seats.items()
    }
    if len(seats) < len(table.seats):
        raise Refusal("Two players cannot take one seat.")
    for seat, sitter in seats.items():
        table = table.with_account(sitter.account, replace(table.accounts[sitter.account], seat=seat))
    return replace(table, seats=dict(sorted(seats.items())), size=max([table.size, *seats]))


def _recount(table: Table, seat: Seat, stack: Chips | None) -> Table:
    sitter, account = table.sitter(seat), table.account(seat)
    if table.hand and table.is_playing(seat):
        return hands.with_hand(table, irregular.recount(table.hand, seat, stack))
    if account.out and stack != 0:
        table = table.with_account(sitter.account, replace(account, busts=account.busts[:-1], out=False))
    return table.with_sitter(seat, replace(sitter, stack=stack))


def _plain(name: str) -> str:
    """One line of printable text."""
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A name may have {LONGEST_NAME} letters at most.")
    printable = "".join(" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in name)
    return " ".join(unicodedata.normalize("NFC", printable).split())
