"""What to do when the deal goes wrong, and how each game is dealt."""

from dealerassist.poker import irregular, values
from dealerassist.poker.games import Street
from dealerassist.poker.hand import Hand
from dealerassist.poker.stakes import Terms
from dealerassist.poker.stud import Stub
from dealerassist.table import rules
from dealerassist.table.entries import FaultKind, VoidReason

VOIDS = {
    VoidReason.MISDEAL: "Misdeal. Return the bets and deal again, with the same button.",
    VoidReason.FOULED_DECK: "Fouled deck. Return every bet, change the deck and deal again.",
    VoidReason.FLOOR: "The floor voids the hand. Return every bet and deal again.",
}

STUBS = {
    Stub.ADD_BURNS: "The deck is short. Shuffle the burn cards back in, burn one, and deal.",
    Stub.COMMUNITY_CARD: "The deck is short. Burn one, and deal one card face up for everybody.",
}

_WINNERS = {
    values.HIGH: "The best five-card hand wins.",
    values.SHORT_DECK: "A flush beats a full house, a straight beats three of a kind, and A-6-7-8-9 is a straight.",
    values.SHORT_DECK_TRIPS_HIGH: "A flush beats a full house, trips beat a straight, and A-6-7-8-9 is a straight.",
    values.ACE_TO_FIVE: "The lowest hand wins. Aces are low, and straights and flushes do not count.",
    values.DEUCE_TO_SEVEN: "The lowest hand wins. Aces are high, and straights and flushes count against it.",
    values.BADUGI: "The most cards of different ranks and suits win, and then the lowest. Aces are low.",
}


def procedure(hand: Hand, kind: FaultKind) -> str:
    """The remedy for a slip, given the hand as it stood when the slip was reported."""
    house = hand.terms.house
    match kind:
        case FaultKind.EXPOSED_CARD if hand.street or irregular.has_substantial_action(hand):
            return "The exposed card plays, and the hand stays live. The floor decides any penalty."
        case FaultKind.EXPOSED_CARD if hand.game.is_stud:
            return "The exposed card becomes the up-card. Deal that player's third card face down."
        case FaultKind.EXPOSED_CARD:
            return (
                "Finish the deal, replace the card from the top of the deck, and use it as the burn. "
                "If it was one of the first two cards dealt, or two were exposed, it is a misdeal."
            )
        case FaultKind.EARLY_BOARD if house.river_replaces_early_turn and hand.in_play and hand.street == 1:
            return (
                "Set the card aside and finish the betting, then burn and deal the next card as the turn. "
                "Shuffle the early card back in before the river, and deal that with no burn."
            )
        case FaultKind.EARLY_BOARD:
            return (
                "Leave the burn, and shuffle the early cards back into the deck. "
                "Return any bet made on them. Finish the betting, then deal again with no new burn."
            )
        case FaultKind.FOUR_CARD_FLOP if house.redeal_four_card_flop:
            return "Leave the burn, and shuffle all four cards back into the deck. Deal a new flop with no new burn."
        case FaultKind.FOUR_CARD_FLOP:
            return "Mix the four cards face down, and have the floor pick one as the next burn. The rest are the flop."
        case FaultKind.NO_BURN if rules.has_been_played(hand):
            return "There has been action, so the cards stand. Burn one as usual before the next street."
        case FaultKind.NO_BURN if rules.street_dealt(hand) == 1:
            return (
                "Mix the three cards face down, and have the floor pick one as the burn. Add the next card to the flop."
            )
        case FaultKind.NO_BURN:
            return "That card becomes the burn. Deal the next one in its place."


def how_to_deal(terms: Terms, street: int) -> str:
    cards = _cards_of(terms.game.streets[street])
    each = "For each board, burn" if terms.boards > 1 else "Burn"
    return f"{each} one, then {cards}." if street else f"{cards[0].upper()}{cards[1:]}."


def reminder(terms: Terms) -> list[tuple[str, str]]:
    """One screen on how a game is dealt and won, as headings and sentences."""
    game = terms.game
    lines = [
        (street.name.capitalize(), "Each player discards one. " * street.discard + how_to_deal(terms, number))
        for number, street in enumerate(game.streets)
    ]
    if game.lowest_rank > 2:
        lines.insert(0, ("Deck", f"Take out every card below a {game.lowest_rank}."))
    if game.is_stud:
        worst, best = ("highest", "lowest") if game.ranking.lowest_wins else ("lowest", "highest")
        lines.append(("First to act", f"The {worst} up-card brings it in. After that the {best} board is first."))
    return [*lines, *how_it_is_won(terms)]


def how_it_is_won(terms: Terms) -> list[tuple[str, str]]:
    game, lines = terms.game, [("Showdown", _WINNERS[terms.ranking])]
    if game.must_use:
        lines.append(("Hole cards", "Exactly two hole cards play, with three from the board."))
    if game.low:
        lines.append(
            ("Low", "Half goes to the lowest five different cards, eight or under. With no low, high takes all.")
        )
    return lines


def _cards_of(street: Street) -> str:
    if street.draw:
        return "replace each player's discards in turn"
    if street.board:
        return f"deal {street.board} face up in the middle"
    dealt = [f"{count} face {way}" for count, way in ((street.down, "down"), (street.up, "up")) if count]
    return f"deal {' and '.join(dealt)} to each player"
