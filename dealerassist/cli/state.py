"""The table and the books as the JSON objects that `deal --json` and `desk --json` print."""

from dealerassist.club import balancing, questions
from dealerassist.club.players import Standing
from dealerassist.club.season import League
from dealerassist.club.structure import Level, Period
from dealerassist.evening.evening import Evening
from dealerassist.evening.reply import Reply
from dealerassist.poker import limits, streets
from dealerassist.poker.hand import Hand, Phase
from dealerassist.poker.money import number
from dealerassist.poker.moves import Seat
from dealerassist.poker.pots import pots
from dealerassist.table import button
from dealerassist.table.report import Goods
from dealerassist.table.state import Table


def state(reply: Reply) -> dict[str, object]:
    table, hand = reply.table, reply.table.hand
    options = _options(hand) if hand else None
    # Antes wait for the first round to close, like the bets.
    gathered = pots(hand) if hand and (hand.gathering is not None or hand.standby_pots is not None) else ()
    boards = [[str(card) for card in board] for board in hand.boards] if hand else [[]]
    return {
        "source": reply.source,
        "heard": list(reply.heard),
        "error": reply.error,
        "remedies": [answer.label for answer in reply.remedies],
        "said": [sentence.caption for sentence in reply.said],
        "phase": hand.phase.value if hand else None,
        "button": hand.button if hand else table.next_button,
        "small_blind": hand.small_blind if hand else None,
        "big_blind": hand.big_blind if hand else None,
        "next": _next(table),
        "street": _street(hand) if hand and hand.game.board_size else None,
        "to_act": hand.to_act if hand else None,
        "to_call": number(options.to_call) if options else None,
        "min_raise_to": number(options.min_raise_to) if options else None,
        "max_raise_to": number(options.max_raise_to) if options else None,
        "pots": [{"amount": number(pot.amount), "seats": sorted(pot.seats)} for pot in gathered],
        "board": boards[0],
        "boards": boards,
        "names": {str(seat): sitter.name for seat, sitter in table.seats.items() if sitter.name},
        "won": {str(seat): number(chips) for seat, chips in sorted(hand.won.items())} if hand else {},
        "stacks": {str(seat): number(table.stack(seat)) for seat in table.seats},
    }


def _next(table: Table) -> dict[str, Seat | None] | None:
    coming = button.coming(table)
    if coming is None:
        return None
    return {"button": coming.button, "small_blind": coming.small_blind, "big_blind": coming.big_blind}


def _street(hand: Hand) -> str:
    return hand.game.streets[hand.street_dealt].name.replace("-", "")


def _options(hand: Hand) -> limits.Options | None:
    """Draws need not be typed, so a seat that is first both to draw and to bet is given its price at once."""
    options = limits.options(streets.open_betting(hand, tuple(hand.players)) if hand.phase is Phase.DRAWING else hand)
    return options if options and options.seat == hand.to_act else None


def moves(evening: Evening) -> list[dict[str, object]]:
    orders = (each.order for each in evening.state.moves)
    return [{"name": order.name, "table": order.table, "seat": order.seat} for order in orders]


def shared_state(evening: Evening) -> dict[str, object]:
    """The keys that a table and a desk both have."""
    return {"undoes": evening.state.undoes, "warning": evening.journal.trouble or None}


def desk_state(reply: Reply, evening: Evening, earlier: int | None = None) -> dict[str, object]:
    books, clock = (evening.state_of(earlier) if earlier else evening.desk).books, evening.desk.keeper.clock
    box, hand_for_hand = books.cash_box, books.hand_for_hand
    return {
        "source": reply.source,
        "error": reply.error,
        "said": [sentence.caption for sentence in reply.said],
        "entries": books.sold(Goods.ENTRY),
        "left": books.left,
        "members": len(books.club.members),
        "level": max(1, clock.number),
        "running": clock.running,
        "pool": number(books.pool),
        "payouts": [number(prize) for prize in books.payouts] if books.pool else [],
        "players": {each.name: _player(each) for each in books.standings.values()},
        "tables": {str(table): len(seats) for table, seats in books.tables.items()},
        "advice": balancing.advice(books),
        "structure": [] if books.plan.timing == "none" else [_period(each) for each in clock.structure.periods],
        "hand_for_hand": hand_for_hand.hand if hand_for_hand else None,
        "cash_box": {"taken": number(box.taken), "owed": number(box.owed), "over": number(box.over)},
        "prompts": [each.text for each in questions.asked(books)],
        **shared_state(evening),
        **(_season(reply.league) if reply.league else {}),
    }


def _season(league: League) -> dict[str, object]:
    rows = {
        each.name: {"rank": each.rank, "points": number(each.points), "nights": each.nights, "wins": each.wins}
        for each in league.rows
    }
    return {"standings": rows, "season_pot": number(league.pot)}


def _player(standing: Standing) -> dict[str, object]:
    chair = standing.player.seated
    return {
        "table": chair.table if chair else None,
        "seat": chair.seat if chair else None,
        "place": standing.place,
        "paid": number(standing.paid),
        "prize": number(standing.prize),
        "bounty": number(standing.bounty),
    }


def _period(period: Period) -> list[float | None]:
    blinds = (period.small, period.big, period.ante) if isinstance(period, Level) else ()
    return [*map(number, blinds), period.minutes]
