"""Who is dealt in next, and where the button and blinds go (TDA 34 and 36)."""

from collections.abc import Collection

from msgspec.structs import replace

from dealerassist.poker.forced import Post
from dealerassist.poker.moves import SEATS, Seat, clockwise
from dealerassist.poker.refusals import Refusal
from dealerassist.table.entries import Joining
from dealerassist.table.state import Lineup, Positions, Sitter, Table


def lineup(table: Table) -> Lineup:
    """The next hand's players and blinds."""
    ready = [seat for seat, sitter in table.seats.items() if sitter.stack != 0 and not (table.cash and sitter.away)]
    if not _can_play(table, ready):
        raise Refusal("A hand needs at least two players with chips.")
    usual = _with_blinds(table, ready)
    return Lineup(tuple(ready), usual.positions, is_bomb_pot=True) if table.bomb else usual


def _with_blinds(table: Table, ready: list[Seat]) -> Lineup:
    is_stud = table.rotated().terms.game.is_stud
    again = table.redeal.lineup if table.redeal and table.next_button is None else None
    are_all_here = again and set(again.seats) <= set(ready) and _can_play(table, again.seats)
    if again and are_all_here and is_stud == (again.positions is None):
        return again
    if is_stud:
        return Lineup(tuple(ready))
    if again and again.positions:
        return _from_button(ready, again.positions.button)
    if table.next_button or table.positions is None:
        return _from_button(ready, table.next_button or ready[0])
    return _moved_on(table, table.positions, ready)


def coming(table: Table) -> Lineup | None:
    """Between hands, the next hand's lineup, if one can be dealt."""
    try:
        return None if table.hand_in_progress else lineup(table)
    except Refusal:
        return None


def with_missed_blinds(table: Table, dealt: Lineup) -> dict[Seat, Sitter]:
    """Mark who is dealt in, clear what they owed, and note the blinds that pass an absent cash player."""
    old, new = table.positions, None if dealt.is_bomb_pot else dealt.positions
    seats = {}
    for seat, sitter in table.seats.items():
        sitter = replace(sitter, dealt_in=seat in dealt.seats, never_out=False)
        if new and sitter.dealt_in:
            sitter = replace(sitter, owes_small=False, owes_big=False, joining=Joining.POST)
        elif old and new and table.cash and sitter.away and new != old:
            missed_big = _lies_between(seat, old.big, new.big)
            owes_small = sitter.owes_small or missed_big or seat == new.small
            sitter = replace(sitter, owes_big=sitter.owes_big or missed_big, owes_small=owes_small)
        seats[seat] = sitter
    return seats


def _from_button(ready: Collection[Seat], button: Seat) -> Lineup:
    first, second, *others = clockwise(ready, after=button)
    if others:
        return Lineup(tuple(ready), Positions(button, first, second), first)
    return Lineup(tuple(ready), Positions(second, second, first), second)


def _moved_on(table: Table, old: Positions, ready: list[Seat]) -> Lineup:
    waiting = {seat for seat in ready if _owes(table.seats[seat]) and table.seats[seat].joining is Joining.WAIT}
    big = clockwise(ready, after=old.big)[0]
    playing = [seat for seat in ready if seat == big or seat not in waiting]
    playing = playing if len(playing) > 1 else ready
    if len(playing) == 2:
        # Heads-up the button posts the small blind, and nobody takes the big blind twice running.
        return _from_button(playing, clockwise(playing, after=big)[0])
    if table.house.moving_button:
        positions = Positions(*clockwise(playing, after=old.button)[:3])
        return Lineup(tuple(playing), positions, positions.small, _posts(table, playing, positions))
    positions = Positions(_dead_button(table, old, big, playing), old.big, big)
    between = [seat for seat in playing if _lies_between(seat, positions.button, positions.small)]
    seats = tuple(seat for seat in playing if seat not in between)
    if len(seats) < 3 or not _can_play(table, seats) or any(table.seats[seat].never_out for seat in between):
        # Nobody waits if that would leave the game heads-up, or for having been marked out by mistake.
        seats, positions = tuple(playing), replace(positions, button=clockwise(playing, after=positions.small - 1)[-1])
    elif buyers := [seat for seat in between if table.seats[seat].joining is Joining.BUY_BUTTON]:
        buyer = clockwise(buyers, after=positions.button)[-1]
        post = Post(buyer, dead=table.stakes.small_blind)
        return Lineup((*seats, buyer), replace(positions, big=buyer), None, (post,), bought_button=True)
    small_blind = positions.small if positions.small in seats else None
    return Lineup(seats, positions, small_blind, _posts(table, seats, positions))


def _dead_button(table: Table, old: Positions, big: Seat, playing: list[Seat]) -> Seat:
    """The button follows the small blind. Left on a vacant seat, it moves up so that arrivals can play (36-B)."""
    if not _lies_between(old.small, big, old.big):
        return clockwise(playing, after=old.big - 1)[-1]
    if old.small in playing and table.seats[old.small].dealt_in:
        return old.small
    return clockwise(SEATS[: table.size], after=old.big - 1)[-1]


def _posts(table: Table, seats: Collection[Seat], at: Positions) -> tuple[Post, ...]:
    """A missed big blind is posted live and a missed small blind dead (WSOP live 156)."""
    stakes = table.stakes
    return tuple(
        Post(seat, stakes.big_blind * sitter.owes_big, stakes.small_blind * (sitter.owes_small and seat != at.small))
        for seat, sitter in table.seats.items()
        if seat in seats and seat != at.big and _owes(sitter)
    )


def _can_play(table: Table, seats: Collection[Seat]) -> bool:
    return sum(not table.seats[seat].away for seat in seats) > 1


def _owes(sitter: Sitter) -> bool:
    return sitter.owes_big or sitter.owes_small


def _lies_between(seat: Seat, start: Seat, end: Seat) -> bool:
    return 0 < (seat - start) % len(SEATS) < (end - start) % len(SEATS)
