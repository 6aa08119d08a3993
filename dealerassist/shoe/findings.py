"""What a hand's vault lets the shoe tell the table: cards to turn up, and quiet notes when a count is off.

No note or offer depends on which cards are face down, so none can give one away.
"""

from collections.abc import Iterator
from itertools import takewhile

from dealerassist.poker import showdown
from dealerassist.poker.hand import Hand
from dealerassist.poker.refusals import Refusal
from dealerassist.shoe.places import Use, face_up, not_entered
from dealerassist.shoe.tally import Tally
from dealerassist.shoe.trust import Trust
from dealerassist.shoe.vault import Vault
from dealerassist.table import rules
from dealerassist.table.entries import Board, Entry, Proceed, Show, UpCard, Void, VoidReason
from dealerassist.table.prompts import Answer, Prompt
from dealerassist.table.state import Table


def waiting(vault: Vault) -> list[int]:
    """The batches that lie face down. One that is in doubt holds back those behind it."""
    due = enumerate(vault.tally.order[: vault.tally.last_due + 1])
    return list(takewhile(vault.face_down, (number for number, places in due if not_entered(vault.hand, places))))


def turns_up(entry: Entry, vault: Vault) -> bool:
    """Whether this entry of the dealer's is the word to turn up what is face down."""
    tally = vault.tally.as_if_counted
    # If a street was bet on and none of its cards came, those before it may be another hand's.
    skipped = tally.open < len(tally.order) and tally.order[tally.open][-1].street <= vault.hand.street
    return isinstance(entry, Proceed) or (isinstance(entry, Show) and not (skipped and not tally[tally.open].reads))


def entries_ahead_of(entry: Entry, vault: Vault, table: Table) -> list[Board | UpCard]:
    """The waiting cards, as far as the rules take them and `entry` too. A refusal would name a face-down card."""
    made: list[Board | UpCard] = []
    for number in waiting(vault):
        entries = [
            UpCard(place.seat, cards[0]) if place.seat else Board(cards, closes_round=False, to=place.board)
            for place, cards in vault.turn_up(number).items()
        ]
        try:
            for each in entries:
                table = rules.apply(table, each)
            if isinstance(entry, Show) and entry.cards:
                rules.apply(table, entry)
        except Refusal:
            break
        made += entries
    return made


def prompts(vault: Vault) -> Iterator[Prompt]:
    hand, tally = vault.hand, vault.tally
    if not tally.drawn:
        return
    if batches := waiting(vault):
        yield from _offer(vault, batches)
    yield from next(([note] for number in range(len(tally.order)) if (note := _doubt(vault, number))), [])
    if hand.at_showdown and not vault.sealed >= set(hand.live) and not vault.knows_hole_cards:
        yield from ask_for_hands(hand, "The shoe cannot vouch for the hole cards.")


def ask_for_hands(hand: Hand, reason: str) -> Iterator[Prompt]:
    if seat := next((seat for seat in showdown.order(hand) if not hand.players[seat].shown), None):
        yield Prompt(f"{reason} Enter each hand as it is shown.", seat=seat, wants_cards=True, topic="shoe.hands")


def _offer(vault: Vault, batches: list[int]) -> Iterator[Prompt]:
    """While betting remains there is no answer: the backs show only that the shoe is keeping up."""
    hand, order, topic = vault.hand, vault.tally.order, "shoe.face-down"
    if not hand.game.is_stud:
        down = {place for number in batches for place in vault.face_down(number)}
        places = [place for number in batches for place in order[number] if place in down]
        backs = tuple(sum(place.board == board for place in places) for board in range(len(hand.boards)))
        name = hand.game.streets[places[0].street].name if len(batches) == 1 else "board"
        answers = (Answer("Turn it up", Proceed()),) if hand.at_showdown else ()
        yield Prompt(f"The shoe has read the {name}.", answers, topic=topic, face_down=backs)
    elif hand.at_showdown:
        yield Prompt("The shoe has read the up-cards.", (Answer("Turn them up", Proceed()),), topic=topic)


def _doubt(vault: Vault, number: int) -> Prompt | None:
    """A note on a batch that has been counted and is not believed, for as long as it matters."""
    hand, tally = vault.hand, vault.tally
    batch, places = tally[number], tally.order[number]
    is_uneven = batch.trust is Trust.UNEVEN
    if not batch.reads or not (number < tally.open or is_uneven):
        return None
    street, wants_cards = places[-1].street, bool(not_entered(hand, places))
    is_stale = not wants_cards and (face_up(places) or hand.stage > street)
    if is_stale or (vault.face_down(number) if wants_cards else vault.is_trusted(number)):
        return None
    if hand.game.streets[street].draw and not _draws_can_be_counted(tally, number):
        return None
    dealt = ("" if hand.game.is_stud else "the ") + hand.game.streets[street].name
    name = "the deal" if not number else "the rest of the hand" if is_uneven else dealt
    read, due = len(batch.reads), len(tally.places_from(number) if is_uneven else tally.places(number))
    answers: tuple[Answer, ...] = ()
    if batch.trust is Trust.CLASHING:
        text = f"A card that the shoe read for {name} is on the table already, or is no part of this game's deck."
        answers = (Answer("The deck is fouled", Void(VoidReason.FOULED_DECK)),)
    elif number in tally.out_of_order:
        text = f"The shoe read a card out of order in {name}."
    elif read == due:
        text = f"The shoe cannot vouch for {name}."
    else:
        burns = ", counting burns" if any(place.use is Use.BURN for place in places) else ""
        text = f"The shoe read {read} card{'s' * (read > 1)} for {name}, not {due}{burns}."
    text += " Enter what is face up." * wants_cards
    return Prompt(text, answers, wants_cards=wants_cards, topic=f"shoe.doubt-{number}")


def _draws_can_be_counted(tally: Tally, number: int) -> bool:
    """Not once the discards are shuffled back in, nor after a draw for which the dealer may not have burnt."""
    sizes = [len(places) for places in tally.order[: number + 1]]
    return 1 not in sizes and sum(sizes) < len(tally.hand.game.deck)
