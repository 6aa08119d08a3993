"""This machine's link to a room. It is imported only when it is used, so a lone table never touches the network."""

import secrets
from collections.abc import Iterable, Iterator, Sequence

from dealerassist.announce.sentences import Sentence, always
from dealerassist.club.books import Books
from dealerassist.club.desk_state import DeskState, TableState
from dealerassist.club.timekeeper import TimeSource
from dealerassist.evening.desks import Desk, FromDesk, FromTable
from dealerassist.evening.remote_desk import RemoteDesk
from dealerassist.evening.room_desk import RoomDesk
from dealerassist.room.connection import Delivery
from dealerassist.room.join import Join, RoomSettings, Venue
from dealerassist.room.link import DESK, Claim, DeskLink, TableLink
from dealerassist.storage.settings_file import SettingsFile
from dealerassist.table.report import Report

# A clock this many seconds from the desk's is as good as the desk's, and does not carry the network's delay.
_CLOSE_ENOUGH = 1
_NOTHING = TableState(Report())


class DeskInRoom:
    """Takes what each table tells, and publishes what the tables follow."""

    def __init__(self, settings: SettingsFile[RoomSettings], venue: Venue, now: TimeSource) -> None:
        """Raises a `Refusal` if the broker cannot be hosted."""
        self._settings, self.venue, kept, self._broker = settings, venue, settings.value, None
        nearby = self.join
        if not venue.broker:
            from dealerassist.room.broker import OwnBroker

            # This machine, and the tables that it serves, must reach its broker even while the Wi-Fi is down.
            nearby = Join.hosted("::1" if ":" in venue.listens_on else "127.0.0.1", venue.port, kept.key)
            self._broker = OwnBroker(venue.listens_on, nearby.broker)
        self.link = DeskLink[DeskState, TableState](nearby, TableState, kept.heard, now)
        self._online: list[int] = []
        self._contested: list[int] = []
        self._latest: dict[Claim, TableState] = {}
        self._left_on: set[Claim] = set()

    @property
    def join(self) -> Join:
        """For a table on another machine."""
        venue, key = self.venue, self._settings.value.key
        return Join(venue.broker, key) if venue.broker else Join.hosted(venue.reached_at, venue.port, key)

    @property
    def online(self) -> list[int]:
        """The tables that are in reach. One that has just joined counts once it has its players."""
        return sorted(
            {claim[0] for claim in self.link.present if self._latest.get(claim, _NOTHING).report.link.evening}
        )

    def receive(self, deliveries: Iterable[Delivery], desk: Desk) -> Sequence[FromTable | FromDesk]:
        """Each message is whole, so of several from one machine only the last matters."""
        link, news = self.link, dict[Claim, TableState]()
        for delivery in deliveries:
            message = link.receive(delivery)
            if message and (state := message.state) and delivery.topic.endswith(f"/{state.report.link.table}"):
                news[state.report.link.table, message.sender] = state
        if any(self._latest.get(claim, _NOTHING).report.log != each.report.log for claim, each in news.items()):
            self._settings.change(heard=dict(link.heard))
        self._latest |= news
        if isinstance(desk, RoomDesk):
            desk.see_online(self.online)
        spares = list(self._spares(desk.books))
        return [FromTable(self._latest[claim], claim in spares) for claim in dict.fromkeys((*news, *spares))]

    def _spares(self, books: Books) -> Iterator[Claim]:
        """A tablet that was replaced and is left switched on must not take the table back at a gap in the Wi-Fi."""
        for claim in self.link.present:
            table, machine = claim
            holder = books.linked.get(table)
            if holder is None or claim not in self._latest or self._latest[claim].report.link.evening:
                continue
            if self.link.has_gone(table, holder.link.machine):
                yield from [claim] * (claim not in self._left_on)
            elif machine != holder.link.machine and any(each.link.machine == machine for each in books.reports):
                self._left_on.add(claim)

    def send(self, desk: Desk) -> list[Sentence] | None:
        """Gives what is to be said if the link has changed, and otherwise None."""
        link = self.link
        link.share(desk.state, desk.time)
        said = [
            always("Two tablets say that they are table {}.", n) for n in link.contested if n not in self._contested
        ]
        has_changed, self._online, self._contested = self.online != self._online, self.online, link.contested
        return said if said or has_changed else None

    def close(self) -> None:
        self.link.connection.close()
        if self._broker:
            self._broker.close()


class TableInRoom:
    """Takes what the desk publishes, and publishes what the table tells."""

    def __init__(self, settings: SettingsFile[RoomSettings], join: Join, number: int, now: TimeSource) -> None:
        self._settings, last, self._now = settings, settings.value, now
        is_same_room = last.join.endswith(join.key)
        tablet, heard = last.tablet or secrets.token_hex(6), last.heard if is_same_room else {}
        settings.change(tablet=tablet, join=str(join), table=number, heard=heard)
        self.link = TableLink[TableState, DeskState](join, number, tablet, DeskState, heard.get(DESK, 0), now)
        self._was_contested = False

    def receive(self, deliveries: Iterable[Delivery], desk: Desk) -> Sequence[FromTable | FromDesk]:
        news = []
        for delivery in deliveries:
            if (message := self.link.receive(delivery)) and message.state:
                if message.state != desk.state:
                    self._settings.change(heard=dict(self.link.heard))
                # The message may have waited here while the table was busy.
                now = self._now()
                desk_time = message.time + now.steady - delivery.arrived
                is_close = abs(now.wall - desk_time) < _CLOSE_ENOUGH
                news.append(FromDesk(message.state, now.wall if is_close else desk_time, is_live=not delivery.retained))
        return news

    def send(self, desk: Desk) -> list[Sentence] | None:
        link = self.link
        if isinstance(desk, RemoteDesk):
            link.is_followed = desk.is_followed
            link.share(desk.told)
        is_new, self._was_contested = link.is_contested and not self._was_contested, link.is_contested
        return [always("{}", link.health.summary)] if is_new else None

    def close(self) -> None:
        self.link.connection.close()
