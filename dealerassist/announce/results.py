"""Announcing side pots and winners."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from dealerassist.announce import numbers
from dealerassist.announce.sentences import ORDINALS, Sentence, amount, cards, pot_name, say, urgently, which, who
from dealerassist.poker.cards import ACE, RANK_NAMES
from dealerassist.poker.hand import Gathering, Half, Hand, Payout, takings
from dealerassist.poker.money import Chips
from dealerassist.poker.pots import pots
from dealerassist.poker.values import Category, HandValue
from dealerassist.table.orders import PlayerId
from dealerassist.table.state import Table

_NAMES = {**RANK_NAMES, 1: "ace"}

# The name's template, and how many ranks it takes. A rank beyond those is a kicker.
_HIGH = {
    Category.HIGH_CARD: ("{one} high", 1),
    Category.PAIR: ("pair of {first}", 1),
    Category.TWO_PAIR: ("{first} and {second}", 2),
    Category.TRIPS: ("three {first}", 1),
    Category.STRAIGHT: ("straight, {one} high", 1),
    Category.FLUSH: ("flush, {one} high", 1),
    Category.FULL_HOUSE: ("full house, {first} full of {second}", 2),
    Category.QUADS: ("four {first}", 1),
    Category.STRAIGHT_FLUSH: ("straight flush, {one} high", 1),
}


def hand_name(value: HandValue, beaten: HandValue | None = None) -> str:
    """Name a hand, going only as far into its cards as it takes to beat `beaten`."""
    ranks, deciding = value.ranks, _deciding(value, beaten)
    if value.ranking.rainbow:
        kind = "badugi" if len(ranks) == 4 else f"{_NAMES[len(ranks)] if ranks[1:] else 'one'}-card hand"
        return f"{kind}, {_run(ranks)}"
    if value.ranking.lowest_wins and value.category is Category.HIGH_CARD:
        return f"{_run(ranks[: max(2, deciding + 1)])} low"
    if value.category is Category.STRAIGHT_FLUSH and ranks[0] == ACE:
        return "royal flush"
    template, named = _HIGH[value.category]
    one = _run(ranks[: deciding + 1]) if value.category is Category.FLUSH else _NAMES[ranks[0]]
    name = template.format(one=one, first=_plural(ranks[0]), second=_plural(ranks[1]))
    if deciding < named or value.category is Category.FLUSH:
        return name
    return f"{name}, {_NAMES[ranks[deciding]]} kicker"


def _deciding(value: HandValue, beaten: HandValue | None) -> int:
    """The place of the first rank that differs, between two hands of one kind."""
    if beaten is None or beaten.category is not value.category:
        return 0
    pairs = enumerate(zip(value.ranks, beaten.ranks, strict=False))
    return next((place for place, (own, other) in pairs if own != other), 0)


def _run(ranks: tuple[int, ...]) -> str:
    return "-".join(_NAMES[rank] for rank in ranks)


def _plural(rank: int) -> str:
    return _NAMES[rank] + ("es" if rank == 6 else "s")


_PARTS = {2: "a quarter", 3: "a sixth", 4: "an eighth"}


def side_pots(table: Table, hand: Hand, gathering: Gathering) -> Iterator[Sentence]:
    """Side pots as chips to move, because a dealer does not count the pot."""
    if gathering.uncounted:
        yield from _matched(table, hand, gathering)
    elif gathering.movements:
        yield from _movements(table, hand, gathering)
    else:
        return
    if len(hand.bettors) > 1 and hand.in_play and len(pots(hand)[-1].seats) > len(hand.bettors):
        article = "a new" if pots(hand)[1:] else "a"
        yield urgently("Further bets make {} side pot: {}.", article, which(table, hand.bettors))


def _movements(table: Table, hand: Hand, gathering: Gathering) -> Iterator[Sentence]:
    count = len(pots(hand))
    if gathering.returned_to and hand.standby_pots is None:
        yield urgently("{} back to {}.", amount(gathering.returned), who(table, gathering.returned_to))
    for move in gathering.movements if count > 1 else ():
        extra = ", with the folded chips" if move.with_folded_chips else ""
        each = "each " if move.seats[1:] else ""
        name, seats = _pot(move.pot, count), which(table, move.seats)
        yield urgently("{}: {} {}from {}{}.", name, amount(move.each), each, seats, extra)
    if gathering.returned_to and hand.standby_pots is not None:
        yield urgently("{} keeps the rest.", who(table, gathering.returned_to))


def _matched(table: Table, hand: Hand, gathering: Gathering) -> Iterator[Sentence]:
    """An uncounted all-in is matched stack against stack. Two of them cannot be told apart without a count."""
    seat, every = gathering.uncounted[0], pots(hand)
    number = max((number for number, pot in enumerate(every) if seat in pot.seats), default=None)
    if number is None or len(every) < 2 or len(every[number].unsorted) > 1:
        return
    others = which(table, set(every[number].seats) - {seat})
    yield urgently("{}: match {}'s all-in from {}.", _pot(number, len(every)), who(table, seat), others)
    if every[number + 1 :]:
        yield urgently("{}: the rest, from {}.", _pot(number + 1, len(every)), which(table, every[number + 1].seats))


def _pot(number: int, count: int) -> str:
    """A pot's number is a word, so that it never runs into an amount."""
    return f"{ORDINALS[number - 1]} side pot" if number and count > 2 else pot_name(number, count)


def winners(table: Table, hand: Hand, payouts: Sequence[Payout]) -> Iterator[Sentence]:
    """Each pot in the order of giving, and in it each board. A hand is named once, however many pots it takes."""
    count, named = len(pots(hand)), set[object]()
    for number, group in groupby(payouts, key=lambda payout: payout.pot):
        boards = [list(halves) for _, halves in groupby(group, key=lambda payout: payout.run)]
        takers = {seat for halves in boards for payout in halves for seat in payout.shares}
        sweeps = len(boards) > 1 and len(takers) == 1
        if count > 1:
            yield urgently("{}.", _pot(number, count))
        if sweeps:
            yield urgently("{} wins {} boards.", which(table, takers), "both" if len(boards) == 2 else "all three")
        elif len(boards) > 1:
            yield from _piles([_total(*halves) for halves in boards])
        for place, halves in enumerate(boards):
            if len(boards) > 1 and (halves[0].values or not sweeps):
                yield urgently("{} board.", ORDINALS[place])
            yield from _board(table, hand, halves, named, is_given=sweeps)


def shares(table: Table, payouts: Sequence[Payout]) -> Iterator[Sentence]:
    """What each player takes in all. One who has a high half and a quarter is pushed a single pile."""
    totals = takings(payouts).items()
    yield from (urgently("{} takes {}.", who(table, seat), amount(total)) for seat, total in totals if total)


def _piles(totals: Sequence[Chips | None]) -> Iterator[Sentence]:
    """How to cut a pot into one pile for each board."""
    piles, most, least = numbers.count(len(totals)), totals[0], totals[-1]
    if most is None or least is None:
        yield urgently("Make {} equal piles, one for each board, with any odd chip on the first.", piles)
    elif most == least:
        yield urgently("Make {} piles of {}, one for each board.", piles, amount(most))
    else:
        each = ", ".join(
            f"{{}} for the {ordinal}{' board' * (not place)}" for place, ordinal in enumerate(ORDINALS[: len(totals)])
        )
        yield urgently(f"Make {piles} piles: {each}.", *(amount(total or 0) for total in totals))


def _board(
    table: Table, hand: Hand, halves: Sequence[Payout], named: set[object], *, is_given: bool
) -> Iterator[Sentence]:
    scoops = len(halves) == 2 and len({*halves[0].shares, *halves[1].shares}) == 1
    if scoops and not is_given:
        yield urgently("{} scoops.", which(table, halves[0].shares))
    elif len(halves) == 2 and not is_given:
        odd_chip = ", with the odd chip to the high half" if _total(halves[0]) != _total(halves[1]) else ""
        yield urgently("Halve the {}{}.", "pile" if halves[0].run else "pot", odd_chip)
    for payout in halves:
        if not (scoops or is_given):
            yield _winner(table, payout)
        for sentence in _hands(table, hand, payout):
            if (key := (sentence.caption, payout.run, *payout.shares)) not in named:
                named.add(key)
                yield sentence
        if payout.odd_chips:
            yield urgently("Odd chip{} to {}.", "s" if payout.odd_chips[1:] else "", which(table, payout.odd_chips))
    if hand.game.low and halves[0].half is Half.WHOLE and halves[0].values:
        yield urgently("No low.")


def _total(*payouts: Payout) -> Chips | None:
    totals = takings(payouts).values()
    return None if None in totals else sum(filter(None, totals))


def _winner(table: Table, payout: Payout) -> Sentence:
    seats, ways = which(table, payout.shares), len(payout.shares)
    if payout.half is Half.WHOLE:
        what = "that pile" if payout.run else "pot"
        return urgently("{} wins.", seats) if ways == 1 else urgently("Split {}, {}.", what, seats)
    if ways == 1:
        return urgently("{} half to {}.", payout.half.value, seats)
    return urgently("Split the {} half: {} each to {}.", payout.half.value, _PARTS.get(ways, "equal shares"), seats)


def _hands(table: Table, hand: Hand, payout: Payout) -> Iterator[Sentence]:
    if not payout.values:
        return
    yield urgently("{}.", hand_name(next(iter(payout.values.values())), payout.beaten))
    for seat, value in payout.values.items() if hand.game.must_use else ():
        own = [card for card in value.cards if card in hand.players[seat].shown]
        if len(payout.values) == 1:
            yield urgently("Playing {}.", cards(own))
        else:
            yield urgently("{} plays {}.", who(table, seat), cards(own))


def busts(before: Table, table: Table, hand: Hand) -> Iterator[Sentence]:
    """Who has lost everything, who may have, and who has not after all."""
    if table.is_hand_of_last_game:
        if hand.may_be_out:
            yield urgently("If that puts {} out, say so under Players.", which(table, hand.may_be_out))
        yield say("The summary has the places as they now are.")
        return
    if back := [seat for seat, sitter in table.seats.items() if _is_back(before, table, sitter.player)]:
        yield urgently("{} {} back in.", which(table, back), "are" if back[1:] else "is")
    busted = [seat for seat, player in hand.players.items() if player.stack == 0 and hand.over]
    # One who has got up was known to be out, and the seat may be another's.
    if busted := [seat for seat in busted if table.seat_of(table.dealt_to[seat])]:
        yield say("No chips left for {}.", which(table, busted))
    for seat in filter(table.doubt, hand.may_be_out):
        yield say("Is {} out?", who(table, seat))


def _is_back(before: Table, table: Table, player: PlayerId) -> bool:
    seat, was = table.seat_of(player), before.seat_of(player)
    had_nothing = was is None or (before.stack(was) == 0 and not before.hand_in_progress)
    return had_nothing and seat is not None and table.stack(seat) != 0
