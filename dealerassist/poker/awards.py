"""Who gets each pot, by the cards or by the dealer's word. Each pot is split alone, last side pot first (TDA 23)."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from dealerassist.poker.cards import Cards
from dealerassist.poker.hand import Ending, Half, Hand, Payout, Phase, Pot, plus
from dealerassist.poker.money import Chips
from dealerassist.poker.moves import Seat
from dealerassist.poker.pots import is_counted, pots
from dealerassist.poker.refusals import CountNeeded, FloorNeeded, Refusal
from dealerassist.poker.values import HandValue, Ranking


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


def value(hand: Hand, seat: Seat, ranking: Ranking | None = None, board: Cards | None = None) -> HandValue | None:
    """A tabled hand's worth, once all of its cards are known."""
    board = board or hand.board
    if not is_tabled(hand, seat) or len(board) < hand.game.board_size:
        return None
    return hand.game.value(ranking or hand.terms.ranking, hand.players[seat].shown, board)


def reading(hand: Hand) -> tuple[Payout, ...] | None:
    """What the cards say about every unpaid pot, or None while a card or a needed count is missing."""
    try:
        return _read(hand) if hand.phase in (Phase.SHOWDOWN, Phase.STANDBY) else None
    except Refusal:
        return None


def pay_by_cards(hand: Hand) -> Hand:
    return _pay(hand, _read(hand))


def pay_uncontested(hand: Hand) -> Hand:
    return _pay(hand, [_share(hand, number, pot.amount, contenders(hand, pot)) for number, pot in unpaid(hand)])


def pay_named(hand: Hand, seats: Sequence[Seat], low: Sequence[Seat] = (), *, stands: bool = False) -> Hand:
    """Give the next unpaid pot to `seats`, or its halves to `seats` and `low`."""
    named = {hand.player(seat).seat for seat in (*seats, *low)}
    if not seats or len(set(seats)) < len(seats) or len(set(low)) < len(low):
        raise Refusal("Name each winning seat once.")
    if low and not hand.game.low:
        raise Refusal(f"{hand.game.title} has no low half.")
    _check_counted(hand, named)
    payouts, waiting = [], unpaid(hand)
    # A side pot with one seat left in it needs no decision.
    while len(waiting) > 1 and len(only := contenders(hand, waiting[0][1])) == 1 and named != set(only):
        number, pot = waiting.pop(0)
        payouts.append(_share(hand, number, pot.amount, only))
    number, pot = waiting[0]
    if not stands and (outside := named.difference(contenders(hand, pot))):
        raise FloorNeeded(f"Seat {min(outside)} has no live hand in the {'side' if number else 'main'} pot.")
    halves = [(Half.HIGH, seats), (Half.LOW, low)] if low else [(Half.WHOLE, seats)]
    for (half, winners), amount in zip(halves, split(pot.amount, len(halves), hand.terms.chip), strict=True):
        payouts.append(_share(hand, number, amount, [seat for seat in hand.players if seat in winners], half))
    return _pay(hand, payouts)


def split(amount: Chips | None, ways: int, chip: Chips) -> list[Chips | None]:
    """Equal shares in whole chips, with the odd ones going one each from the first share on (TDA 21)."""
    if amount is None:
        return [None] * ways
    chips, crumbs = divmod(amount, chip)
    each, odd = divmod(chips, ways)
    return [(each + (place < odd)) * chip + (crumbs if place == odd else 0) for place in range(ways)]


def _read(hand: Hand) -> tuple[Payout, ...]:
    payouts = tuple(payout for number, pot in unpaid(hand) for payout in _read_pot(hand, number, pot))
    _check_counted(hand, {seat for payout in payouts for seat in payout.shares})
    return payouts


def _read_pot(hand: Hand, number: int, pot: Pot) -> Iterator[Payout]:
    seats = contenders(hand, pot)
    if hand.phase is Phase.STANDBY:
        # Folds were not entered, so a hand that nobody tabled has gone, unless it is all in.
        tabled = tuple(seat for seat in seats if hand.players[seat].shown or hand.players[seat].all_in)
        seats = tabled if len(tabled) > 1 else seats
    if len(seats) == 1:
        yield _share(hand, number, pot.amount, seats)
        return
    _check_readable(hand, seats)
    chip, boards = hand.terms.chip, hand.boards
    for run, (board, amount) in enumerate(zip(boards, split(pot.amount, len(boards), chip), strict=True), start=1):
        high = _values(hand, seats, hand.terms.ranking, board)
        low = _values(hand, seats, hand.game.low, board) if hand.game.low else {}
        halves = [(Half.HIGH, high), (Half.LOW, low)] if low else [(Half.WHOLE, high)]
        for (half, values), part in zip(halves, split(amount, len(halves), chip), strict=True):
            yield replace(_contest(hand, number, part, half, values), run=run if len(boards) > 1 else None)


def _check_readable(hand: Hand, seats: Sequence[Seat]) -> None:
    if any(len(board) < hand.game.board_size for board in hand.boards):
        raise Refusal("Enter the rest of the board, or name the winner.")
    for seat in seats:
        if not is_tabled(hand, seat):
            raise Refusal(f"Seat {seat} has not shown a whole hand. Show it, muck it, or name the winner.")


def _check_counted(hand: Hand, winners: set[Seat]) -> None:
    """No count is needed heads-up, or when the winners cover every all-in."""
    if is_counted(hand) or hand.phase is Phase.STANDBY:
        return
    contested = sum(not player.folded for player in hand.players.values()) > 2
    if contested and any(hand.players[seat].all_in for seat in winners):
        raise CountNeeded(f"Count seat {hand.uncounted[0]}'s all-in first: the pots depend on it.")


def _values(hand: Hand, seats: Sequence[Seat], ranking: Ranking, board: Cards) -> dict[Seat, HandValue]:
    return {seat: worth for seat in seats if (worth := value(hand, seat, ranking, board))}


def _contest(hand: Hand, number: int, amount: Chips | None, half: Half, values: dict[Seat, HandValue]) -> Payout:
    best = max(worth.strength for worth in values.values())
    winners = {seat: worth for seat, worth in values.items() if worth.strength == best}
    losers = [worth for worth in values.values() if worth.strength != best]
    payout = _share(hand, number, amount, _odd_chip_order(hand, winners), half)
    return replace(payout, values=winners, beaten=max(losers, key=lambda worth: worth.strength, default=None))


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


def _share(hand: Hand, number: int, amount: Chips | None, seats: Sequence[Seat], half: Half = Half.WHOLE) -> Payout:
    if len(seats) == 1:
        return Payout(number, half, {seats[0]: amount})
    shares = dict(zip(seats, split(amount, len(seats), hand.terms.chip), strict=True))
    return Payout(number, half, shares, tuple(seat for seat in seats if shares[seat] != shares[seats[-1]]))


def _pay(hand: Hand, payouts: Sequence[Payout]) -> Hand:
    players = dict(hand.players)
    for payout in payouts:
        for seat, share in payout.shares.items():
            players[seat] = replace(players[seat], stack=plus(players[seat].stack, share))
    hand = replace(hand, players=players, payouts=(*hand.payouts, *payouts))
    if unpaid(hand):
        return hand
    return replace(_settle_uncounted(hand), phase=Phase.OVER, ending=Ending.AWARDED)


def _settle_uncounted(hand: Hand) -> Hand:
    """With no count, whoever matched the all-in has an unknown stack, and one who was covered and lost has none."""
    if not hand.uncounted or is_counted(hand):
        return hand
    is_covered = bool(hand.bettors)
    for move in hand.moves:
        if move.total is None:
            is_out = move.all_in and is_covered and move.seat not in hand.won
            hand = hand.with_player(replace(hand.players[move.seat], stack=0 if is_out else None))
    return hand
