"""The whole table screen at one moment."""

from functools import cached_property, partial
from itertools import groupby

from msgspec import Struct

from dealerassist.announce.announcer import title
from dealerassist.announce.log import Mark, brief
from dealerassist.announce.sentences import by_name, capitalised, name_at
from dealerassist.poker.money import figures
from dealerassist.poker.stakes import Terms
from dealerassist.table import entries
from dealerassist.table.page import HandPage, Line
from dealerassist.table.state import Table
from dealerassist.view import cards
from dealerassist.view.floor.editor import editor
from dealerassist.view.forms import Menu, Offers, undo_and_redo
from dealerassist.view.offers import Kind, Offer, Scene
from dealerassist.view.table import advice, panel, reading
from dealerassist.view.table.felt import FeltView, as_shown, felt_view
from dealerassist.view.table.headline import Figure, headline
from dealerassist.view.table.taps import Taps

_MOST_RECENT = 5
_BROKEN = Figure("The players move", "This table is broken")


class TableView(Struct, frozen=True, kw_only=True, dict=True):
    game: str
    stakes: str
    is_hand_for_hand: bool
    figures: tuple[Figure, ...]
    caption: str
    felt: FeltView
    seats: list[Offer]
    board: Offer
    keys: tuple[Offer, ...]
    # Undo, Redo and Earlier.
    fixed: tuple[Offer, ...]
    # The newest comes last. They are only read: Earlier leads to them.
    recent: tuple[Offer, ...]
    panel: panel.Rows
    # Either takes the place of the `keys`.
    hands: tuple[reading.HandReading, ...]
    reminders: tuple[tuple[str, str], ...]

    @cached_property
    def offers(self) -> dict[str, Offer]:
        """By id."""
        groups = self.seats, [self.board], self.keys, self.fixed, *self.panel
        return {offer.id: offer for group in groups for offer in group if offer.id}


def table_view(scene: Scene, taps: Taps, said: str = "") -> TableView:
    table, hand = scene.table, scene.hand
    terms, is_betting = reading.terms_in_view(scene), hand is not None and hand.in_play
    board = Offer("board", "Board", cards.public_cards) if hand else Offer("board", "")
    read = next((prompt for prompt in scene.prompts if prompt.face_down), None)
    # While betting remains the shoe turns up no card, and the board is entered as it lies.
    if read and read.answers and scene.allows(read.answers[0].entry):
        board = board._replace(label=read.answers[0].label, effect=read.answers[0].entry)
    (undo, redo), has_entries = undo_and_redo(scene), any(map(_open_to_change, scene.ledger.pages))
    felt = felt_view(table, taps, read.face_down if read else ())
    return TableView(
        game=title(terms),
        stakes=_stakes(terms),
        is_hand_for_hand=table.hand_for_hand is not None,
        figures=(_BROKEN,) if scene.is_broken and not hand else headline(as_shown(table)),
        caption=taps.hint(hand) or _with_moves(said, scene) or advice.when_silent(table),
        felt=felt,
        seats=[scene.seat_offer(each.seat, taps.seat(hand, each.seat)) for each in felt.seats],
        board=board,
        keys=panel.keys(hand, taps),
        fixed=(
            undo if taps == Taps() else Offer("undo", "Undo", Taps(), "the last tap"),
            redo,
            Offer("earlier", "Earlier", _every_entry if has_entries else None, kind=Kind.QUIET),
        ),
        recent=tuple(map(_in_the_strip, _plays(scene.ledger.current)[-_MOST_RECENT:])),
        panel=panel.rows(scene, taps),
        hands=() if is_betting else reading.hands_to_read(scene),
        reminders=() if is_betting else reading.reminders(scene),
    )


def moment(table: Table) -> object:
    """What half an entry depends on. A card from a device does not change it, unless it ends the round."""
    hand = table.hand
    return hand and (table.hand_number, hand.phase, hand.stage, len(hand.moves), len(hand.payouts), hand.live)


def _with_moves(said: str, scene: Scene) -> str:
    """A move stays up between hands, whatever has been said since."""
    moving = () if scene.hand else (each.sentence.caption for each in scene.moves)
    return " ".join((said, *(each for each in moving if each not in said))).strip()


def _stakes(terms: Terms) -> str:
    stakes = terms.stakes
    if terms.bomb:
        return f"Each puts in {figures(terms.ante)}"
    if not stakes.big_blind:
        return "No blinds are set"
    ante = f", ante {figures(terms.ante or stakes.bb_ante)}" if terms.ante or stakes.bb_ante else ""
    if terms.game.is_stud:
        return f"Bets {figures(terms.small_bet)} / {figures(terms.big_bet)}{ante}"
    return f"Blinds {figures(stakes.small_blind)} / {figures(stakes.big_blind)}{ante}"


def _every_entry(scene: Scene) -> Menu:
    pages = {"This hand": scene.ledger.current, "Previous hand": scene.ledger.previous}
    parts = [
        Offers([*map(_in_the_list, lines)], name + street)
        for name, page in pages.items()
        for street, lines in groupby(reversed(_open_to_change(page)) if page else (), _street)
    ]
    return Menu("earlier", "Tap an entry to change it", parts, lasting=True)


def _street(line: Line) -> str:
    hand = line.before.hand
    if hand is None or hand.over:
        return ", afterwards"
    return f", {hand.game.streets[hand.street].name}" if hand.in_play else ", showdown"


def _plays(page: HandPage) -> list[Line]:
    plays = (each for each in _open_to_change(page) if isinstance(each.entry, entries.Play))
    return [each for each in plays if each.before.cash == page.table.cash]


def _open_to_change(page: HandPage) -> list[Line]:
    """With the comings, goings and sales since the deal, which may stand in the way of a correction."""
    kinds = entries.Play | entries.Sit | entries.Leave | entries.Buy
    return [line for line in page.lines if isinstance(line.entry, kinds) and line.before.hand and not line.struck]


def _in_the_strip(line: Line) -> Offer:
    """Players go by their names, as they do in the caption and on Undo."""
    offer = _offer(line)
    return offer._replace(label=capitalised(by_name(line.before, offer.label.removesuffix(".")).caption), effect=None)


def _in_the_list(line: Line) -> Offer:
    """A long name in the label would cut off the action."""
    offer, seat = _offer(line), line.moves[-1].seat if line.moves and isinstance(line.entry, entries.Act) else None
    return offer._replace(note=offer.note or (name_at(line.before, seat) if seat else ""))


def _offer(line: Line) -> Offer:
    """The note says how it came to be there, unless it was simply tapped."""
    origin = line.record.origin
    note = "" if origin is entries.Origin.ENTERED else origin.value
    note = (
        Mark.CONFLICT.value if line.problem else Mark.CORRECTED.value if line.corrected or line.real_winners else note
    )
    kind = Kind.DANGER if line.problem else Kind.PLAIN
    return Offer(f"entry-{line.record.id}", brief(line), partial(editor, line.record.id), note, kind)
