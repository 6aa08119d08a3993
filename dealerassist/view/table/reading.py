"""What there is to read while nobody is betting. It lies where the big buttons were, so no stray tap can land."""

from collections.abc import Iterator
from typing import NamedTuple

from dealerassist.announce import procedures
from dealerassist.announce.announcer import title
from dealerassist.announce.results import hand_name
from dealerassist.announce.sentences import capitalised, pot_name
from dealerassist.poker import awards, pots
from dealerassist.poker.cards import Cards
from dealerassist.poker.hand import Half, Hand, Payout, Phase
from dealerassist.poker.moves import Seat
from dealerassist.poker.stakes import Terms
from dealerassist.table import hands
from dealerassist.view.cards import on_board
from dealerassist.view.forms import Form, Glossary
from dealerassist.view.offers import Scene
from dealerassist.view.table import advice
from dealerassist.view.table.felt import as_shown, verdict


class HandReading(NamedTuple):
    seat: Seat
    name: str
    cards: Cards
    # The pots that these cards take, if any.
    takes: str


def hands_to_read(scene: Scene) -> tuple[HandReading, ...]:
    """When the game is about to change, how to deal it matters more than the last hand. So does a move."""
    last = as_shown(scene.table).hand
    return readings(last) if last and last.game == terms_in_view(scene).game and not _moves(scene) else ()


def reminders(scene: Scene) -> tuple[tuple[str, str], ...]:
    """Headings and sentences. A game's rules are given only until it has been dealt."""
    hand, last, terms = scene.hand, scene.table.hand, terms_in_view(scene)
    if hand and hand.phase is not Phase.STANDBY:
        return tuple(advice.at_showdown(hand))
    if last and last.game == terms.game:
        return _moves(scene)
    later = {street.name.capitalize() for street in terms.game.streets[1:]}
    return _moves(scene) or tuple(line for line in procedures.reminder(terms) if line[0] not in later)


def _moves(scene: Scene) -> tuple[tuple[str, str], ...]:
    is_followed = scene.hand and scene.hand.phase is not Phase.STANDBY
    return () if is_followed else tuple((each.name.caption, each.where) for each in scene.moves)


def terms_in_view(scene: Scene) -> Terms:
    """This hand's or, between hands, the next one's, which in a mixed game may differ."""
    return scene.hand.terms if scene.hand else hands.next_terms(scene.table)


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
    terms = terms_in_view(scene)
    return Form("reminder", title(terms), [Glossary(procedures.reminder(terms))])
