"""A picture's part in the evening: it holds the hands, asks what it must, and enters them with the dealer's award."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from msgspec.structs import replace

from dealerassist.announce.results import hand_name
from dealerassist.announce.sentences import Sentence, capitalised, cards, say, who
from dealerassist.camera.recogniser import Reading
from dealerassist.camera.showdown import settling
from dealerassist.camera.showdown.settling import Contest
from dealerassist.camera.showdown.tabled import Position, Slot, Tabled, cards_of, tabled
from dealerassist.poker.awards import unpaid
from dealerassist.poker.cards import Card, Cards, labels
from dealerassist.poker.hand import Hand, Phase
from dealerassist.poker.moves import Seat
from dealerassist.poker.refusals import Refusal
from dealerassist.table.entries import Award, Board, Correct, Entry, Fact, Origin, Show, UpCard
from dealerassist.table.page import Line
from dealerassist.table.prompts import Answer, Follower, Prompt
from dealerassist.table.state import Table


class Ask(StrEnum):
    """What stands between a picture and the award, in the order of asking."""

    NO_HANDS = "picture.no-hands"
    CARD = "picture.card"
    DOUBLED = "picture.doubled"
    GROUPING = "picture.grouping"
    SEAT = "picture.seat"
    AWARD = "picture.award"
    NOTHING = "picture.nothing"


class PictureQuestion(NamedTuple):
    kind: Ask
    text: str
    position: Position | None = None
    """The card that is asked about."""
    choices: Cards = ()
    hand: int | None = None
    """The number of the hand that is asked about, while it may yet prove to be nobody's."""
    seats: tuple[Seat, ...] = ()


def showdown_of(table: Table) -> Hand:
    """The hand whose cards may be read. Raises a `Refusal` while a picture could show a hand that is still live."""
    hand = table.hand_in_progress
    if hand is None:
        raise Refusal("There is no hand to read. Deal first.")
    if hand.in_play:
        raise Refusal("The betting is not over. The cards are read at the showdown.")
    return hand


class PictureFollower(Follower[None]):
    """It keeps the names of the cards until their hand ends, and never the picture."""

    source = "camera"

    def __init__(self) -> None:
        self._tabled: Tabled | None = None
        self._taken_in = 0, 0
        """The hand's number, and how many boards it then had."""

    def see(self, reading: Reading, table: Table) -> list[Fact]:
        """Take this picture in place of the last. Gives the entries for its board, if that is certain."""
        hand = showdown_of(table)
        self._tabled, self._taken_in = tabled(reading, hand), (table.hand_number, len(hand.boards))
        return list(settling.new_boards(self._tabled, hand))

    def tabled(self, table: Table) -> Tabled | None:
        hand = table.hand_in_progress
        return self._tabled.with_entered(hand) if self._tabled and hand else None

    def question(self, table: Table) -> PictureQuestion | None:
        picture = self.tabled(table)
        return (_doubt(picture) or _next_step(picture, table, showdown_of(table))) if picture else None

    def sentences(self, table: Table) -> Iterator[Sentence]:
        """The best hand, once it is certain. Where several pots or halves are played for, the award names each."""
        if picture := self.tabled(table):
            found = settling.contests(picture, showdown_of(table))
            if len(found) == 1 and len(winners := found[0].winners) == 1:
                name = hand_name(found[0].values[winners[0]], found[0].beaten)
                yield say("Best hand: {}.", cards(cards_of(picture.hands[winners[0]])))
                yield say("{}.", name)

    # The dealer's answers.

    def correct(self, position: Position, card: Card, table: Table, lines: Sequence[Line]) -> list[Correct]:
        """Put this card in that place. Gives the corrections that the hand's entries then need."""
        picture = self._tabled = self._current(table).corrected(position, card)
        settled = (slot for slot in picture.slots.values() if not slot.choices)
        changes = {slot.entered: slot.card for slot in settled if slot.entered and slot.card}
        mended = ((line, _with_cards(line.entry, changes)) for line in lines if line.counts)
        return [Correct(line.record.id, entry) for line, entry in mended if entry != line.entry]

    def accept_grouping(self, table: Table) -> None:
        self._tabled = replace(self._current(table), clear=True)

    def leave_out(self, number: int, table: Table) -> None:
        self._tabled = self._current(table).without(number)

    def entries(self, table: Table, claim: tuple[int, Seat] | None = None) -> list[Fact]:
        """All that can be entered, the award too if nothing is left to ask. `claim` says whose one more hand is."""
        picture, hand = self._current(table), showdown_of(table)
        picture = settling.claimed(picture, *claim) if claim else picture
        return settling.show_entries(picture, hand) + settling.award_entries(picture, table, hand)

    # As a follower.

    def follow(self, table: Table, entry: Entry | None) -> None:
        hand = table.hand
        if hand is None or hand.in_play or (table.hand_number, len(hand.boards)) != self._taken_in:
            self._tabled = None

    def before(self, entry: Entry, origin: Origin, table: Table) -> Sequence[Entry]:
        """`award` confirms the picture, and `award SEAT` also says whose the one winning hand is."""
        question = self.question(table) if isinstance(entry, Award) else None
        if question and question.kind is Ask.AWARD and entry == Award():
            return self.entries(table)
        if question and question.hand is not None:
            for seat in question.seats:
                if entry == self._claim_entry(question.hand, seat, table):
                    picture = settling.claimed(self._current(table), question.hand, seat)
                    return settling.show_entries(picture, showdown_of(table))
        return ()

    def prompts(self, table: Table) -> Sequence[Prompt]:
        question = self.question(table)
        if question is None or question.kind is Ask.NOTHING:
            return ()
        answers: tuple[Answer, ...] = ()
        if question.hand is not None:
            answers = tuple(
                Answer(f"Seat {seat}", self._claim_entry(question.hand, seat, table)) for seat in question.seats
            )
        elif question.kind is Ask.AWARD:
            answers = (Answer("Award", Award()),)
        return (Prompt(question.text, answers, topic=question.kind),)

    def _current(self, table: Table) -> Tabled:
        if picture := self.tabled(table):
            return picture
        raise Refusal("The hand has moved on since that picture.")

    def _claim_entry(self, number: int, seat: Seat, table: Table) -> Entry:
        """The one entry that says whose this hand is: the award itself, if the hand takes everything."""
        picture, hand = self._current(table), showdown_of(table)
        takes_all = all(contest.winners == [number] for contest in settling.contests(picture, hand))
        return Award((seat,)) if takes_all and len(unpaid(hand)) == 1 else Show(seat, cards_of(picture.hands[number]))


def _doubt(picture: Tabled) -> PictureQuestion | None:
    if not picture.hands:
        return PictureQuestion(Ask.NO_HANDS, "No hand can be seen. Lay each flat and face up, apart from the others.")
    for position, slot in picture.slots.items():
        if slot.in_doubt:
            number = position[0] - len(picture.boards)
            text = _about_card(slot, "on the board" if number < 0 else "in a hand")
            stray = None if number < 0 or number in picture.owners else number
            return PictureQuestion(Ask.CARD, text, position, slot.choices, stray)
    if picture.doubled:
        text = f"{picture.doubled[0].label} is in two places. Correct one, or check the deck."
        return PictureQuestion(Ask.DOUBLED, text)
    if not picture.clear:
        return PictureQuestion(Ask.GROUPING, "The cards do not lie clearly apart. Are they grouped right?")
    return None


def _about_card(slot: Slot, where: str) -> str:
    if slot.card is None:
        return f"A card {where} was not read. What is it?"
    if slot.entered:
        return f"The picture has {slot.card.label} where {slot.entered.label} was entered. Which is right?"
    return f"A card {where} is unclear. Is it {slot.card.label}?"


def _next_step(picture: Tabled, table: Table, hand: Hand) -> PictureQuestion:
    count, live = len(picture.hands), len(hand.live)
    # In standby no folds were entered, so there are always more seats than hands.
    is_short = count < live and hand.phase is not Phase.STANDBY
    note = f"Only {count} of the {live} hands can be seen. " if is_short else ""
    note += "Some cards are not in full view, and were left out. " if picture.left_out else ""
    if (number := settling.hand_to_ask(picture, hand)) is not None:
        text = f"{note}Whose hand is {labels(cards_of(picture.hands[number]))}?"
        return PictureQuestion(Ask.SEAT, text, hand=number, seats=tuple(settling.unclaimed(picture, hand)))
    if settling.award_entries(picture, table, hand):
        return PictureQuestion(Ask.AWARD, f"{note}Check the cards, then award the pot.")
    return PictureQuestion(Ask.NOTHING, f"{note}The pots cannot be paid from this picture alone.")


def _with_cards(entry: Fact, changes: dict[Card, Card]) -> Fact:
    if isinstance(entry, Board | Show):
        return replace(entry, cards=tuple(changes.get(card, card) for card in entry.cards))
    return replace(entry, card=changes.get(entry.card, entry.card)) if isinstance(entry, UpCard) else entry


class GroupResult(NamedTuple):
    group: int
    """Its place in `Tabled.groups`."""
    title: str
    lines: tuple[str, ...] = ()
    playing: frozenset[Card] = frozenset()
    """The cards that play in a winning hand."""
    wins: bool = False


def results(picture: Tabled, table: Table, hand: Hand) -> tuple[list[GroupResult], list[GroupResult]]:
    """The boards, and the hands with the best first, in words for the screen."""
    found, count = settling.contests(picture, hand), len(picture.boards)
    boards = [
        GroupResult(place, f"Board {place + 1}" if count > 1 else "Board", playing=_playing(found, place))
        for place in range(count)
    ]
    strengths = {number: value.strength for number, value in found[0].values.items()} if found else {}
    numbers = sorted(range(len(picture.hands)), key=lambda number: strengths.get(number, ()), reverse=True)
    hands = [_hand_result(picture, table, found, number) for number in numbers]
    return boards, sorted(hands, key=lambda result: not result.wins)


def _playing(found: list[Contest], place: int) -> frozenset[Card]:
    """The first board also holds the cards that every run shares."""
    values = (each.values[number] for each in found if place in (0, each.board) for number in each.winners)
    return frozenset(card for value in values for card in value.cards)


def _hand_result(picture: Tabled, table: Table, found: list[Contest], number: int) -> GroupResult:
    won = [each for each in found if number in each.winners]
    verdict = "" if not won else "ties" if all(len(each.winners) > 1 for each in won) else "wins"
    owner = who(table, picture.owners[number]).caption if number in picture.owners else ""
    lines = tuple(_result_line(each, number, found) for each in found if number in each.values)
    playing = frozenset(card for each in won for card in each.values[number].cards)
    title = capitalised(f"{owner} {verdict}".strip() or ("beaten" if lines else "folded" if found else "hand"))
    return GroupResult(len(picture.boards) + number, title, lines, playing, bool(won))


def _result_line(contest: Contest, number: int, found: list[Contest]) -> str:
    """The hand's worth, and where several boards or halves are played for, in which and whether it is best."""
    is_best = number in contest.winners
    name = hand_name(contest.values[number], contest.beaten if is_best else None)
    board = [f"board {contest.board + 1}"] if found[-1].board else []
    half = ["low" if contest.low else "high"] if any(each.low for each in found) else []
    return capitalised(f"{' '.join(board + half)}: {name}{' (best)' * is_best}" if found[1:] else name)
