"""The menu behind "Something went wrong". Its buttons keep their places, so that a hand can learn them."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from dealerassist.announce import rulebook
from dealerassist.commands.controls import Undo
from dealerassist.poker.refusals import FloorNeeded, Refusal
from dealerassist.table import entries
from dealerassist.table.entries import Deal, Fault, FaultKind, Void, VoidReason
from dealerassist.view.floor import all_ins, catching_up, turns
from dealerassist.view.floor.editor import editor
from dealerassist.view.floor.winners import wrong_winner
from dealerassist.view.forms import Menu, Offers, Tone, Words, ask_seat, row
from dealerassist.view.offers import Destination, Effect, Go, Kind, Note, Offer, Scene

_ON_THE_BOARD = {
    FaultKind.EARLY_BOARD: "Board card too early",
    FaultKind.FOUR_CARD_FLOP: "Four-card flop",
    FaultKind.NO_BURN: "No burn",
}


def trouble(scene: Scene) -> Menu:
    rejoin, missed_bet, deal_in, count_pots = catching_up.offers(scene)
    blocks = {
        "The deal": [*_slips(scene), deal_in],
        "The play": [turns.out_of_turn(scene), turns.skipped(scene), missed_bet, _wrong_winner(scene)],
        "The pots": [*all_ins.offers(scene), count_pots],
        "The table": [rejoin, *_table(scene)],
    }
    if scene.table.cash:
        blocks["The pots"].append(scene.offer("chop", "Chop", entries.Chop(), "The blinds go back"))
    parts = [Offers(offers, name, 4, keeps_places=True) for name, offers in blocks.items()]
    return Menu("trouble", "Something went wrong", parts, lasting=True)


def _wrong_winner(scene: Scene) -> Offer:
    page = scene.ledger.last_paid
    note = "Of the hand before" if page and page is not scene.ledger.current else ""
    return Offer("winner", "Wrong winner", wrong_winner(page, scene, editor) if page else None, note)


def _table(scene: Scene) -> list[Offer]:
    if scene.table.standby:
        label, told = "End Standby", "The bets are followed again from the next hand."
    else:
        label = "Standby"
        told = "Standby from the next hand. Enter no bets: the button, blinds and showdown are still kept."
    return [
        scene.offer("lost-track", "Lost track", entries.LostTrack(), "Standby for this hand"),
        Offer("standby", label, (entries.SetStandby(not scene.table.standby), Note(told)), "From the next hand"),
        Offer("hold", "Hold", Go(Destination.HOLD), "A dispute", Kind.PRIMARY),
    ]


def _slips(scene: Scene) -> Iterator[Offer]:
    """Each is entered at once, and leaves its procedure on the screen."""
    hand, name = scene.hand, "Card exposed"
    yield _void(scene, "Misdeal", VoidReason.MISDEAL)
    seats = hand.live if hand else ()
    ask = ask_seat(scene, "Whose card?", seats, lambda seat: _enter(name, Fault(FaultKind.EXPOSED_CARD, seat)))
    yield Offer("exposed", name, ask)
    yield _void(scene, "Fouled deck", VoidReason.FOULED_DECK, "A joker, or two alike")
    if (hand.terms if hand else scene.table.terms).game.board_size:
        for kind, label in _ON_THE_BOARD.items():
            yield Offer(kind.value, label, _enter(label, Fault(kind)) if scene.allows(Fault(kind)) else None)


def _void(scene: Scene, label: str, reason: VoidReason, note: str = "") -> Offer:
    def ask(why: str, yes: str, void: Void) -> Menu:
        voiding = Offer("void", yes, _enter(label, void), kind=Kind.DANGER)
        playing_on = Offer("no", "Play on", (), kind=Kind.PRIMARY)
        return Menu("void", label, [Words(why, Tone.LARGE), row(voiding, playing_on)])

    void, offer = Void(reason), Offer(reason.value, label, None, note)
    try:
        scene.after(void)
    except FloorNeeded as refusal:
        return offer._replace(effect=ask(str(refusal), "The floor overrules", replace(void, stands=True)))
    except Refusal:
        return offer
    if reason is VoidReason.FOULED_DECK:
        # It would end the hand at any stage, so one stray tap must not do it.
        return offer._replace(effect=ask(rulebook.FOULED_DECK, "Void the hand", void))
    return offer._replace(effect=_enter(label, void))


def _enter(title: str, slip: Void | Fault) -> Effect:
    return slip, partial(_procedure, title, slip)


def _procedure(title: str, slip: Void | Fault, scene: Scene) -> Menu | None:
    line = next((line for line in reversed(scene.lines) if line.entry == slip), None)
    if line is None:
        return None
    is_latest = scene.ledger.current.records[-1] == line.record
    answers = [Offer("undo", "Undo", Undo(), kind=Kind.QUIET)] if is_latest else []
    if isinstance(slip, Void):
        answers.append(scene.offer("deal", "Deal again", Deal(), kind=Kind.PRIMARY))
    else:
        if slip.kind is FaultKind.EXPOSED_CARD and scene.allows(Void()):
            answers.append(Offer("misdeal", "Misdeal", _enter("Misdeal", Void())))
        answers.append(Offer("done", "Done", (), kind=Kind.PRIMARY))
    return Menu("procedure", title, [Words(rulebook.rule_for(line), Tone.LARGE), Offers(answers, "", len(answers))])
