"""Main and side pots, and how the bets get into them."""

from collections.abc import Collection, Iterator, Mapping

from msgspec.structs import replace

from dealerassist.poker.hand import Gathering, Hand, Movement, Pot, plus
from dealerassist.poker.money import Chips
from dealerassist.poker.moves import Seat


def pots(hand: Hand) -> tuple[Pot, ...]:
    """The pots from the rounds that have closed, and the antes. The main pot is first."""
    unfolded = tuple([seat for seat, player in hand.players.items() if not player.folded])
    if hand.standby_pots is not None:
        return tuple(Pot(None, tuple(s for s in pot.seats if s in unfolded) or unfolded) for pot in hand.standby_pots)
    if not is_counted(hand):
        return (Pot(None, unfolded),)
    dead = sum([player.dead for player in hand.players.values()])
    built = []
    for _, amount, seats in layers({seat: player.paid for seat, player in hand.players.items()}, unfolded):
        if amount + dead:
            built.append(Pot(amount + dead, seats))
        dead = 0
    # A bring-in that nobody calls leaves an empty pot, which is still won.
    return tuple(built or [Pot(0, unfolded)] * bool(hand.gathering))


def is_counted(hand: Hand) -> bool:
    """An uncounted all-in that nobody called comes back whole, so it leaves the pot known."""
    if not hand.uncounted:
        return True
    return hand.live == hand.uncounted and sum(move.total is None for move in hand.moves) == 1


def layers(stakes: Mapping[Seat, Chips], live: Collection[Seat]) -> Iterator[tuple[Chips, Chips, tuple[Seat, ...]]]:
    """Slice the stakes at each live seat's total, giving each slice's depth, its chips and who can win it."""
    caps = sorted({stakes[seat] for seat in live})
    floor = 0
    for cap in caps:
        # Chips that a folded seat put in beyond every live stake belong to the top slice.
        ceiling = max(stakes.values()) if cap == caps[-1] else cap
        amount = sum([min(stake, ceiling) - floor for stake in stakes.values() if stake > floor])
        yield cap - floor, amount, tuple([seat for seat in live if stakes[seat] >= cap])
        floor = cap


def uncalled(bets: Mapping[Seat, Chips]) -> tuple[Seat, Chips]:
    """The largest bet's seat, and how much of it nobody matched."""
    seat = max(bets, key=bets.__getitem__)
    return seat, bets[seat] - max([bet for other, bet in bets.items() if other != seat], default=0)


def gather(hand: Hand) -> Hand:
    """Return the uncalled chips, and sweep the rest of the round's bets into the middle."""
    players = dict(hand.players)
    bets = {seat: player.bet for seat, player in players.items()}
    top, returned = uncalled(bets)
    if players[top].folded:
        returned = 0
    if returned:
        bets[top] -= returned
        players[top] = replace(players[top], stack=plus(players[top].stack, returned), all_in=False)
    for seat, player in players.items():
        if player.bet or not player.folded:
            players[seat] = replace(player, bet=0, paid=player.paid + bets[seat], acted_at=None, passive=False)
    gathered = replace(hand, players=players)
    all_in = [seat for seat in hand.live if players[seat].all_in]
    # Somebody all in for the ante makes the antes part of what has to be divided.
    with_antes = not hand.street and any(not bets[seat] for seat in all_in)
    stakes = {seat: player.paid for seat, player in players.items()} if with_antes else bets
    needs_dividing = with_antes or any(bets[seat] for seat in all_in)
    moved = movements(stakes, gathered) if needs_dividing and not hand.uncounted else ()
    return replace(gathered, gathering=Gathering(hand.street, moved, top if returned else None, returned))


def movements(bets: Mapping[Seat, Chips], gathered: Hand) -> tuple[Movement, ...]:
    """What the dealer takes from in front of each seat, to build the pots that `gathered` holds."""
    numbers = {frozenset(pot.seats): number for number, pot in enumerate(pots(gathered))}
    live = [seat for seat in gathered.live if bets.get(seat)]
    return tuple(
        Movement(numbers[frozenset(seats)], each, tuple(sorted(seats)), amount > each * len(seats))
        for each, amount, seats in layers(bets, live)
        if frozenset(seats) in numbers
    )
