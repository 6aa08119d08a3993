"""Starting a hand: antes, blinds, posts and straddles."""

from collections.abc import Collection, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from dealerassist.poker import dealing, streets
from dealerassist.poker.games import Limit
from dealerassist.poker.hand import Hand, Phase, Player, Round
from dealerassist.poker.money import Chips, figures
from dealerassist.poker.moves import Seat, clockwise
from dealerassist.poker.refusals import Refusal
from dealerassist.poker.stakes import Terms


class Post(Struct, frozen=True):
    """Chips put in to join a hand. Only the live part counts towards a call."""

    seat: Seat
    live: Chips = 0
    dead: Chips = 0


def start(
    terms: Terms,
    stacks: Mapping[Seat, Chips | None],
    *,
    button: Seat | None = None,
    small_blind: Seat | None = None,
    big_blind: Seat | None = None,
    posts: Sequence[Post] = (),
    absent: Collection[Seat] = (),
    estimated: Collection[Seat] = (),
) -> Hand:
    """Deal to the seats in `stacks` and post what they owe. Absent seats post, then fold (TDA 32)."""
    stakes = terms.stakes
    players = {}
    for seat in clockwise(stacks, after=button or 0):
        is_estimate = seat in estimated or stacks[seat] is None
        players[seat] = Player(seat, stacks[seat], stacks[seat], is_estimate, is_estimate)
    if terms.ante:
        players = {seat: _pay_ante(player, terms.ante) for seat, player in players.items()}
    owed = [Post(small_blind, stakes.small_blind)] if small_blind else []
    if big_blind:
        owed.append(Post(big_blind, stakes.big_blind, stakes.bb_ante))
    for post in (*owed, *posts):
        players[post.seat] = _post(players[post.seat], post, dead_first=terms.house.ante_first)
    for seat in absent:
        players[seat] = replace(players[seat], folded=True)
    hand = Hand(terms, players, button, small_blind, big_blind, boards=((),) * terms.boards)
    dealing.check_deck_lasts(hand, (terms.boards - 1) * terms.game.board_size)
    if terms.bomb:
        return streets.end_round(hand)
    if big_blind is None:
        return streets.begin(hand, 0)
    return _bet_blind(hand, big_blind, stakes.big_blind, step=terms.small_bet, full_bets=1)


def straddle(hand: Hand, seat: Seat, total: Chips | None = None) -> Hand:
    """A live blind from the seat on action or the button, by default twice the last. The last straddler acts last."""
    terms, player, level = hand.terms, hand.live_player(seat), hand.round.level
    if hand.big_blind is None:
        raise Refusal("A straddle belongs to a hand with blinds.")
    if hand.phase is not Phase.BETTING or hand.street or hand.moves:
        raise Refusal("A straddle comes before the first action.")
    from_button = terms.house.button_straddle and terms.limit is not Limit.FIXED and hand.button != hand.straddle
    if player.all_in or (seat != hand.to_act and not (from_button and seat == hand.button)):
        raise Refusal(f"Only seat {hand.to_act}{' or the button' if from_button else ''} may straddle.")
    total = 2 * level if total is None else total
    if total <= level:
        raise Refusal(f"A straddle must be more than {figures(level)}.")
    straddles = {other: each for other, each in hand.straddles.items() if other != seat} | {seat: total}
    player = replace(player.spend(total - player.bet), bet=total, blind=total)
    sets_raise = terms.house.straddle_sets_raise and terms.limit is not Limit.FIXED
    step, full_bets = total if sets_raise else terms.small_bet, hand.round.full_bets + 1
    hand = replace(hand.with_player(player), straddles=straddles)
    return _bet_blind(hand, seat, total, step=step, full_bets=full_bets)


def _bet_blind(hand: Hand, last: Seat, level: Chips, *, step: Chips, full_bets: int) -> Hand:
    """The price is the whole blind, even if the seat could not post it all (WSOP live 150)."""
    betting = Round(level, step, level, full_bets)
    return streets.open_betting(replace(hand, round=betting), clockwise(hand.players, after=last))


def _take(player: Player, amount: Chips) -> tuple[Player, Chips]:
    taken = amount if player.tracked is None else min(amount, player.tracked)
    return player.spend(taken), taken


def _pay_ante(player: Player, ante: Chips) -> Player:
    player, taken = _take(player, ante)
    return replace(player, paid=taken, ante=taken)


def _post(player: Player, post: Post, *, dead_first: bool) -> Player:
    owed = max(0, post.live - player.bet)
    player, taken = _take(player, owed + post.dead)
    live = max(0, taken - post.dead) if dead_first else min(taken, owed)
    bet, dead = player.bet + live, taken - live
    return replace(player, bet=bet, blind=bet, dead=player.dead + dead, ante=player.ante + dead)
