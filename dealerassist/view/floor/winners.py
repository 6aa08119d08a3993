"""Naming who takes a pot: board by board, for the floor's ruling, or to mend an award."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from dealerassist.announce import results
from dealerassist.announce.names import short_name
from dealerassist.announce.sentences import capitalised, pot_name
from dealerassist.poker import pots
from dealerassist.poker.awards import Winners
from dealerassist.poker.hand import Payout
from dealerassist.poker.moves import Seat
from dealerassist.poker.refusals import Refusal
from dealerassist.table.entries import Award, Command, Correct, WrongWinner
from dealerassist.table.ledger import Ledger
from dealerassist.table.page import HandPage
from dealerassist.table.state import Table
from dealerassist.view.cards import on_board
from dealerassist.view.forms import Menu, Offers, Tone, Words, row
from dealerassist.view.offers import Effect, Kind, Offer, Scene, toggled


class Awarding(NamedTuple):
    """The pot that is to be given on the page with this id, and the command that gives it."""

    title: str
    page: int
    command: Callable[[Award], Command]
    # Given where the pot has been paid already: other ways to put it right.
    others: tuple[Offer, ...] | None = None


def next_pot(title: str, scene: Scene, *, stands: bool = False) -> Effect:
    return partial(_winners, Awarding(title, scene.ledger.current.id, lambda award: award), Award(stands=stands))


def wrong_winner(page: HandPage, scene: Scene, editor: Callable[[int, Scene], Menu | None]) -> Effect | None:
    """Where there were several pots, it first asks which."""
    hand = page.table.hand
    if hand is None or not hand.payouts:
        return None
    paying = [line for line in page.lines if line.counts and line.payouts]
    # Where the last hand left won, the slip may be a fold.
    folds = (line for line in paying if not isinstance(line.entry, Award))
    others = tuple(Offer("editor", "Change the last entry", partial(editor, line.record.id)) for line in folds)[-1:]

    def ask(id: int, label: str, note: str, command: Callable[[Award], Command]) -> Offer:
        awarding = Awarding(f"Who should have had the pot in hand {page.table.hand_number}?", page.id, command, others)
        return Offer(f"pot-{id}", label, partial(_winners, awarding, Award()), note)

    count, offers = len(pots.pots(hand)), []
    if page is scene.ledger.last_paid:
        for number in sorted({payout.pot for payout in hand.payouts}):
            given = _told(page.table, [each for each in hand.payouts if each.pot == number])
            name = capitalised(pot_name(number, count))
            offers.append(ask(number, name, given.removeprefix(f"{name}. "), partial(WrongWinner, pot=number + 1)))
    else:
        for line in paying:
            offers.append(ask(line.record.id, _told(page.table, line.payouts), "", partial(Correct, line.record.id)))
    if len(offers) == 1:
        return offers[0].effect
    return Menu("which-pot", "Which was wrong?", [Offers(offers, columns=1)], lasting=True)


def _winners(awarding: Awarding, award: Award, scene: Scene) -> Menu | None:
    """Asks who takes the pot, and says what `award` comes to."""
    table = _table(scene.ledger, awarding.page)
    hand, is_mending = table.hand, awarding.others is not None
    if hand is None or (hand.over and not is_mending):
        return None
    boards = [Winners(award.seats, award.low), *(award.later or [Winners(())] * (len(hand.boards) - 1))]
    # A seat with no hand can be picked too, since that may be the very mistake. Several boards leave no room for it.
    seats = sorted(hand.live if boards[1:] else hand.players)

    def pick(place: int, half: str, seat: Seat) -> Offer:
        picked = getattr(boards[place], half)
        first, *later = (
            replace(each, **{half: toggled(picked, seat)}) if number == place else each
            for number, each in enumerate(boards)
        )
        changed = replace(award, seats=first.seats, low=first.low, later=tuple(later))
        offer = scene.seat_offer(seat, partial(_winners, awarding, changed), selected=seat in picked)
        # They may have got up since.
        held_by = table.seats.get(table.seat_of(table.dealt_to[seat]) or 0) or table.guests[table.dealt_to[seat]]
        name = short_name(held_by.name, among=[each.name for each in table.seats.values()])
        offer = offer._replace(id=f"{half}-{place}-{seat}", note=name)
        return offer if seat in hand.live else offer._replace(note="No hand", kind=Kind.QUIET)

    halves = {"seats": "One seat, or several to split it"}
    if hand.game.low:
        halves = {"seats": "High half, or the whole pot", "low": "Low half"}
    parts = [
        Offers([pick(place, half, seat) for seat in seats], on_board(hand, place, name), min(5, len(seats)))
        for place in range(len(boards))
        for half, name in halves.items()
    ]
    give = Offer("award", "Award", kind=Kind.PRIMARY)
    outcome, give = _outcome(scene, awarding, award, give) if all(each.seats for each in boards) else ("", give)
    ending = Words(outcome, Tone.OUTCOME, 1 + len(boards)), row(*awarding.others or (), give)
    return Menu("winners", awarding.title, [*parts, *ending], lasting=is_mending)


def _outcome(scene: Scene, awarding: Awarding, award: Award, give: Offer) -> tuple[str, Offer]:
    why = "By the floor's ruling. " * award.stands
    try:
        scene.after(awarding.command(award))
    except Refusal as refusal:
        why, award = f"{refusal} ", replace(award, stands=True)
        if not scene.allows(awarding.command(award)):
            return str(refusal), give
        give = give._replace(label="The floor overrules", kind=Kind.DANGER)
    command = awarding.command(award)
    before, after = (_table(each, awarding.page) for each in (scene.ledger, scene.after(command)))
    was, now = (each.hand.payouts if each.hand else () for each in (before, after))
    given = [each for each in now if each not in was]
    return why + _told(after, given), give._replace(effect=command)


def _table(ledger: Ledger, page: int) -> Table:
    return next((each.table for each in ledger.pages if each.id == page), Table())


def _told(table: Table, payouts: Sequence[Payout]) -> str:
    return " ".join(each.caption for each in results.winners(table, table.hand, payouts)) if table.hand else ""
