"""Main and side pots, and how the bets get into them."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from dealerassist.poker.hand import Gathering, Hand, Movement, Pot, plus
from dealerassist.poker.money import Chips
from dealerassist.poker.moves import Seat


def pots(hand: Hand) -> tuple[Pot, ...]:
    """The pots from the rounds that have closed, and the antes. The main pot is first."""
    unfolded = tuple([seat for seat, player in hand.players.items() if not player.folded])
    if hand.standby_pots is not None:
        return tuple(Pot(None, tuple(s for s in pot.seats if s in unfolded) or unfolded) for pot in hand.standby_pots)
    dead = 0 if hand.closed_pots else sum([player.dead for player in hand.players.values()])
    built = []
    for _, amount, seats in layers({seat: each.paid - each.closed for seat, each in hand.players.items()}, unfolded):
        if amount + dead:
            built.append(Pot(amount + dead, seats))
        dead = 0
    if hand.closed_pots:
        return _merged((*hand.closed_pots, *built), unfolded)
    # A bring-in that nobody calls leaves an empty pot, which is still won.
    return tuple(built or [Pot(0, unfolded)] * bool(hand.gathering))


def _merged(piles: Iterable[Pot], unfolded: Sequence[Seat]) -> tuple[Pot, ...]:
    """Piles that the same seats can win are one pot. One that all of its seats have left joins the pot before it."""
    joined: list[Pot] = []
    for pile in piles:
        seats = tuple([seat for seat in unfolded if seat in pile.seats])
        if joined and seats in (joined[-1].seats, ()):
            last = joined.pop()
            joined.append(Pot(plus(last.amount, pile.amount), last.seats, last.unsorted + pile.unsorted))
        else:
            joined.append(replace(pile, seats=seats or tuple(unfolded)))
    return tuple(joined)


def is_counted(hand: Hand) -> bool:
    """No uncounted all-in or missed betting hides the size of a pot."""
    return not (hand.uncounted or hand.closed_pots)


def whole(hand: Hand) -> Chips | None:
    """Every chip put in so far, those in front of the players included. None while any of them are uncounted."""
    if hand.round.uncounted or any(pot.amount is None for pot in hand.closed_pots):
        return None
    in_closed_pots = sum(pot.amount or 0 for pot in hand.closed_pots)
    dead = 0 if hand.closed_pots else sum(player.dead for player in hand.players.values())
    return in_closed_pots + dead + sum(player.bet + player.paid - player.closed for player in hand.players.values())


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
    if hand.round.uncounted:
        return _gather_uncounted(hand)
    bets = {seat: player.bet for seat, player in hand.players.items()}
    top, returned = uncalled(bets)
    player = hand.players[top]
    if player.folded:
        returned = 0
    if returned:
        bets[top] -= returned
        hand = hand.with_player(replace(player, bet=bets[top], stack=plus(player.stack, returned), all_in=False))
    gathered = _swept(hand)
    all_in = [seat for seat in hand.live if hand.players[seat].all_in]
    # Somebody all in for the ante makes the antes part of what has to be divided.
    with_antes = not hand.street and any(not bets[seat] for seat in all_in)
    stakes = {seat: player.paid for seat, player in gathered.players.items()} if with_antes else bets
    moved = movements(stakes, gathered) if with_antes or any(bets[seat] for seat in all_in) else ()
    return replace(gathered, gathering=Gathering(hand.street, moved, top if returned else None, returned))


def close(hand: Hand, piles: Iterable[Pot]) -> Hand:
    """Sweep in a round that was not counted, with `piles` as all the pots so far. Counting starts again from here."""
    players = {seat: replace(each, closed=each.paid) for seat, each in _swept(hand).players.items()}
    return replace(hand, players=players, closed_pots=tuple(piles), gathering=Gathering(hand.street))


def _swept(hand: Hand) -> Hand:
    players = dict(hand.players)
    for seat, player in players.items():
        if player.bet or not player.folded:
            players[seat] = replace(player, bet=0, paid=player.paid + player.bet, acted_at=None, passive=False)
    return replace(hand, players=players)


def _gather_uncounted(hand: Hand) -> Hand:
    """The pots that were known stay as they are, and this round's chips make a pile of unknown size."""
    players, uncounted = hand.players, hand.round.uncounted
    in_round = tuple(seat for seat in hand.live if players[seat].bet or players[seat].can_act or seat in uncounted)
    unknown = [move.seat for move in hand.moves if move.street == hand.street and move.total is None]
    if len(unknown) == 1 and in_round == uncounted:
        # Nobody called, so the all-in comes back whole and the pots stay known.
        others = tuple(seat for seat in hand.uncounted if seat not in uncounted)
        hand = hand.with_player(replace(players[uncounted[0]], all_in=False))
        return gather(replace(hand, uncounted=others, round=replace(hand.round, uncounted=())))
    # How much of the largest counted bet was matched depends on the count too.
    top, unmatched = uncalled({seat: 0 if seat in uncounted else each.bet for seat, each in players.items()})
    for seat, player in players.items():
        if hand.stack(seat) is None or (seat == top and unmatched and not player.folded):
            hand = hand.with_player(replace(player, stack=None, estimated=True))
    all_in = tuple(seat for seat in in_round if players[seat].all_in)
    most = max((players[seat].bet for seat in all_in), default=0)
    # An all-in that faced a bet may have been short of it.
    piles = [*pots(hand), Pot(None, in_round, all_in if most or len(all_in) > 1 else ())]
    if len(hand.bettors) > 1 and hand.round.level > most and not hand.round.open_ended:
        piles.append(Pot(None, hand.bettors))
    return replace(close(hand, piles), gathering=Gathering(hand.street, uncounted=uncounted))


def movements(bets: Mapping[Seat, Chips], gathered: Hand) -> tuple[Movement, ...]:
    """What the dealer takes from in front of each seat, to build the pots that `gathered` holds."""
    numbers = {frozenset(pot.seats): number for number, pot in enumerate(pots(gathered))}
    live = [seat for seat in gathered.live if bets.get(seat)]
    return tuple(
        Movement(numbers[frozenset(seats)], each, tuple(sorted(seats)), amount > each * len(seats))
        for each, amount, seats in layers(bets, live)
        if frozenset(seats) in numbers
    )
