"""Hands in the Poker Hand History format (phh.readthedocs.io). A card that the table never saw is `??`."""

import json
from collections import deque
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import cycle

from dealerassist.announce.announcer import title
from dealerassist.formats.phh.reading import VARIANTS
from dealerassist.poker import awards, showdown
from dealerassist.poker.cards import Cards
from dealerassist.poker.games import Limit
from dealerassist.poker.hand import Ending, Hand, Player, plus
from dealerassist.poker.money import Chips, digits
from dealerassist.poker.moves import WAGERS, Action, Move, Seat, clockwise
from dealerassist.poker.refusals import Refusal
from dealerassist.table.page import HandPage

_CODES = {variant: code for code, variant in VARIANTS.items()}


class NotForPhh(Refusal):
    """A hand that the format cannot hold. The message completes "left out because"."""


def hand_history(page: HandPage, *, event: str, at_table: int = 0) -> str:
    """One hand as the lines of a TOML table."""
    hand, table = page.table.hand, page.lines[0].before if page.lines else page.opening
    if hand is None or hand.ending is not Ending.AWARDED:
        raise NotForPhh("they were void, chopped or not finished")
    if hand.standby_pots is not None or (hand.closed_pots and not hand.uncounted):
        raise NotForPhh("their betting was not followed")
    if any(move.total is None for move in hand.moves):
        raise NotForPhh("an all-in was never counted")
    if len(hand.boards) > 1:
        raise NotForPhh("they had several boards")
    terms, players = hand.terms, list(hand.players.values())
    # Every pot-limit bet is also a no-limit one.
    as_no_limit = _CODES.get((terms.game.name, Limit.NO)) if terms.limit is Limit.POT else None
    variant = _CODES.get((terms.game.name, terms.limit), as_no_limit)
    if variant is None:
        raise NotForPhh(f"PHH has no code for {title(terms)}")

    # With two players the format gives the forced bets in the reverse order.
    posting = players[::-1] if len(players) == 2 else players
    has_dead_money = any(player.dead or _folded_post(hand, player) for player in players)
    when = datetime.fromtimestamp(page.records[0].at, UTC)
    fields = {
        "variant": _text(variant),
        "ante_trimming_status": "false" if has_dead_money else "true",
        "antes": _amounts([player.ante + _folded_post(hand, player) for player in posting]),
    }
    if terms.game.is_stud:
        fields["bring_in"] = _amount(terms.bring_in)
    else:
        fields["blinds_or_straddles"] = _amounts([_blind(hand, player) for player in posting])
    if terms.limit is Limit.FIXED:
        fields |= {"small_bet": _amount(terms.small_bet), "big_bet": _amount(terms.big_bet)}
    else:
        fields["min_bet"] = _amount(terms.small_bet)
    stacks = [_starting_stack(hand, player) for player in players]
    won = [hand.won.get(player.seat) or 0 for player in players]
    fields |= {
        "starting_stacks": _amounts(stacks),
        "actions": "[\n" + "".join(f"  {_text(action)},\n" for action in _actions(hand)) + "]",
        "event": _text(event or title(terms)),
        "time": f"{when:%H:%M:%S}",
        "time_zone": _text("UTC"),
        "day": str(when.day),
        "month": str(when.month),
        "year": str(when.year),
        "hand": str(page.table.hand_number),
        "seats": str(list(hand.players)),
        "seat_count": str(table.size),
        "players": f"[{', '.join(_text(table.seats[seat].name or f'Seat {seat}') for seat in hand.players)}]",
        "winnings": _amounts(won),
        "_game": _text(title(terms)),
    }
    if at_table:
        fields["table"] = str(at_table)
    if _is_result_derivable(hand):
        lost = [player.paid + player.dead - share for player, share in zip(players, won, strict=True)]
        fields["finishing_stacks"] = _amounts([plus(stack, -loss) for stack, loss in zip(stacks, lost, strict=True)])
    return "".join(f"{name} = {value}\n" for name, value in fields.items())


def _text(text: str) -> str:
    """JSON's escapes are all TOML's too."""
    return json.dumps(text, ensure_ascii=False)


def _amount(chips: Chips | None) -> str:
    return "inf" if chips is None else digits(chips)


def _amounts(amounts: Sequence[Chips | None]) -> str:
    return f"[{', '.join(map(_amount, amounts))}]"


def _blind(hand: Hand, player: Player) -> Chips:
    """The format has no live post: as a blind it would change who acts first. The poster's call pays it instead."""
    stakes = hand.terms.stakes
    owed = {hand.small_blind: stakes.small_blind, hand.big_blind: stakes.big_blind}
    return 0 if hand.terms.bomb else hand.straddles.get(player.seat) or owed.get(player.seat, 0)


def _folded_post(hand: Hand, player: Player) -> Chips:
    """A live post that was folded at once is dead money, as an ante is."""
    if not player.blind or _blind(hand, player) or hand.game.is_stud:
        return 0
    first = next((move for move in hand.moves if move.seat == player.seat), None)
    if first is None and not player.folded:
        raise NotForPhh("a player was all in by posting")
    return player.blind if first is None or first.action is Action.FOLD else 0


def _starting_stack(hand: Hand, player: Player) -> Chips | None:
    """Worked back from what happened, since a tracked stack is an estimate and an all-in is a count."""
    moves = [move for move in hand.moves if move.seat == player.seat and move.action is not Action.DRAW]
    if moves and moves[-1].all_in:
        return player.ante + sum({move.street: move.total or 0 for move in moves}.values())
    if player.stack is None:
        return player.paid + player.dead if player.all_in else None
    return player.stack + player.paid + player.dead - (hand.won.get(player.seat) or 0)


def _cards(known: Cards, count: int) -> str:
    return "".join(map(str, known[:count])) + "??" * (count - len(known))


def _labels(hand: Hand) -> dict[Seat, str]:
    return {seat: f"p{place}" for place, seat in enumerate(hand.players, 1)}


def _streets(hand: Hand) -> Iterator[str]:
    game, labels = hand.game, _labels(hand)
    live = list(hand.players)
    for number, street in enumerate(game.streets):
        if len(live) < 2:
            return
        for seat in live if street.down or street.up else ():
            up = hand.players[seat].up[game.up_by(number - 1) :]
            if len(up) < street.up and number <= hand.street:
                raise NotForPhh("their up-cards were not entered")
            yield f"d dh {labels[seat]} {'??' * street.down}{_cards(up, street.up)}"
        if hand.terms.bomb and not number:
            # The format cannot skip a round, so a bomb pot is antes, no blinds, and a round of checks.
            checking = [seat for seat in live if _starting_stack(hand, hand.players[seat]) != hand.players[seat].ante]
            yield from (f"{labels[seat]} cc" for seat in checking if len(checking) > 1)
        if street.board:
            yield f"d db {_cards(hand.board[game.board_by(number - 1) :], street.board)}"
        if street.draw:
            drew = {move.seat: move.drew for move in hand.moves if move.street == number and move.drew}
            yield from (f"{labels[seat]} sd {'??' * drew.get(seat, 0)}".strip() for seat in live)
            yield from (f"d dh {labels[seat]} {'??' * drew[seat]}" for seat in live if seat in drew)
        for move in _in_turn(hand, number):
            if len(live) > 1:
                yield f"{labels[move.seat]} {_verb(move)}"
            if move.action is Action.FOLD:
                live.remove(move.seat)


def _in_turn(hand: Hand, street: int) -> Iterator[Move]:
    """A street's moves, with folds that were made early, or by absence, put where the turn reaches them."""
    moves = [move for move in hand.moves if move.street == street and move.action is not Action.DRAW]
    if not street:
        folded = {move.seat for move in hand.moves if move.action is Action.FOLD}
        absent = [seat for seat, player in hand.players.items() if player.folded and seat not in folded]
        moves += [Move(0, seat, Action.FOLD) for seat in absent]
    if not moves:
        return
    if hand.game.is_stud:
        order = clockwise(hand.players, after=moves[0].seat - 1)
    else:
        order = clockwise(hand.players, after=(hand.button if street else hand.straddle or hand.big_blind) or 0)
    waiting = {seat: deque(move for move in moves if move.seat == seat) for seat in order}
    for seat in cycle(order):
        if not any(waiting.values()):
            return
        if waiting[seat]:
            yield waiting[seat].popleft()


def _verb(move: Move) -> str:
    if move.action in WAGERS:
        return f"cbr {_amount(move.total)}"
    return {Action.FOLD: "f", Action.BRING_IN: "pb"}.get(move.action, "cc")


def _showdown(hand: Hand) -> Iterator[str]:
    """A hand that was neither shown nor paid counts as mucked."""
    labels, standing = _labels(hand), [seat for seat, player in hand.players.items() if not player.folded]
    for seat in dict.fromkeys((*showdown.order(hand), *standing)) if len(standing) > 1 else ():
        if awards.is_tabled(hand, seat) and seat not in hand.mucked:
            yield f"{labels[seat]} sm {''.join(map(str, hand.players[seat].shown))}"
        elif seat not in hand.won:
            yield f"{labels[seat]} sm"


def _is_result_derivable(hand: Hand) -> bool:
    """It follows from the actions and the known cards, rather than from the dealer's word."""
    if sum(not player.folded for player in hand.players.values()) < 2:
        return True
    return len(hand.board) == hand.game.board_size and all(awards.is_tabled(hand, seat) for seat in hand.won)


def _actions(hand: Hand) -> list[str]:
    """Readers fail at a showdown of unknown cards, so such a history stops short, and the rest is commentary."""
    played = list(_streets(hand))
    actions = [*played, *_showdown(hand)]
    if _is_result_derivable(hand):
        return actions
    stop = max((place for place, action in enumerate(played) if action.startswith("p")), default=0)
    if unknown := [place for place, action in enumerate(played) if place > stop and action.startswith("d db ?")]:
        stop = unknown[0]
    return [*actions[:stop], *(f"# {action}" for action in actions[stop:])]
