"""What the seat on action may do: the price of a call, and the least and most of a raise."""

from enum import Enum

from msgspec import Struct

from dealerassist.poker import pots
from dealerassist.poker.games import Limit
from dealerassist.poker.hand import Hand, Phase, Player
from dealerassist.poker.money import Chips
from dealerassist.poker.moves import Action, Seat


class Bar(Enum):
    """Why a seat may not raise."""

    NOT_REOPENED = "the betting has not been reopened"
    CAPPED = "the betting is capped"
    RULING = "a ruling allows only a call or a fold"
    NO_OPPONENT = "everyone else is all in"
    SHORT = "a call takes the whole stack"


class Options(Struct, frozen=True):
    """The amounts are None while an all-in on this street is uncounted, and the last two if the seat may not raise."""

    seat: Seat
    # What putting in the least is called: check, call or bring-in.
    stay: Action
    # What putting in more is called: bet, raise or complete.
    wager: Action
    bar: Bar | None
    to_call: Chips | None = None
    min_raise_to: Chips | None = None
    max_raise_to: Chips | None = None


def options(hand: Hand) -> Options | None:
    if hand.phase is not Phase.BETTING:
        return None
    player = hand.on_action
    seat, stay, wager, barred = player.seat, stay_action(hand, player), wager_action(hand), bar(hand, player)
    if hand.round.uncounted:
        return Options(seat, stay, wager, barred)
    to_call = within_stack(player, price(hand, player)) - player.bet
    if barred:
        return Options(seat, stay, wager, barred, to_call)
    return Options(seat, stay, wager, None, to_call, least_raise(hand), most_raise(hand, player))


def price(hand: Hand, player: Player) -> Chips:
    """The total that keeps this seat in. With nobody else left to bet, only chips really out there need matching."""
    betting = hand.round
    if betting.bring_in_due:
        return hand.terms.bring_in
    if _has_opponent(hand, player):
        return betting.level
    return max(player.bet, min(betting.level, max(other.bet for other in hand.players.values())))


def within_stack(player: Player, total: Chips) -> Chips:
    """This total for the street, or all that a tracked stack can reach."""
    return total if player.tracked is None else min(total, player.bet + player.tracked)


def stay_action(hand: Hand, player: Player) -> Action:
    if hand.round.bring_in_due:
        return Action.BRING_IN
    return Action.CALL if hand.round.open_ended or price(hand, player) > player.bet else Action.CHECK


def owing(hand: Hand) -> list[Seat]:
    """The seats still to act that cannot check."""
    pending = hand.round.pending if hand.phase is Phase.BETTING else ()
    return [seat for seat in pending if stay_action(hand, hand.players[seat]) is not Action.CHECK]


def wager_action(hand: Hand) -> Action:
    betting = hand.round
    if not (betting.level or betting.bring_in_due or betting.open_ended):
        return Action.BET
    return Action.COMPLETE if by_whole_bets(hand) and not betting.full_bets else Action.RAISE


def by_whole_bets(hand: Hand) -> bool:
    """Sizes follow the half-bet rule: in fixed limit, and in any stud until the bring-in is completed."""
    return hand.terms.limit is Limit.FIXED or (not hand.street and not hand.round.full_bets)


def bar(hand: Hand, player: Player) -> Bar | None:
    betting = hand.round
    if not _has_opponent(hand, player):
        return Bar.NO_OPPONENT
    if player.passive:
        return Bar.RULING
    if _is_capped(hand):
        return Bar.CAPPED
    if betting.open_ended:
        return None
    if player.acted_at is not None and not _is_reopened(hand, player.acted_at):
        return Bar.NOT_REOPENED
    if player.tracked is not None and player.bet + player.tracked <= price(hand, player):
        return Bar.SHORT
    return None


def least_raise(hand: Hand) -> Chips:
    betting = hand.round
    return (betting.full_level if by_whole_bets(hand) else betting.level) + betting.step


def most_raise(hand: Hand, player: Player) -> Chips | None:
    """None in no-limit, and when the most depends on chips that nobody has counted."""
    limit, least = hand.terms.limit, least_raise(hand)
    if hand.round.uncounted:
        return None
    if limit is Limit.FIXED:
        return hand.round.full_level + hand.terms.big_bet if _open_pair_doubles(hand) else least
    if limit is Limit.POT and (pot := pots.whole(hand)) is not None:
        return max(least, _pot_raise(hand, player, pot))
    return None


def in_the_middle(hand: Hand) -> Chips:
    """The whole pot or, while it is uncounted, the chips that are known to be in it."""
    return pots.whole(hand) or sum(player.put_in for player in hand.players.values())


def _has_opponent(hand: Hand, player: Player) -> bool:
    # Asked eight times an entry, and a plain loop takes half the time of `any`.
    for other in hand.players.values():  # noqa: SIM110
        if other.can_act and other is not player:
            return True
    return False


def _is_reopened(hand: Hand, acted_at: Chips) -> bool:
    """TDA 49: by a full raise since the seat acted, in one wager or several. In fixed limit, by half of one."""
    betting = hand.round
    if by_whole_bets(hand):
        return betting.full_level > acted_at and 2 * (betting.level - acted_at) >= betting.step
    return betting.level - acted_at >= betting.step


def _is_capped(hand: Hand) -> bool:
    """TDA 50 lifts the cap for a tournament's last two. Cash lifts it for a round that began heads-up."""
    terms = hand.terms
    if terms.limit is not Limit.FIXED or hand.round.full_bets <= terms.house.raise_cap:
        return False
    return not (hand.round.began_heads_up if terms.cash else len(hand.players) == 2)


def _open_pair_doubles(hand: Hand) -> bool:
    game = hand.game
    if not hand.terms.house.stud_open_pair or game.low or game.ranking.lowest_wins or game.up_by(hand.street) != 2:
        return False
    boards = (hand.players[seat].up for seat in hand.live)
    return any(len(up) > 1 and up[0].rank == up[1].rank for up in boards)


def _pot_raise(hand: Hand, player: Player, pot: Chips) -> Chips:
    """TDA 56: call, then raise by all that is in. Before the flop both blinds count as full."""
    terms, level = hand.terms, hand.round.level
    own = player.bet
    if not hand.street and hand.big_blind:
        stakes = terms.stakes
        small = stakes.big_blind if terms.house.round_up_pot else stakes.small_blind
        for seat, full in ((hand.small_blind, small), (hand.big_blind, stakes.big_blind)):
            pot += max(0, full - (hand.players[seat].bet if seat else 0))
            if seat == player.seat:
                own = max(own, full)
        if not terms.house.ante_in_pot:
            pot -= sum(each.paid for each in hand.players.values())
            pot -= min(stakes.bb_ante, hand.players[hand.big_blind].dead)
    most = level + pot + level - own
    return most + -most % terms.chip if terms.house.round_up_pot else most
