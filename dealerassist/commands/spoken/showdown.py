"""Cards that are called aloud, and who wins."""

from dealerassist.announce.sentences import always
from dealerassist.commands.spoken import announcements
from dealerassist.commands.spoken.clause import Clause, Disagrees, Meaning, ask, enter, line
from dealerassist.poker import awards, betting, limits, showdown
from dealerassist.poker.hand import Hand
from dealerassist.poker.moves import Seat
from dealerassist.poker.refusals import Refusal
from dealerassist.table.state import Table


def board(clause: Clause, hand: Hand) -> Meaning:
    street, game = announcements.street_of(clause, hand), hand.game
    cards = [card for card in clause.cards if card not in hand.public_cards]
    if not cards:
        return Meaning()
    if game.is_stud or (not street and not hand.in_play and len(cards) == game.hand_size):
        if hand.in_play or not showdown.to_show(hand):
            raise Refusal("Say whose card that is.")
        return ask("", "show", showdown.to_show(hand)[0], *cards)
    if street and not hand.boards[1:]:
        if len(hand.board) < game.board_by(street - 1):
            missing = always("The cards before it were not entered, so that one is not.")
            return announcements.reach(street, hand)._replace(answer=(missing,))
        if len(hand.board) >= game.board_by(street):
            raise Refusal("That street has other cards. Undo them first.")
        if len(hand.board) + len(cards) != game.board_by(street):
            raise Refusal("The flop is three cards, and the turn and river one each.")
    # One card by itself may only have been mentioned, and must not close a round.
    is_due = street or cards[1:] or len(hand.board) < hand.board_due or hand.boards[1:]
    new = clause.cards[len(hand.board) :] if clause.cards[: len(hand.board)] == hand.board else clause.cards
    return enter("board", *new)._replace(asks=None if is_due else "")


def show(clause: Clause, seat: Seat, hand: Hand) -> Meaning:
    if hand.game.is_stud and hand.in_play and clause.cards:
        return Meaning(tuple(line("up", seat, card) for card in clause.cards if card not in hand.player(seat).up))
    return enter("show", seat, *clause.cards)._replace(asks=None if clause.cards else "")


def muck(seat: Seat | None, hand: Hand) -> Meaning:
    unshown = showdown.to_show(hand)
    if seat is None and len(unshown) != 1:
        raise Refusal("Say who mucks.")
    return enter("muck", seat or unshown[0])


def wins(clause: Clause, table: Table) -> Meaning:
    """A pot is never given until the dealer has heard it read back."""
    hand, seats = table.hand, clause.seats(table)
    if hand is None or (hand.over and set(seats) <= set(hand.won)) or (clause.details == ("low",) and not seats):
        return Meaning()
    if hand.over:
        raise Refusal("The pot went to another seat. Use Undo, or Wrong winner.")
    if hand.in_play and len(hand.bettors) > 1:
        return _before_the_end(clause, seats, hand, table)
    return _award(clause, seats, hand, table)


def _before_the_end(clause: Clause, seats: list[Seat], hand: Hand, table: Table) -> Meaning:
    if clause.verb == "split" and not hand.street:
        return ask("", "chop")
    ended = betting.finish_round(hand)
    if ended.over and seats == list(ended.won):
        return ask("", "round-done")
    if ended.in_play or limits.owing(hand):
        raise Disagrees("The betting is not over.")
    return Meaning(("round-done", *_award(clause, seats, ended, table).typed), "")


def _award(clause: Clause, seats: list[Seat], hand: Hand, table: Table) -> Meaning:
    contested = [(number, each) for number, pot in awards.unpaid(hand) if (each := awards.contenders(hand, pot))[1:]]
    read = {seat for payout in awards.reading(hand) or () for seat in payout.shares}
    is_of_one_pot = bool({"side", "main"}.intersection(clause.details))
    if clause.verb == "halves":
        cut = clause.who.index("both")
        high, low = (clause._replace(who=who).seats(table) for who in (clause.who[:cut], clause.who[cut:]))
        return ask("", "award", *high, low and "low", *low)
    if read and (not seats or (set(seats) == read and not is_of_one_pot)):
        return ask("", "award")
    if hand.game.low and ({"high", "low"}.intersection(clause.details) or clause.verb == "split"):
        raise Refusal("Say who takes the high, and who takes the low.")
    if "main" in clause.details and contested[1:]:
        raise Refusal("The side pot comes first. Say who wins it.")
    if "side" in clause.details and not any(number for number, _ in awards.unpaid(hand)):
        if hand.payouts:
            return Meaning()
        raise Refusal("There is no side pot.")
    if not seats and clause.verb == "split" and contested and len(contested[0][1]) == int(clause.figure or 2):
        seats = list(contested[0][1])
    if not seats:
        raise Refusal("Say who splits it." if clause.verb == "split" else "Say who wins.")
    return Meaning((line("award", *seats),) * max(len(contested) * ("both" in clause.details), 1), "")
