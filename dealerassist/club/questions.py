"""What the books leave for the organiser to see to. None of it holds up play."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping
from enum import StrEnum
from operator import attrgetter

from dealerassist.announce.sentences import listed
from dealerassist.club import balancing, checks, commands, entries, prizes
from dealerassist.club.books import Books
from dealerassist.club.players import PlayerStatus, Purchase, Source
from dealerassist.poker.money import Chips, figures
from dealerassist.table.ledger import Ledger
from dealerassist.table.orders import PlayerId, Stamp
from dealerassist.table.prompts import Answer, Prompt, Topic
from dealerassist.table.report import Goods
from dealerassist.table.state import Table


class Matter(StrEnum):
    ENTERED_TWICE = "entered-twice"
    HELD_NEWS = "held-news"
    BALANCE = "balance"
    NO_SEAT = "no-seat"
    BUBBLE = "bubble"
    NEXT_HAND = "next-hand"
    UNCLAIMED_BOUNTY = "unclaimed-bounty"
    STALE_CHOP = "stale-chop"
    NO_ENTRY = "no-entry"
    PRIZE_LIMIT = "prize-limit"


def asked(books: Books) -> list[Prompt]:
    return [*([] if books.finished else _about_tables(books)), *about_money(books)]


def still_open(books: Books, table: Table, *, is_finishing: bool = True) -> Iterator[str]:
    """What would be left unsettled if the game ended now. The screen finishes a tournament that is decided."""
    if table.hand_in_progress and not table.standby:
        yield f"Hand {table.hand_number} is still being played."
    for number in (each.link.table for each in books.linked.values() if each.is_placing and not books.finished):
        yield f"Table {number} has yet to say who finished higher, of those who went out together."
    if books.unowned_prizes and not books.finished:
        yield checks.unowned(books)
    elif books.winner and not books.finished and not is_finishing:
        yield "The tournament is not finished, so it does not count in the season."
    if books.plan.prices.bounty and books.cash_box.unclaimed:
        yield f"Nobody has claimed {figures(books.cash_box.unclaimed)} in bounties."
    if waiting := [name for name, each in books.cash_accounts.items() if each.result is None]:
        yield f"Not yet cashed out and counted: {listed(waiting)}."


def open_at_tables(books: Books, online: Container[int]) -> Iterator[str]:
    """What a new evening would cut short at a room's tables."""
    for table, report in sorted(books.linked.items()):
        if report.link.tablet and table not in online:
            yield f"Table {table} is out of reach, and may have more to report."
        elif report.link.tablet and (report.in_cash_game or (report.in_hand and len(report.seats) > 1)):
            yield f"Table {table} is playing {'a cash game' if report.in_cash_game else 'a hand'}."


def needless_sales(books: Books, ledger: Ledger) -> Iterator[Prompt]:
    """A way back in that was sold to the player who won the pot after all. The table asks about its own sales."""
    for line in (each for page in ledger.pages for each in page.lines if each.real_winners and each.counts):
        for player in sorted(line.after.dealt_to[seat] for seat in line.won_after_all):
            for sale in _needless_since(books, player, line.record.stamp):
                price = figures(books.plan.prices.paid_for(sale.goods))
                refund = Answer(f"Refund {price}", entries.Refund(player, sale.id))
                text = f"{books.name(player)} bought back in, and had won the pot after all. Is it to be refunded?"
                yield Prompt(text, (refund,), topic=Topic.NEEDLESS_REBUY, player=player)


def _needless_since(books: Books, player: PlayerId, stamp: Stamp) -> Iterator[Purchase]:
    """The fresh stacks that the books have sold since then to a player who was not out."""
    later = books.players[player].purchases[1:] if player in books.players else ()
    sold_here = (each for each in later if each.id[1] > stamp and each.source is None)
    return (each for each in sold_here if each.has_chips and each.goods is not Goods.ADD_ON and not each.after)


def over_first_prize(books: Books, agreed: Mapping[PlayerId, Chips]) -> str:
    """A remark on a chop that gives somebody more than winning would."""
    most = max(agreed, key=agreed.__getitem__, default=None)
    if most is None or agreed[most] <= books.payouts[0]:
        return ""
    return f"That gives {books.name(most)} more than the first prize of {figures(books.payouts[0])}."


def short_or_over(over: Chips) -> str:
    return f"{figures(abs(over))} {'over' if over > 0 else 'short'}" if over else "right"


def no_entry(books: Books, player: PlayerId) -> Prompt:
    sell = Answer("Sell an entry", commands.Sell(player, Goods.ENTRY, missed=True))
    text = f"{books.name(player)} was dealt in, and has no entry."
    return Prompt(text, (sell,), topic=Matter.NO_ENTRY, player=player)


def about_money(books: Books) -> Iterator[Prompt]:
    prices = books.plan.prices
    for news in books.held:
        accept, ignore = (commands.SettleNews(news.name, each) for each in (True, False))
        answers = Answer("Count it", accept), Answer("Leave it out", ignore)
        yield Prompt(news.text, answers, topic=Matter.HELD_NEWS, player=news.player)
    for id, player in books.players.items():
        for repeat in player.repeats:
            if not repeat.is_settled:
                where = f"{_place(repeat.first.source)} and {_place(repeat.purchase.source)}"
                text = f"{books.name(id)}'s {repeat.purchase.goods.value} was entered {where}. Was it one sale or two?"
                one, two = (entries.SettleRepeat(id, repeat.purchase.id, both) for both in (False, True))
                answers = Answer("One sale", one), Answer("Two sales", two)
                yield Prompt(text, answers, topic=Matter.ENTERED_TWICE, player=id)
        if player.unpaid and player.status is not PlayerStatus.ABSENT and not player.has_entry:
            yield no_entry(books, id)
        if player.busts and prices.bounty and not all(map(attrgetter("by"), player.busts)):
            text = f"Nobody has {books.name(id)}'s bounty yet. Who knocked them out?"
            yield Prompt(text, topic=Matter.UNCLAIMED_BOUNTY, player=id)
    if books.chop:
        paid = {player: each.prize for player, each in books.standings.items() if player in books.chop}
        if paid != books.chop or any(each.id not in paid for each in books.still_in):
            text = "A table's news has changed the players or the prizes since the chop. Agree it again."
            yield Prompt(text, topic=Matter.STALE_CHOP)
    if prices.prize_limit and (warning := prizes.limit_warning(books.cash_box.taken, prices)):
        yield Prompt(warning, topic=Matter.PRIZE_LIMIT)


def _about_tables(books: Books) -> Iterator[Prompt]:
    def balancing_as(label: str, text: str, topic: Matter = Matter.BALANCE) -> Prompt:
        return Prompt(text, (Answer(label, commands.Balance()),), topic=topic)

    tables, unseated = books.tables, [each for each in books.still_in if each.chair is None]
    if balancing.is_final_table_due(books):
        yield balancing_as("Draw the final table", "Everyone fits at one table.")
    elif len(tables) > 1 and not unseated and (transfers := balancing.advice(books)):
        if undecided := [books.name(each.id) for each in balancing.may_yet_move(books)]:
            yield balancing_as("Balance anyway", f"Wait to hear whether {listed(undecided)} will rebuy, and move.")
        else:
            yield balancing_as("Balance", " ".join(_moves(books, transfers)))
    elif tables and any(each.placing for each in unseated):
        names = listed([books.name(each.id) for each in unseated[:9]])
        yield balancing_as("Seat them", f"No seat for {names}.", Matter.NO_SEAT)
    if playing := books.hand_for_hand:
        answers = Answer("All have finished", commands.NextHand()), Answer("Stop", entries.PlayHandForHand(0))
        yield Prompt(f"Hand for hand: hand {playing.hand}.", answers, topic=Matter.NEXT_HAND)
    elif len(tables) > 1 and books.left <= books.most_places + 1 and books.left == books.places_paid + 1 > 1:
        play = Answer("Play hand for hand", commands.NextHand())
        yield Prompt("One more out and everyone is paid.", (play,), topic=Matter.BUBBLE)


def _moves(books: Books, transfers: list[balancing.Transfer]) -> Iterator[str]:
    leaving, broken = Counter(each.source for each in transfers), balancing.breaking(books, transfers)
    for source, count in leaving.items():
        targets = listed([str(table) for table in sorted({each.target for each in transfers if each.source == source})])
        due = balancing.due_big_blind(books, source)
        if source in broken:
            yield f"Table {source} should break."
        elif due and count == 1:
            yield f"{books.name(due.id)} is due the big blind at table {source}, and should move to table {targets}."
        else:
            players = "One player" if count == 1 else f"{count} players"
            yield f"{players} should move from table {source} to table {targets}."
    for table in balancing.halted(books):
        yield f"Table {table} stops when the big blind reaches an empty seat."


def _place(source: Source) -> str:
    return f"at table {source.table}" if source else "at the desk"
