"""The all-in helper, and making and paying the pots one instruction at a time."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from dealerassist.announce import results, rulebook
from dealerassist.announce.sentences import Sentence
from dealerassist.poker.hand import Hand, Phase
from dealerassist.poker.money import Chips, figures
from dealerassist.poker.moves import Seat
from dealerassist.poker.refusals import Refusal
from dealerassist.table.entries import SortAllIns
from dealerassist.view.forms import Menu, Tone, Words, row
from dealerassist.view.offers import Destination, Draft, Effect, Go, Kind, Offer, Scene, Speak, toggled

_IN_VIEW = 4


class ChipsInFront(Draft, frozen=True):
    hand_number: int
    seats: tuple[Seat, ...]
    # The one being asked about.
    seat: Seat
    entry: SortAllIns

    def with_bet(self, amount: Chips | None) -> "ChipsInFront":
        bets = {seat: bet for seat, bet in sorted({**self.entry.bets, self.seat: amount}.items()) if bet}
        return replace(self, entry=replace(self.entry, bets=bets))

    def marked(self, folded: tuple[Seat, ...], all_in: tuple[Seat, ...]) -> "ChipsInFront":
        return replace(self, entry=replace(self.entry, folded=folded, all_in=all_in))


class HelperView(NamedTuple):
    about: str
    seats: list[Offer]
    marks: list[Offer]
    outcome: str
    finish: Offer


def offers(scene: Scene) -> Iterator[Offer]:
    hand = scene.hand
    yield Offer("all-in-helper", "All-in helper", open_helper(hand), "Works out side pots")
    has_steps = hand and hand.gathering and hand.gathering.movements
    yield Offer("pot-steps", "Making the pots", first_step if has_steps else None, "Step by step")


def open_helper(hand: Hand | None) -> Effect | None:
    can_sort = hand and not hand.payouts and len(set(_with_chips(hand)) & set(hand.live)) > 1
    return Go(Destination.ALL_IN_HELPER) if can_sort else None


def first_draft(scene: Scene) -> ChipsInFront:
    hand = scene.table.hand
    assert hand
    seats, dead = _with_chips(hand), {seat: each.bet for seat, each in hand.players.items() if each.bet and each.folded}
    return ChipsInFront(scene.table.hand_number, seats, seats[0], SortAllIns(dead, tuple(sorted(dead))))


def helper(scene: Scene, draft: ChipsInFront) -> HelperView:
    seat, bets, folded, all_in = draft.seat, draft.entry.bets, draft.entry.folded, draft.entry.all_in
    about = "Count only this round's bets, those of folded seats too. A seat left blank is out of the hand."
    if scene.hand and scene.hand.phase is not Phase.STANDBY:
        about += " This takes the place of the bets entered, and the hand goes on in Standby."
    seats = []
    for each in draft.seats:
        label = f"Seat {each}" + (", folded" if each in folded else ", all in" if each in all_in else "")
        bet = figures(bets[each]) if each in bets else "–"
        seats.append(Offer(f"seat-{each}", label, replace(draft, seat=each), bet, selected=each == seat))
    most = max((bet for each, bet in bets.items() if each != seat), default=None)
    not_folded, not_all_in = (tuple(each for each in marked if each != seat) for marked in (folded, all_in))
    marks = [
        Offer("folded", "Folded", draft.marked(toggled(folded, seat), not_all_in), selected=seat in folded),
        Offer("all-in", "All in", draft.marked(not_folded, toggled(all_in, seat)), selected=seat in all_in),
        Offer("covers", "Covers", draft.with_bet(most) if most else None, "Matches the most"),
    ]
    finish = Offer("make-pots", "Make the pots", kind=Kind.PRIMARY)
    try:
        if scene.table.hand_number != draft.hand_number:
            raise Refusal("The next hand has been dealt.")
        outcome = "\n".join(step.caption for step in rulebook.side_pot_steps(scene.after(draft.entry).table))
        finish = finish._replace(effect=draft.entry)
    except Refusal as refusal:
        outcome = str(refusal)
    return HelperView(about, seats, marks, outcome if len(bets) > 1 else "", finish)


def first_step(scene: Scene) -> Effect | None:
    steps = rulebook.side_pot_steps(scene.table)
    return step_by_step("Making the pots", steps, 0, scene) if steps else None


def _with_chips(hand: Hand) -> tuple[Seat, ...]:
    """The seats that may have chips in front of them. One that went all in on an earlier street has none."""
    players = hand.players.items()
    return tuple(sorted(seat for seat, each in players if each.bet or each.can_act or seat in hand.uncounted))


def paying(hand: Hand, scene: Scene) -> Effect:
    """One pot at a time, in the order of giving, with what each player takes from it."""
    steps = []
    for _, group in groupby(hand.payouts, key=lambda payout: payout.pot):
        payouts = list(group)
        told = [*results.winners(scene.table, hand, payouts), *results.shares(scene.table, payouts)]
        steps.append(Sentence(" ".join(each.caption for each in told), " ".join(each.spoken for each in told)))
    return step_by_step("Paying the pots", steps, 0, scene)


def step_by_step(title: str, steps: Sequence[Sentence], place: int, _scene: Scene) -> Effect:
    first = max(0, min(place - 1, len(steps) - _IN_VIEW))
    lines = [
        Words(f"{number + 1}.  {step.caption}", Tone.LARGE if number == place else Tone.ASIDE)
        for number, step in enumerate(steps[first : first + _IN_VIEW], start=first)
    ]
    before, after = (partial(step_by_step, title, steps, other) for other in (place - 1, place + 1))
    back = Offer("back", "Step back", before if place else None, kind=Kind.QUIET)
    on = Offer("next", "Next step", after, kind=Kind.PRIMARY)
    if place + 1 == len(steps):
        on = on._replace(label="Done", effect=())
    return Speak(steps[place]), Menu("steps", title, [*lines, row(back, on)])
