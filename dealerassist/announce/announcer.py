"""What to say about each step. Everything here is worked out from public state, so it cannot leak a card."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from dealerassist.announce import deals, procedures, results
from dealerassist.announce.sentences import (
    ORDINALS,
    Fragment,
    Sentence,
    aloud,
    always,
    amount,
    cards,
    joined,
    named,
    say,
    teach,
    urgently,
    which,
    who,
)
from dealerassist.announce.turns import position, turn
from dealerassist.announce.wording import wording
from dealerassist.poker.cards import Cards
from dealerassist.poker.hand import Ending, Hand, Phase
from dealerassist.poker.money import Chips
from dealerassist.poker.moves import Action, Move
from dealerassist.poker.pots import pots
from dealerassist.poker.pushed import Ground
from dealerassist.poker.stakes import Terms
from dealerassist.table import button, entries, rules, settling
from dealerassist.table.entries import Origin
from dealerassist.table.orders import PlayerId
from dealerassist.table.page import Line
from dealerassist.table.report import CashedOut, Goods
from dealerassist.table.state import Table

_WAGERS = {Action.BET: "{} bets {}.", Action.RAISE: "{} raises to {}.", Action.COMPLETE: "{} completes to {}."}


def announce(lines: Sequence[Line]) -> Iterator[Sentence]:
    """One step's lines: what happened in each, then where the action has got to or what the next hand brings."""
    for line in lines:
        yield from events(line)
    first, table, last = lines[0].before, lines[-1].after, lines[-1]
    before = None if isinstance(last.entry, entries.Deal) else first.hand
    if table.hand_in_progress and table.hand and (isinstance(last.entry, entries.Play) or table.hand != before):
        yield from turn(table, table.hand, before)
    if (tied := settling.tied(table)) and tied != settling.tied(first):
        names = [_guest(table, out.player) for out in tied.values()]
        yield say("Who had more chips: " + " or ".join(["{}"] * len(names)) + "?", *names)
    yield from deals.next_hand(first, table)


def repeat(table: Table) -> Iterator[Sentence]:
    hand = table.hand
    if hand is None or (hand.over and (hand.ending is not Ending.AWARDED or winner_has_moved(table))):
        yield say("Ready to deal.")
    elif hand.over:
        yield from results.winners(table, hand, hand.payouts)
    else:
        if hand.gathering and hand.gathering.street >= hand.street - hand.in_play:
            yield from results.side_pots(table, hand, hand.gathering)
        yield from position(table, hand)
        if hand.phase is Phase.SHOWDOWN and hand.next_board is not None:
            yield say("The board is not all entered.")
    if hand and (coming := button.coming(table)) and coming.button:
        yield say("Coming up.")
        yield from deals.blinds(table, coming)


def winner_has_moved(table: Table) -> bool:
    """The last hand's result goes by seats, and one of those would now point at the wrong player."""
    winners = table.hand.won if table.hand else ()
    return any(
        table.seat_of(table.dealt_to[seat]) != seat and (seat in table.seats or table.seat_of(table.dealt_to[seat]))
        for seat in winners
    )


def title(terms: Terms) -> str:
    return deals.game_name(terms) + (f", {'double-board ' * (terms.boards > 1)}bomb pot" if terms.bomb else "")


def events(line: Line) -> Iterator[Sentence]:
    table, hand, before = line.after, line.after.hand, line.before.hand
    yield from _between_hands(line)
    if hand is None:
        return
    if isinstance(line.entry, entries.Deal):
        before = None
        yield from deals.deal(line.before, table, hand)
    elif before is None or (hand is before and (hand.over or not isinstance(line.entry, entries.Play))):
        return
    else:
        yield from _entry(line, table, before, hand)
        yield from _moves(line, table, before, hand)
    if hand.gathering and not hand.over and (before is None or hand.gathering is not before.gathering):
        yield from results.side_pots(table, hand, hand.gathering)
    payouts = hand.payouts[len(before.payouts) if before else 0 :]
    if payouts and hand.ending is not Ending.CHOPPED:
        yield from results.winners(table, hand, payouts)
        yield teach("Push the side pot first, then the main pot." if len(pots(hand)) > 1 else "Push the pot.")
        yield from results.busts(line.before, table, hand)


def _between_hands(line: Line) -> Iterator[Sentence]:
    match line.entry:
        case entries.Straddle(seat) if not line.before.hand_in_progress:
            yield say("{} straddles the next hand.", who(line.after, seat))
        case entries.Buy(seat, goods, chips) if seat in line.after.seats:
            what = "Top-up" if goods is Goods.BUY_IN else goods.value
            yield say("{}{} for {}.", what, joined(" of {}", amount(chips)) if chips else "", who(line.after, seat))
        case entries.Sit(seat, never_out=True):
            yield say("{} was never out, and has seat {}.", _guest(line.after, line.after.seats[seat].player), seat)
        case entries.Sit(seat, new=True, unpaid=False, name=name) if name:
            yield say("{} takes seat {}.", named(name, "a player", line.after.seats[seat].sounds_like), seat)
        case entries.Leave(seat, out=False) if not line.before.cash and line.before.stack(seat) != 0:
            yield say("{} leaves.", who(line.before, seat))
        case entries.MoverWasOut():
            yield always("{}", aloud(wording(line.entry)))
        case entries.Bomb(0) if line.before.bomb:
            yield say("No bomb pot.")
        case entries.HadMore(int(seat)):
            yield say("{} had more, and finishes higher.", _guest(line.after, settling.tied(line.before)[seat].player))


def _guest(table: Table, player: PlayerId) -> Fragment:
    """A player who may have got up from the table."""
    seat, guest = table.seat_of(player), table.guests[player]
    return who(table, seat) if seat else named(guest.name or f"seat {guest.seat}", f"seat {guest.seat}")


def _entry(line: Line, table: Table, before: Hand, hand: Hand) -> Iterator[Sentence]:
    match line.entry:
        case entries.Push() as push:
            yield from _push(push, before, line.moves)
        case entries.OutOfTurn(seat, Action.FOLD):
            yield always("{} folds out of turn, and that binds.", who(table, seat))
        case entries.OutOfTurn(seat) if seat != before.to_act:
            yield always("{} acted out of turn. It binds unless the bet changes.", who(table, seat))
        case entries.Straddle(seat):
            yield deals.straddles(table, seat, hand.straddles[seat])
        case entries.Board(dealt, _, to) if line.record.origin in (Origin.SENSED, Origin.HEARD):
            # Spoken at every level, so that the table can hear a card that a device got wrong.
            yield always("{}board: {}.", f"{ORDINALS[to]} " * (len(hand.boards) > 1), cards(dealt))
        case entries.UpCard(seat, card) if line.record.origin in (Origin.SENSED, Origin.HEARD):
            yield say("{}, {}.", who(table, seat), cards([card]))
        case entries.Show(seat, held, opened=True):
            yield from _opened(who(table, seat), held)
        case entries.ShortBlind(seat, total):
            yield always("{}, all in for {}.", who(table, seat), amount(total), chime=True)
        case entries.Rejoin(all_in=all_in) if all_in:
            yield always("{}, all in.", which(table, all_in))
        case entries.CountPots():
            yield always("{}", aloud(wording(line.entry)))
        case entries.Chop():
            yield always("The blinds chop.")
        case entries.RunTwice(times):
            yield always("{} Each board plays for {}.", wording(line.entry), "half" if times == 2 else "a third")
        case entries.LostTrack():
            yield say("Not following the bets in this hand.")
        case entries.Void(reason):
            yield urgently(procedures.VOIDS[reason])
            yield from _voided(line.before, table, hand)
        case entries.Fault(kind):
            yield urgently(procedures.procedure(before, kind))
            if gone := [card for card in before.board_cards if card not in hand.board_cards]:
                yield urgently("Off the board: {}.", cards(gone))
        case entries.Kill(seat):
            yield urgently("Dead hand, {}.", who(table, seat))
        case entries.Award(stands=True):
            yield urgently("By the floor's ruling.")
        case entries.CallClock() if hand.to_act:
            yield always("The clock is called on {}.", who(table, hand.to_act), chime=True)
        case entries.TimeUp():
            folded = len(hand.live) < len(before.live)
            yield urgently("Time. The hand is {}.", "dead" if folded else "checked")


def _opened(seat: Fragment, held: Cards) -> Iterator[Sentence]:
    """The cards are captioned, so that they can be checked against the tabled hand even with no screen."""
    opens = urgently("The shoe opens {}.", seat)
    if held:
        yield replace(opens, caption=f"{opens.caption} {cards(held).caption}.")
    else:
        yield opens
        yield urgently("Its cards do not fit the table. Enter the hand as it lies.")


def _push(push: entries.Push, before: Hand, moves: Sequence[Move]) -> Iterator[Sentence]:
    ground = rules.ruling_on(before, push).ground
    if ground not in (Ground.FACE_VALUE, Ground.LAST_CHIPS):
        yield always(ground.value)
    if back := change(push, before, moves):
        yield always("{} back.", amount(back))


def change(push: entries.Push, before: Hand, moves: Sequence[Move]) -> Chips:
    """How much of what was pushed goes back to the player."""
    move = next(move for move in moves if push.seat in (move.seat, None))
    lying = sum(push.chips) + (before.players[move.seat].bet if push.in_front is None else push.in_front)
    return 0 if move.total is None else max(0, lying - move.total)


def _moves(line: Line, table: Table, before: Hand, hand: Hand) -> Iterator[Sentence]:
    is_counted = isinstance(line.entry, entries.Act) and line.entry.total is not None
    early = {each.seat: each for each in before.round.early if each.action is not Action.FOLD}
    for move in line.moves:
        if move.seat in early:
            yield always("{}'s {} stands.", who(table, move.seat), early.pop(move.seat).action.value)
        with_count = is_counted or hand.terms.house.count_all_ins
        for sentence in _move(table, move, with_count=with_count):
            is_echo = line.record.origin is Origin.HEARD and move.seat == getattr(line.entry, "seat", None)
            yield _read_back(sentence, move, with_count=with_count) if is_echo else sentence
    is_same_round = hand.stage == before.stage and hand.phase is Phase.BETTING
    if is_same_round and hand.to_act in early and not hand.on_action.passive:
        yield always("The bet has changed, so the early action does not bind.")


def _read_back(sentence: Sentence, move: Move, *, with_count: bool) -> Sentence:
    """The dealer has just said the action aloud, so the voice gives only the amount that it heard."""
    total = move.total if with_count or not move.all_in else None
    return replace(sentence, spoken=say("{}.", amount(total)).spoken if total else "")


def _move(table: Table, move: Move, *, with_count: bool) -> Iterator[Sentence]:
    seat = who(table, move.seat)
    if move.all_in and with_count and move.total:
        yield always("{}, all in for {}.", seat, amount(move.total), chime=True)
    elif move.all_in:
        # A tracked stack may have drifted, so it is not spoken as a count.
        yield always("{}, all in.", seat, chime=True)
    elif move.action in _WAGERS and move.total:
        yield always(_WAGERS[move.action], seat, amount(move.total), chime=move.action is Action.RAISE)
    elif move.action is Action.DRAW:
        yield always("{} draws {}.", seat, move.drew) if move.drew else always("{} stands pat.", seat)


def _voided(before: Table, table: Table, hand: Hand) -> Iterator[Sentence]:
    yield from results.busts(before, table, hand)
    for event in table.log:
        if isinstance(event, CashedOut) and event.amount and event not in before.log:
            yield urgently("{} has left, and is owed {}.", _guest(table, event.player), amount(event.amount))
