"""The desk's side of a move: which one table may seat each player, and the stack that they bring to it.

Tables hand players to each other, and the desk passes that on. It hands over only a player whom no tablet has.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from dealerassist.club.books import Books
from dealerassist.club.players import Entrant
from dealerassist.poker.money import Chips
from dealerassist.table.orders import PlayerId, Stamp
from dealerassist.table.report import Report, Stay


class Holder(Struct, frozen=True, array_like=True):
    """The table that has a player, or 0 for none. The desk stores those that it chose, since a table may have heard."""

    table: int = 0
    since: Stamp = 0
    # They got up there and have been told to sit down again, so an empty chair no longer means that they are free.
    is_called_back: bool = False
    # When they last left a table that has no tablet to count their chips.
    uncounted_at: Stamp = 0
    was_released: bool = False


class _Stay(NamedTuple):
    handed: Stamp
    stay: Stay
    report: Report
    is_seated: bool


class HandOvers:
    """Worked out from the books and from `sent`, which it brings up to date."""

    def __init__(self, books: Books, sent: Mapping[PlayerId, Holder], now: Stamp, *, has_begun: bool) -> None:
        self._now, self._has_begun, self.sent = now, has_begun, dict(sent)
        self._linked = {
            table: each for table, each in books.linked.items() if each.link.tablet and not each.in_cash_game
        }
        self._stays: defaultdict[PlayerId, list[_Stay]] = defaultdict(list)
        for report in books.reports:
            for player, stay in _stays(report) if report.link.tablet else ():
                self._stays[books.ids.get(player, player)].append(stay)
        for stays in self._stays.values():
            # A spare carries on the same stay, and comes later among the reports.
            stays.sort(key=lambda each: (each.handed, each.stay.released))

    def holder(self, player: Entrant) -> Holder:
        holder, is_free = self._last_heard(player)
        if player.seated is None:
            return holder
        if player.seated.table == holder.table:
            if is_free:
                self.sent[player.id] = replace(holder, is_called_back=True)
        elif is_free or holder.table not in self._linked:
            since = max(self._now, holder.since + 1)
            is_uncounted = holder.table and not is_free and self._has_begun
            holder = Holder(player.seated.table, since, uncounted_at=since if is_uncounted else holder.uncounted_at)
            self.sent[player.id] = holder
        return holder

    def _last_heard(self, player: Entrant) -> tuple[Holder, bool]:
        """Who has the player, and whether they are free: that table has done with them, and named no other."""
        sent, stays = self.sent.get(player.id, Holder()), self._stays[player.id]
        if not stays or stays[-1].handed < sent.since:
            return sent, False
        handed, stay, report, is_seated = stays[-1]
        has_re_entered = stay.stack == 0 and player.back_at
        is_free = not stay.released and bool(has_re_entered or not is_seated)
        is_called_back = sent.is_called_back and sent.since == handed
        if is_called_back and not is_free:
            self.sent[player.id] = replace(sent, is_called_back=False)
        table, since = (stay.to, stay.released) if stay.released else (report.link.table, handed)
        was_released = bool(stay.released or stay.was_released)
        holder = Holder(table, since, uncounted_at=sent.uncounted_at, was_released=was_released)
        return holder, is_free and not is_called_back

    def brought(self, player: Entrant, holder: Holder, opening: Chips | None) -> Chips | None:
        """The `opening` stack and all that earlier stays have added, leaving out what the desk has sold.

        Adding up the stays lets a hand that is put right at any earlier table reach the player wherever they now sit.
        """
        chips, present = None if holder.uncounted_at > player.fresh_at else opening, self._linked.get(holder.table)
        since = max(player.fresh_at, holder.uncounted_at)
        stays = [each for each in self._stays[player.id] if max(each.handed, each.stay.arrived) >= since]
        releases = {each.stay.released for each in stays}
        for handed, stay, report, is_seated in stays:
            if stay.was_released and handed not in releases and stay.stack is not None and stay.change is not None:
                # The desk has gone back to a backup, and has yet to hear from that table again.
                chips = stay.stack - stay.change - stay.bought
            if handed == holder.since and report is present:
                continue
            if is_seated and report is self._linked.get(report.link.table) and stay.stack != 0:
                # A dealer has seated them while this table is out of reach.
                chips = None
            elif chips is not None and stay.change is not None:
                chips += stay.change
            else:
                chips = None if stay.stack is None else stay.stack - stay.bought
        return chips


def _stays(report: Report) -> Iterator[tuple[PlayerId, _Stay]]:
    seated = set(report.seats.values())
    for player, last in report.stays.items():
        stay: Stay | None = last
        while stay:
            yield player, _Stay(stay.handed or stay.arrived, stay, report, stay is last and player in seated)
            stay = stay.before
