"""Changing an entry in place, in this hand or the last."""

from collections.abc import Iterator

from msgspec.structs import replace

from dealerassist.announce import rulebook
from dealerassist.announce.log import brief
from dealerassist.announce.wording import wording
from dealerassist.poker.cards import Cards, labels
from dealerassist.table import entries
from dealerassist.view.floor import edit_bets
from dealerassist.view.floor.edit_bets import Edit
from dealerassist.view.floor.winners import wrong_winner
from dealerassist.view.forms import Menu, Offers, Tone, Words, ask_seat, remark
from dealerassist.view.offers import AskCards, Effect, Kind, Offer, Scene

_OF_ONE_SEAT = (
    entries.Turn | entries.OutOfTurn | entries.Straddle | entries.First | entries.Kill | entries.Muck | entries.Buy
) | (entries.Show | entries.UpCard)


def editor(record: int, scene: Scene) -> Menu | None:
    """It lasts, because a shoe may well start the next hand while the last is being put right."""
    for page in scene.ledger.pages:
        for line in page.lines:
            if line.record.id == record and not line.struck:
                edit = Edit(scene, page, line)
                title = f"Previous hand: {brief(line)}" if edit.is_last_hand else brief(line)
                return Menu("editor", title, list(_parts(edit)), lasting=True)
    return None


def _parts(edit: Edit) -> Iterator[Offers | Words]:
    line, held = edit.line, _held(edit.line.entry)
    if line.problem:
        yield Words(f"This no longer fits. {line.problem}", Tone.PROBLEM)
    else:
        yield remark(rulebook.rule_for(line))
    if line.entry != line.record.entry:
        yield remark(f"First entered as: {wording(line.record.entry)}")
    yield edit_bets.amounts(edit)
    cards = [Offer(f"card-{card}", card.label, _ask_cards(edit, (card,)), picture=card) for card in held]
    yield Offers(cards, "Tap the card that is wrong", 7)
    strike = edit.offer("strike", "Strike it out", None, kind=Kind.DANGER)
    offers = Offers([*edit_bets.offers(edit), *_other_offers(edit), strike], columns=4)
    if offers.shown:
        yield offers
    elif isinstance(line.entry, entries.Deal):
        yield Words("A deal cannot be changed. Undo it, or call a misdeal.")
    elif edit.is_last_hand:
        yield Words("Any other change would alter the hand now being played. To move its pot, use Wrong winner.")


def _other_offers(edit: Edit) -> Iterator[Offer]:
    entry = edit.line.entry
    if len(held := _held(entry)) > 1:
        yield Offer("all-cards", "Change them all", _ask_cards(edit, held))
    if isinstance(entry, entries.Award):
        yield Offer("winner", "Another winner", wrong_winner(edit.page, edit.scene, editor))
    elif isinstance(entry, entries.Show):
        yield edit.offer("muck", "Mucked", entries.Muck(entry.seat))
    if isinstance(entry, _OF_ONE_SEAT) and not (isinstance(entry, entries.Show) and entry.opened):
        moved = {seat: replace(entry, seat=seat) for seat in edit.line.before.seats}
        seats = [seat for seat, fact in moved.items() if edit.allows(fact)]
        yield Offer("seat", "Another seat", ask_seat(edit.scene, "Which seat?", seats, lambda s: edit.make(moved[s])))


def _held(entry: entries.Fact) -> Cards:
    if isinstance(entry, entries.UpCard):
        return (entry.card,)
    return entry.cards if isinstance(entry, entries.Board | entries.Show) else ()


def _ask_cards(edit: Edit, wrong: Cards) -> AskCards | None:
    entry, hand = edit.line.entry, edit.page.table.hand
    if hand is None:
        return None

    def swapped(right: Cards) -> Effect:
        if isinstance(entry, entries.UpCard):
            return edit.make(replace(entry, card=right[0]))
        swaps = dict(zip(wrong, right, strict=True))
        return edit.make(replace(entry, cards=tuple(swaps.get(card, card) for card in _held(entry))))

    free = set(hand.game.deck).difference(hand.public_cards, _held(entry)).union(wrong)
    return AskCards("swap", f"In place of {labels(wrong)}", len(wrong), swapped, free)
