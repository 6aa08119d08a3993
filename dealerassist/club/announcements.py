"""What is said of a change in the books."""

from collections.abc import Iterator, Sequence
from itertools import compress
from operator import is_not

from msgspec.structs import replace

from dealerassist.announce.numbers import ordinal
from dealerassist.announce.sentences import (
    Fragment,
    Sentence,
    always,
    amount,
    joined,
    listed,
    named,
    place_phrase,
    urgently,
)
from dealerassist.club import actions, checks, commands, entries, points, questions, table_calls
from dealerassist.club.books import Books
from dealerassist.club.clock import Clock, minutes_and_seconds
from dealerassist.club.entries import Chair, DeskEntry
from dealerassist.club.plan import Plan
from dealerassist.club.players import Entrant, PlayerStatus, Standing
from dealerassist.club.results import Night
from dealerassist.club.season import League
from dealerassist.club.structure import Structure
from dealerassist.poker.games import GAMES
from dealerassist.poker.money import figures
from dealerassist.table.entries import Command
from dealerassist.table.orders import PlayerId
from dealerassist.table.report import Goods, Joined, Named, Out, Sale
from dealerassist.table.state import Table

_MOST_READ_OUT = 12


def entered(made: Sequence[DeskEntry], before: Books, after: Books) -> Iterator[Sentence]:
    for entry in _told(made):
        if isinstance(entry, entries.SeatPlayers):
            yield from _seating(entry, before, after)
        elif not isinstance(entry, Out):
            yield always("{}.", _what(entry, before, after))
        if isinstance(entry, entries.AgreeChop) and (remark := questions.over_first_prize(after, entry.prizes)):
            yield always("{}", remark)
    yield from _results(before, after)
    yield from _newly_asked(before, after)


def of_command(command: Command, said: list[Sentence], before: Books, table: Table) -> list[Sentence]:
    """What is said of a command, given what its entries would say one by one."""
    if isinstance(command, commands.Balance) and not said:
        return [always("The tables are level, so nobody needs to move.")]
    if isinstance(command, commands.Revise) and command.changes.keys() <= {"variant", "mix"}:
        # The table names the new game, if it has one to compare it with.
        return said[1:] if len(said) > 1 and said[0].caption.startswith("Game ") else said
    if not isinstance(command, commands.SwitchToCash):
        return said
    told = [always("Cash game. Blinds {} and {}.", amount(table.stakes.small_blind), amount(table.stakes.big_blind))]
    told += [
        always("{} takes seat {}.", named(each.name, "a player", each.sounds_like), seat)
        for seat, each in table.seats.items()
        if each.name
    ]
    bought = {each.amount for each in table.log if isinstance(each, Sale) and each.goods is Goods.BUY_IN}
    if len(bought) == 1 and not command.buy_ins:
        told.append(always("Each buy-in is {}. Is anyone's different?", amount(bought.pop())))
    has_begun = any(isinstance(each, Joined) and not each.cash for each in table.log)
    if before.cash_box.taken and not (has_begun or table.link.tablet):
        return [*told, always("The tournament never began, so give back the {} paid.", amount(before.cash_box.taken))]
    return [*told, *([Sentence(checks.unowned(before), "")] if before.unowned_prizes else [])]


def step_words(made: Sequence[DeskEntry], before: Books, after: Books) -> str:
    """What these entries, made together, are called when they are taken back."""
    told = _told(made)
    told = [each for each in told if not isinstance(each, entries.SeatPlayers)] or told
    if len(told) > _MOST_READ_OUT:
        return f"{len(told)} entries"
    return listed([_what(each, before, after) for each in told])


def _told(made: Sequence[DeskEntry]) -> list[DeskEntry]:
    """A newcomer's name is part of their entry."""
    return [each for each in made if not (isinstance(each, Named) and made[1:])]


def news(before: Books, after: Books) -> Iterator[Sentence]:
    """What a table's report has changed."""
    yield from changes(before, after)
    playing = after.hand_for_hand
    if playing and before.hand_for_hand not in (None, playing) and not actions.is_hand_for_hand_over(after):
        yield always("Hand for hand: hand {}.", playing.hand)
    yield from _newly_asked(before, after)


def changes(before: Books, after: Books) -> Iterator[Sentence]:
    for was, now in _changed(before, after):
        had, has = ({each.id: each for each in player.purchases} for player in (was, now))
        name = after.name(now.id)
        yield from (always("{} for {}.", has[fact].goods.value, name) for fact in has if fact not in had)
        gone = had.keys() - has.keys() - {each.purchase.id for each in now.repeats}
        yield from (always("Taken back: {} for {}.", had[fact].goods.value, name) for fact in sorted(gone))
        if was.is_placed and now.is_in:
            yield always("{} is back in.", name)
    yield from _results(before, after)


def _changed(before: Books, after: Books) -> Iterator[tuple[Entrant, Entrant]]:
    """Each player who is not as they were, before and after. A player's first purchase tells them under any id."""
    players = after.players.values()
    changed = compress(players, map(is_not, players, map(before.players.get, after.players)))
    gone = (before.players[id] for id in before.players.keys() - after.players.keys())
    by_purchase = {each.purchases[0].id: each for each in gone if each.purchases}
    for now in changed:
        under_old_id = by_purchase.get(now.purchases[0].id) if now.purchases else None
        yield before.players.get(now.id) or under_old_id or Entrant(now.id), now


def night_read(night: Night) -> str:
    first = ", ".join(f"{ordinal(each.place)} {each.name}" for each in night.finishes[:3])
    return f"{night.label or 'A night with no date'}: {night.entrants} players. {first}."


def standings(league: League) -> Iterator[Sentence]:
    """They are there to be read, and are not spoken."""
    for row in league.rows:
        total = points.shown(row.points)
        yield Sentence(f"{row.rank}. {row.name}: {total}. Nights: {row.nights}. Wins: {row.wins}.", "")
    if not league.rows:
        yield Sentence("No tournament has been finished this season.", "")
    if league.pot:
        yield Sentence(f"Held for the season: {figures(league.pot)}.", "")


def position(books: Books, clock: Clock) -> Iterator[Sentence]:
    if winner := books.winner:
        yield _winner(winner, books)
    else:
        time = f"{minutes_and_seconds(clock.seconds_left)} left" if clock.running else "paused"
        yield always("{}, {}.", clock.structure.name(clock.index), time)
        yield always("Players left: {}. Prize pool: {}.", books.left, amount(books.pool))
    yield from (always("{}", each.text) for each in questions.asked(books))


def _results(before: Books, after: Books) -> Iterator[Sentence]:
    out = {now.id: after.result(now.id) for was, now in _changed(before, after) if now.is_placed and not was.is_placed}
    for player, (place, prize) in sorted(out.items(), key=lambda each: -each[1][0]):
        won = joined(", with a prize of {}", amount(prize)) if prize else ""
        yield urgently("{} is out in {} place{}.", _name(after, player), place_phrase(place), won)
    if (out or before.held != after.held) and after.left <= after.most_places:
        for player, now in after.standings.items():
            was = before.standings.get(player)
            if was and was.player.is_placed and now.player.is_placed and was.prize != now.prize:
                yield table_calls.place_changed(_name(after, player), now.place or 0, now.prize)
    if (winner := after.winner) and (before.winner is None or before.winner.player.id != winner.player.id):
        yield _winner(winner, after)


def _newly_asked(before: Books, after: Books) -> Iterator[Sentence]:
    if asked := [each.text for each in questions.asked(after) if each.topic != questions.Matter.NEXT_HAND]:
        old = {each.text for each in questions.asked(before)}
        yield from (always("{}", text) for text in asked if text not in old)


def _name(books: Books, player: PlayerId) -> Fragment:
    name = books.name(player)
    return Fragment(name, named(name, "a player", books.listed.sounds_like(name)).spoken)


def _winner(winner: Standing, books: Books) -> Sentence:
    if winner.prize and not books.chop:
        return urgently("{} wins the tournament, and {}.", _name(books, winner.player.id), amount(winner.prize))
    return urgently("{} wins the tournament.", _name(books, winner.player.id))


def _seating(entry: entries.SeatPlayers, before: Books, after: Books) -> Iterator[Sentence]:
    (first, chair), *others = entry.chairs.items()
    if not (others or (first in before.players and before.players[first].is_in)):
        is_room = len(after.tables) > 1 or len(after.linked) > 1 or chair.table > 1
        yield always("{} takes {}.", _name(after, first), _chair(chair) if is_room else f"seat {chair.seat}")
        return
    if entry.button:
        yield always("The final table is redrawn.", chime=True)
    elif len(entry.chairs) < after.left:
        yield from (always("Table {} breaks.", table) for table in before.tables if table not in after.tables)
    for player, chair in sorted(entry.chairs.items(), key=lambda each: each[1]):
        was = before.players[player].chair
        leaving = f" from table {was.table}" if was and was.table != chair.table else ""
        going = always("{} goes{} to {}.", _name(after, player), leaving, _chair(chair))
        # A whole room's draw is there to be read.
        yield replace(going, spoken="") if len(entry.chairs) > _MOST_READ_OUT else going
    if entry.button:
        yield always("{} has the button.", after.name(entry.button))
    for player in entry.buttons:
        button = always("{} has the button at table {}.", _name(after, player), entry.chairs[player].table)
        yield replace(button, spoken="") if len(entry.chairs) > _MOST_READ_OUT else button


def _chair(chair: Chair) -> str:
    return f"table {chair.table}, seat {chair.seat}"


def _what(entry: DeskEntry, before: Books, after: Books) -> str:
    """Reads both by itself and after "Taken back:"."""
    match entry:
        case entries.SetPlan(plan):
            return _plan_change(plan, before.cash_game or plan if plan.cash else before.plan)
        case entries.ResetPreset(preset):
            return f"the reset of {preset}"
        case entries.AddMembers(names):
            return f"a list of {len(names)} members"
        case entries.SayAs(name, sounds_like):
            return f"{name} is said as {sounds_like or 'it is written'}"
        case entries.SetMember(name, None, is_retired):
            return f"{name} {'has retired' if is_retired else 'is playing again'}"
        case entries.SetMember(name, is_guest):
            return f"{name} is {'a guest' if is_guest else 'no longer a guest'}"
        case entries.RenameMember(name, new) if before.club.member(new) and new.casefold() != name.casefold():
            return f"{name} and {new} are one person"
        case entries.RenameMember(name, new):
            return f"{name} is now {new}" if new else "a member is forgotten"
        case entries.NameClub(name):
            return f"the club is called {name}"
        case entries.NameSeason(name):
            is_new = len(after.listed.seasons) > len(before.listed.seasons)
            return f"a new season, {name}" if is_new else f"the season is called {name}"
        case entries.SetPoints(rule):
            return f"points: {points.title(rule)}"
        case entries.SetBest(0):
            return "every night counts"
        case entries.SetBest(nights):
            return f"the best {nights} nights count" if nights > 1 else "the best night counts"
        case entries.SetSeasonPot(percent):
            return f"{percent:g}% of each pool is held for the season" + ", from the next evening" * after.finished
        case entries.SetSheetNights(nights):
            return f"nights from the club's sheet: {len(nights)}"
        case entries.Mend():
            return "a correction to an earlier evening"
        case entries.MoveClock(seconds, None):
            return f"{minutes_and_seconds(round(abs(seconds)))} {'less' if seconds > 0 else 'more'} on the clock"
        case entries.MoveClock(_, int(index)):
            return after.plan.structure.name(index).lower()
        case entries.AgreeChop(prizes) if prizes:
            shares = [f"{figures(prize)} to {after.name(each)}" for each, prize in prizes.items()]
            return f"a chop, with {listed(shares)}"
        case entries.AgreeChop():
            return "the chop is off"
        case entries.CountBox(counted):
            return f"the cash box holds {figures(counted)}, and is {questions.short_or_over(after.cash_box.over)}"
        case entries.SeatPlayers(chairs) if len(chairs) == 1:
            return f"the seat for {after.name(*chairs)}"
        case entries.SeatPlayers(chairs):
            return f"seats for {len(chairs)} players"
        case entries.PlayHandForHand(hand):
            return f"hand for hand, hand {hand}" if hand else "hand for hand is over"
        case entries.TiePlaces(players):
            return "a tie between " + listed([after.name(each) for each in players])
        case entries.SetFinished(finished):
            return "the books are finished" if finished else "the books are open again"
        case entries.OtherTables():
            return "the counts for other tables"
    assert isinstance(entry, entries.PlayerEntry)
    return _what_for_player(entry, before, after)


def _what_for_player(entry: entries.PlayerEntry, before: Books, after: Books) -> str:
    is_known = entry.player in before.players and before.players[entry.player].status is not PlayerStatus.ABSENT
    name = before.name(entry.player) if is_known else after.name(entry.player)
    match entry:
        case Sale(goods=Goods.BUY_IN):
            return f"a buy-in of {figures(entry.amount)} for {name}"
        case Sale(goods=goods):
            return f"{'re-entry' if goods is Goods.ENTRY and is_known else goods.value} for {name}"
        case entries.Refund(purchase=fact):
            bought = before.players[entry.player].purchases if is_known else ()
            goods = next((each.goods for each in bought if each.id == fact), Goods.ENTRY)
            return f"a refund of {figures(before.plan.prices.paid_for(goods))} for {name}'s {goods.value}"
        case entries.Amend():
            what = "buy-in" if entry.fact in before.accounts[entry.player].buy_ins else "cash-out"
            return f"{name}'s {what} was {figures(entry.amount)}"
        case entries.SettleRepeat():
            return f"{'two sales' if entry.both else 'only one sale'} for {name}"
        case entries.LockSeat():
            return f"{name}'s seat is {'locked' if entry.on else 'unlocked'}"
        case Out():
            return f"{name} is out"
        case entries.Reinstate():
            return f"{name} was never out"
        case entries.SetPlace():
            now = after.standings.get(entry.player)
            return f"{name} is {ordinal(now.place if now and now.place else entry.place)}"
        case entries.GiveBounty():
            return f"{listed([after.name(each) for each in entry.by]) or 'nobody'} knocked out {name}"
        case Named():
            return f"{name} is now {entry.name}"


def _plan_change(plan: Plan, was: Plan) -> str:
    def terms(of: Plan) -> list[str]:
        prices, last = of.prices, of.rebuy_levels
        amounts = {"buy-in": prices.buy_in, "rebuy": prices.rebuy, "add-on": prices.add_on, "bounty": prices.bounty}
        amounts |= {"starting stack": of.stack, "add-on stack": of.add_on_stack}
        return [
            *(f"{name} {figures(chips)}" for name, chips in amounts.items()),
            "shares " + (", ".join(f"{share:g}%" for share in prices.shares) or "by the size of the field"),
            f"{of.chairs} seats at a table",
            f"smallest note {figures(prices.smallest_note)}",
            f"prize limit {figures(prices.prize_limit)}" if prices.prize_limit else "no prize limit",
            f"game {of.mix.title if of.mix else GAMES[of.variant.game].title if of.variant.game in GAMES else ''}",
            "no bets entered" if of.standby else "bets and stacks entered" if of.track_stacks else "bets entered",
            "sales to the end" if last is None else f"sales until level {last}" if last else "no rebuys",
        ]

    changes = [now for now, old in zip(terms(plan), terms(was), strict=True) if now != old]
    if plan.structure != was.structure or was.timing == "none" != plan.timing:
        changes.insert(0, _levels_change(plan.structure, was.structure))
    return ", ".join(changes) or "no change to the set-up"


def _levels_change(now: Structure, was: Structure) -> str:
    for longer, shorter, how in (was, now, "removed"), (now, was, "added"):
        for index in reversed(range(len(longer.periods))):
            if longer.periods[:index] + longer.periods[index + 1 :] == shorter.periods:
                return f"{longer.name(index).lower()} {how}"
    return f"{len(now.levels)} levels, starting at {now.levels[0]}"
