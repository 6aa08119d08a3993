"""Who gets each pot, by the cards or by the dealer's word. Each pot is split alone, last side pot first (TDA 23)."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from dealerassist.poker.cards import Cards
from dealerassist.poker.hand import Ending, Half, Hand, Payout, Phase, Pot, plus, takings
from dealerassist.poker.money import Chips
from dealerassist.poker.moves import Seat
from dealerassist.poker.pots import pots
from dealerassist.poker.refusals import CountNeeded, FloorNeeded, Refusal
from dealerassist.poker.values import HandValue, Ranking


class Winners(Struct, frozen=True, omit_defaults=True):
    """Who the dealer says has won a pot on one board, and who has its low half if it is split."""

    seats: tuple[Seat, ...]
    low: tuple[Seat, ...] = ()


def unpaid(hand: Hand) -> list[tuple[int, Pot]]:
    """The pots still to be given, with their numbers, in the order of giving."""
    paid = {payout.pot for payout in hand.payouts}
    return [(number, pot) for number, pot in enumerate(pots(hand)) if number not in paid][::-1]


def contenders(hand: Hand, pot: Pot) -> tuple[Seat, ...]:
    """The last hand left in a pot has won it, even if it is then mucked."""
    holding = tuple([seat for seat in pot.seats if seat not in hand.mucked])
    return holding or (max(pot.seats, key=hand.mucked.index),)


def is_tabled(hand: Hand, seat: Seat) -> bool:
    """Every card must be shown, even to play the board (TDA 14)."""
    return len(hand.players[seat].shown) >= hand.cards_held


def value(hand: Hand, seat: Seat, ranking: Ranking, board: Cards) -> HandValue | None:
    """A tabled hand's worth, once all of its cards are known."""
    if not is_tabled(hand, seat) or len(board) < hand.game.board_size:
        return None
    return hand.game.value(ranking, hand.players[seat].shown, board)


def reading(hand: Hand) -> tuple[Payout, ...] | None:
    """What the cards say about every unpaid pot, or None while a card or a needed count is missing."""
    try:
        return _read(hand) if hand.phase in (Phase.SHOWDOWN, Phase.STANDBY) else None
    except Refusal:
        return None


def pay_by_cards(hand: Hand) -> Hand:
    return _pay(hand, _read(hand))


def pay_uncontested(hand: Hand) -> Hand:
    wholes = ((pot, _whole(number, pot, contenders(hand, pot)[0])) for number, pot in unpaid(hand))
    return _pay(hand, [_with_hands(hand, pot, payout) for pot, payout in wholes])


def pay_named(hand: Hand, boards: Sequence[Winners], *, stands: bool = False) -> Hand:
    """Give the next unpaid pot to the winners of the whole of it, or to those of each board."""
    named = _named(hand, boards)
    payouts, waiting = [], unpaid(hand)
    # A side pot with one seat left in it needs no decision.
    while len(waiting) > 1 and len(only := contenders(hand, waiting[0][1])) == 1 and named != set(only):
        payouts.append(_whole(*waiting.pop(0), only[0]))
    number, pot = waiting[0]
    if not stands:
        _check_could_win(hand, number, pot, named)
    return _pay(hand, [*payouts, *_shared(hand, number, boards)])


def pay_instead(hand: Hand, number: int, boards: Sequence[Winners], *, stands: bool = False) -> Hand:
    """Take back a pot that was given, and give it to its real winners. The muck may have been the mistake."""
    wrong = [payout for payout in hand.payouts if payout.pot == number]
    if not wrong:
        raise Refusal("That pot has not been given.")
    winners = _named(hand, boards)
    if (outside := winners - set(pots(hand)[number].seats)) and not stands:
        why = "had folded" if hand.players[min(outside)].folded else "had no chips in that pot"
        raise FloorNeeded(f"Seat {min(outside)} {why}.")
    for seat, share in takings(wrong).items():
        player = hand.players[seat]
        hand = hand.with_player(replace(player, stack=plus(player.stack, share and -share)))
    hand = replace(
        hand,
        payouts=tuple(payout for payout in hand.payouts if payout.pot != number),
        mucked=tuple(seat for seat in hand.mucked if seat not in winners),
    )
    hand = _pay(hand, _shared(hand, number, boards))
    return replace(hand, payouts=tuple(sorted(hand.payouts, key=lambda payout: -payout.pot)))


def _named(hand: Hand, boards: Sequence[Winners]) -> set[Seat]:
    if len(boards) not in (1, len(hand.boards)):
        raise Refusal("Name the winners of the whole pot, or of every board.")
    if any(not each.seats or len({*each.seats}) + len({*each.low}) < len(each.seats + each.low) for each in boards):
        raise Refusal("Name each winning seat once.")
    if any(each.low for each in boards) and not hand.game.low:
        raise Refusal(f"{hand.game.title} has no low half.")
    return {hand.player(seat).seat for each in boards for seat in (*each.seats, *each.low)}


def _shared(hand: Hand, number: int, boards: Sequence[Winners]) -> list[Payout]:
    pot = pots(hand)[number]
    parts = _divided(hand, pot, [_halves(hand, number, winners) for winners in boards])
    shared = [_with_hands(hand, pot, payout) for payout in parts]
    _check_counted(hand, shared)
    return shared


def split(amount: Chips | None, ways: int, chip: Chips) -> list[Chips | None]:
    """Equal shares in whole chips, with the odd ones going one each from the first share on (TDA 21)."""
    if amount is None:
        return [None] * ways
    chips, crumbs = divmod(amount, chip)
    each, odd = divmod(chips, ways)
    return [(each + (place < odd)) * chip + (crumbs if place == odd else 0) for place in range(ways)]


def _read(hand: Hand) -> tuple[Payout, ...]:
    payouts = tuple(payout for number, pot in unpaid(hand) for payout in _read_pot(hand, number, pot))
    _check_counted(hand, payouts)
    return payouts


def _read_pot(hand: Hand, number: int, pot: Pot) -> Iterator[Payout]:
    seats = contenders(hand, pot)
    if hand.phase is Phase.STANDBY:
        # Folds were not entered, so a hand that nobody tabled has gone, unless it is all in.
        tabled = tuple(seat for seat in seats if hand.players[seat].shown or hand.players[seat].all_in)
        seats = tabled if len(tabled) > 1 else seats
    if len(seats) == 1:
        yield _whole(number, pot, seats[0])
        return
    _check_readable(hand, seats)
    results = []
    for board in hand.boards:
        high = _values(hand, seats, hand.terms.ranking, board)
        low = _values(hand, seats, hand.game.low, board) if hand.game.low else {}
        halves = [(Half.HIGH, high), (Half.LOW, low)] if low else [(Half.WHOLE, high)]
        results.append([_contest(hand, number, half, values) for half, values in halves])
    yield from _divided(hand, pot, results)


def _halves(hand: Hand, number: int, winners: Winners) -> list[Payout]:
    halves = [(Half.HIGH, winners.seats), (Half.LOW, winners.low)] if winners.low else [(Half.WHOLE, winners.seats)]
    return [Payout(number, half, dict.fromkeys(s for s in hand.players if s in seats)) for half, seats in halves]


def _divided(hand: Hand, pot: Pot, results: Sequence[Sequence[Payout]]) -> Iterator[Payout]:
    """Put amounts to a pot's results: equal parts for its boards, then for their halves, then for their winners.

    Seats that tie more than once in one pot take turns at the odd chips.
    """
    chip, taken = hand.terms.chip, Counter[tuple[frozenset[Seat], Seat]]()
    for run, (halves, amount) in enumerate(zip(results, split(pot.amount, len(results), chip), strict=True), start=1):
        for payout, part in zip(halves, split(amount, len(halves), chip), strict=True):
            tied = frozenset(payout.shares)
            so_far = {seat: taken[tied, seat] for seat in payout.shares}
            seats = sorted(so_far, key=so_far.__getitem__)
            shares = dict(zip(seats, split(part, len(seats), chip), strict=True))
            taken.update({(tied, seat): share or 0 for seat, share in shares.items()})
            odd_chips = tuple(seat for seat in seats if shares[seat] != shares[seats[-1]])
            yield replace(payout, shares=shares, odd_chips=odd_chips, run=run if len(results) > 1 else None)


def _with_hands(hand: Hand, pot: Pot, payout: Payout) -> Payout:
    """Name the winning hands too, if they are tabled and bear the payout out."""
    ranking = hand.game.low if payout.half is Half.LOW else hand.terms.ranking
    is_one_contest = (payout.run or len(hand.boards) == 1) and (payout.half is not Half.WHOLE or not hand.game.low)
    board = hand.boards[(payout.run or 1) - 1]
    values = _values(hand, contenders(hand, pot), ranking, board) if ranking and is_one_contest else {}
    read = _contest(hand, payout.pot, payout.half, values) if values else None
    if read is None or read.shares.keys() != payout.shares.keys():
        return payout
    return replace(payout, values=read.values, beaten=read.beaten)


def _check_could_win(hand: Hand, number: int, pot: Pot, named: set[Seat]) -> None:
    """The same cards play for every pot, so what they did in a side pot they do in this one."""
    live = set(contenders(hand, pot))
    if outside := named - live:
        raise FloorNeeded(f"Seat {min(outside)} has no live hand in the {'side' if number else 'main'} pot.")
    has_one_winner = not hand.game.low and len(hand.boards) == 1
    for earlier, side_pot in enumerate(pots(hand)):
        won = live & {seat for payout in hand.payouts if payout.pot == earlier for seat in payout.shares}
        if won and (beaten := named.intersection(side_pot.seats) - won):
            raise FloorNeeded(f"Seat {min(beaten)} lost a side pot to seat {min(won)}, who is in this pot too.")
        if has_one_winner and named & won and (left_out := won - named):
            raise FloorNeeded(f"Seat {min(left_out)} tied with seat {min(named & won)}, and is in this pot too.")


def _check_readable(hand: Hand, seats: Sequence[Seat]) -> None:
    if any(len(board) < hand.game.board_size for board in hand.boards):
        raise Refusal("Enter the rest of the board, or name the winner.")
    for seat in seats:
        if not is_tabled(hand, seat):
            raise Refusal(f"Seat {seat} has not shown a whole hand. Show it, muck it, or name the winner.")


def _check_counted(hand: Hand, payouts: Sequence[Payout]) -> None:
    """No count is needed when the winners cover every all-in."""
    for payout in payouts if hand.uncounted else ():
        if not payout.shares.keys().isdisjoint(_unsorted(hand, pots(hand)[payout.pot])):
            raise CountNeeded(f"Count seat {to_count(hand)[0]}'s all-in first: the pots depend on it.")


def to_count(hand: Hand) -> tuple[Seat, ...]:
    """The uncounted all-ins whose size may decide who gets a pot."""
    unsorted = {seat for pot in pots(hand) for seat in _unsorted(hand, pot)}
    return tuple(seat for seat in hand.uncounted if seat in unsorted) or hand.uncounted * bool(unsorted)


def _unsorted(hand: Hand, pot: Pot) -> tuple[Seat, ...]:
    """Sizes do not matter heads-up, nor that of one all-in when the others have a side pot to take what is over."""
    others = tuple(seat for seat in pot.seats if seat not in pot.unsorted)
    has_side_pot = len(pot.unsorted) == 1 and any(each.seats == others for each in pots(hand))
    return () if len(pot.seats) < 3 or has_side_pot else pot.unsorted


def _values(hand: Hand, seats: Sequence[Seat], ranking: Ranking, board: Cards) -> dict[Seat, HandValue]:
    return {seat: worth for seat in seats if (worth := value(hand, seat, ranking, board))}


def _contest(hand: Hand, number: int, half: Half, values: dict[Seat, HandValue]) -> Payout:
    best = max(worth.strength for worth in values.values())
    winners = {seat: worth for seat, worth in values.items() if worth.strength == best}
    losers = [worth for worth in values.values() if worth.strength != best]
    beaten = max(losers, key=lambda worth: worth.strength, default=None)
    return Payout(number, half, dict.fromkeys(_odd_chip_order(hand, winners)), values=winners, beaten=beaten)


def _odd_chip_order(hand: Hand, winners: dict[Seat, HandValue]) -> list[Seat]:
    """TDA 21: from the left of the button, or in stud by the highest card and its suit."""
    if not hand.game.is_stud:
        return list(winners)
    all_cards = hand.terms.house.stud_odd_chip_all_cards

    def claim(seat: Seat) -> list[tuple[int, int]]:
        ranking = winners[seat].ranking
        sign = -1 if all_cards and ranking.lowest_wins else 1
        cards = hand.players[seat].shown if all_cards else winners[seat].cards
        return sorted(((sign * ranking.rank(card), sign * card.suit) for card in cards), reverse=True)

    return sorted(winners, key=claim, reverse=True)


def _whole(number: int, pot: Pot, seat: Seat) -> Payout:
    return Payout(number, Half.WHOLE, {seat: pot.amount})


def _pay(hand: Hand, payouts: Sequence[Payout]) -> Hand:
    players = dict(hand.players)
    for seat, share in takings(payouts).items():
        players[seat] = replace(players[seat], stack=plus(players[seat].stack, share))
    hand = replace(hand, players=players, payouts=(*hand.payouts, *payouts))
    return hand if unpaid(hand) else replace(hand, phase=Phase.OVER, ending=Ending.AWARDED)
