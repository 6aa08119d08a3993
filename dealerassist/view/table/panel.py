"""The panel under the dealer's hand: amounts while there is betting, and otherwise whatever helps most."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from dealerassist.announce import procedures
from dealerassist.announce.announcer import title
from dealerassist.announce.results import hand_name
from dealerassist.announce.sentences import capitalised, pot_name
from dealerassist.poker import awards, pots
from dealerassist.poker.cards import Cards
from dealerassist.poker.games import Limit
from dealerassist.poker.hand import Half, Hand, Payout, Phase
from dealerassist.poker.money import UNIT, Chips, figures
from dealerassist.poker.moves import Seat
from dealerassist.poker.stakes import Terms
from dealerassist.table import hands, ladder
from dealerassist.view.cards import on_board
from dealerassist.view.floor import cash
from dealerassist.view.floor.all_ins import paying
from dealerassist.view.floor.winners import next_pot
from dealerassist.view.forms import Form, Glossary
from dealerassist.view.offers import BLANK, Destination, Go, Kind, Offer, Scene
from dealerassist.view.table import advice
from dealerassist.view.table.felt import as_shown, verdict
from dealerassist.view.table.taps import Armed, Taps

CELLS = 12

_MILLION = 1_000_000 * UNIT


class HandReading(NamedTuple):
    seat: Seat
    name: str
    cards: Cards
    # The pots that these cards take, if any.
    takes: str


class Reminder(NamedTuple):
    title: str
    # Headings and sentences.
    lines: tuple[tuple[str, str], ...]


def cells(taps: Taps, hand: Hand | None) -> list[Offer]:
    """Amounts to bet or cards to draw, and none once the betting is over."""
    if hand is None or not hand.in_play:
        return []
    last = []
    if hand.phase is Phase.DRAWING:
        seat, counts = f"Seat {(*taps.picked, hand.to_act)[0]}", range(1, hand.game.hand_size + 1)
        offers = [Offer(f"draw-{count}", f"Draw {count}", taps.draw(count), seat) for count in counts]
    else:
        if hand.terms.limit is Limit.POT:
            pot = ladder.pot_bet(hand, None)
            offer = Offer("pot", "Pot", kind=Kind.BLUE, selected=taps.armed is Armed.POT)
            last.append(offer._replace(effect=taps.pot(hand), note=figures(pot)) if pot else offer)
        last.append(Offer("other-amount", "Other", taps.with_amount(None, typing=True), "amount", Kind.QUIET))
        kind = Kind.BLUE if taps.armed is Armed.RAISE else Kind.PLAIN
        offers = [
            Offer(f"amount-{amount}", _short(amount), taps.rung(amount), "", kind, amount == taps.amount)
            for amount in ladder.rungs(hand, CELLS - len(last))
        ]
    return [*offers, *[BLANK] * (CELLS - len(offers) - len(last)), *last]


def extras(scene: Scene) -> list[Offer]:
    """What else may be wanted while nobody is betting."""
    offers, hand = [], as_shown(scene.table).hand
    if hand and not hand.over:
        offers.append(Offer("read-cards", "Read the cards", Go(Destination.READ_CARDS), kind=Kind.BLUE))
        if len(hand.boards) > 1:
            offers.append(Offer("by-board", "Award by board", next_pot("Who wins each board?", scene)))
    elif hand and len(hand.payouts) > 1:
        offers.append(Offer("pay-steps", "Pay step by step", partial(paying, hand)))
    return [offer for offer in (*offers, *cash.offers(scene)) if offer.effect is not None]


def to_read(scene: Scene) -> tuple[HandReading, ...] | Reminder:
    hand, last, terms = scene.hand, as_shown(scene.table).hand, terms_in_view(scene)
    if (moving := scene.moves) and (hand is None or hand.phase is Phase.STANDBY):
        return Reminder("Moves", tuple((each.name.caption, each.where) for each in moving))
    # When the game is about to change, how to deal it matters more than the last hand.
    if last and last.game == terms.game and (read := readings(last)):
        return read
    if hand and hand.phase is not Phase.STANDBY:
        return Reminder("Who wins?", tuple(advice.at_showdown(hand)))
    return how_to_deal(terms)


def how_to_deal(terms: Terms) -> Reminder:
    return Reminder(title(terms), tuple(procedures.reminder(terms)))


def terms_in_view(scene: Scene) -> Terms:
    """This hand's or, between hands, the next one's, which in a mixed game may differ."""
    return scene.hand.terms if scene.hand else hands.next_terms(scene.table)


def _short(amount: Chips) -> str:
    """Seven figures are too small to read on a key, so 3,750,000 is 3.75M. Nothing is rounded."""
    if amount < _MILLION or amount % (_MILLION // 100):
        return figures(amount)
    return f"{amount / _MILLION:,.2f}".rstrip("0").rstrip(".") + "M"


def readings(hand: Hand) -> tuple[HandReading, ...]:
    """Winning hands first."""
    return tuple(sorted(_readings(hand), key=lambda reading: not reading.takes))


def _readings(hand: Hand) -> Iterator[HandReading]:
    game, payouts = hand.game, verdict(hand)
    rankings = filter(None, (hand.terms.ranking, game.low))
    for ranking in rankings:
        for run, board in enumerate(hand.boards, start=1):
            if len(board) < game.board_size:
                continue
            values = {seat: value for seat in hand.live if (value := awards.value(hand, seat, ranking, board))}
            for seat, value in sorted(values.items(), key=lambda item: item[1].strength, reverse=True):
                taken = [each for each in payouts if each.values.get(seat) == value and each.run in (None, run)]
                name = capitalised(hand_name(value, taken[-1].beaten if taken else None))
                yield HandReading(seat, on_board(hand, run - 1, name), value.cards, _takes(hand, taken))


def _takes(hand: Hand, taken: list[Payout]) -> str:
    if not taken:
        return ""
    count = len(pots.pots(hand))
    what = pot_name(taken[0].pot, count) if len(taken) == 1 else f"{len(taken)} pots"
    if taken[0].half is not Half.WHOLE:
        what = f"{taken[0].half.value}, {what}" if count > 1 else taken[0].half.value
    return ("split " if any(len(each.shares) > 1 for each in taken) else "") + what


def reminder_form(scene: Scene) -> Form:
    name, lines = how_to_deal(terms_in_view(scene))
    return Form("reminder", name, [Glossary(lines)])
