"""This machine's link to a room. It is imported only when it is used, so a lone table never touches the network."""

import secrets
import time
from collections.abc import Iterable, Sequence

from dealerassist.announce.sentences import Sentence, always
from dealerassist.club.desk_state import DeskState
from dealerassist.evening.desks import Desk, FromDesk
from dealerassist.room.connection import Delivery
from dealerassist.room.join import Join, RoomSettings, Venue
from dealerassist.room.link import DESK, DeskLink, TableLink
from dealerassist.storage.settings_file import SettingsFile
from dealerassist.table import following
from dealerassist.table.report import Report
from dealerassist.table.state import Table

_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}
# A clock this many seconds from the desk's is as good as the desk's, and does not carry the network's delay.
_CLOSE_ENOUGH = 1


class DeskInRoom:
    """Takes each table's report, and publishes what the tables follow."""

    def __init__(self, settings: SettingsFile[RoomSettings], venue: Venue) -> None:
        """Raises a `Refusal` if the broker cannot be hosted."""
        self._settings, kept, self._broker = settings, settings.value, None
        if venue.broker:
            self.join = nearby = Join(venue.broker, kept.key)
        else:
            from dealerassist.room.broker import OwnBroker

            self.join = Join.hosted(venue.reached_at, venue.port, kept.key)
            # This machine must reach its own broker even while the Wi-Fi is down.
            nearby = Join.hosted(_EVERY_ADDRESS.get(venue.listens_on, venue.listens_on), venue.port, kept.key)
            self._broker = OwnBroker(venue.listens_on, nearby.broker)
        self.link = DeskLink[DeskState, Report](nearby, kind=Report, heard=kept.heard, holders=kept.holders)
        self._online: list[int] = []
        self._contested: list[int] = []
        self._logs: dict[int, object] = {}

    def receive(self, deliveries: Iterable[Delivery], desk: Desk) -> Sequence[Report | FromDesk]:
        received = (self.link.receive(each, desk.state.evening) for each in deliveries)
        # Each report is whole, so of several from one table only the last matters.
        latest = {news.table: news.report for news in received if news and news.report.link.table == news.table}
        if (logs := self._logs | {table: (each.link, each.log) for table, each in latest.items()}) != self._logs:
            self._logs = logs
            self._settings.change(heard=dict(self.link.heard), holders=dict(self.link.holders))
        return list(latest.values())

    def send(self, desk: Desk, table: Table) -> list[Sentence] | None:
        """Gives what is to be said if the link has changed, and otherwise None."""
        link = self.link
        link.share(desk.state.evening, desk.state, desk.time)
        said = [
            always("Two tablets say that they are table {}.", n) for n in link.contested if n not in self._contested
        ]
        has_changed, self._online, self._contested = link.online != self._online, link.online, link.contested
        return said if said or has_changed else None

    def close(self) -> None:
        self.link.close()
        if self._broker:
            self._broker.close()


class TableInRoom:
    """Takes what the desk publishes, and publishes the table's own report."""

    def __init__(self, settings: SettingsFile[RoomSettings], join: Join, number: int) -> None:
        self._settings, last = settings, settings.value
        is_same_room = last.join.endswith(join.key)
        tablet, heard = last.tablet or secrets.token_hex(6), last.heard if is_same_room else {}
        settings.change(tablet=tablet, join=str(join), table=number, heard=heard)
        self.link = TableLink[Report, DeskState](join, number, tablet, kind=DeskState, heard=heard.get(DESK, 0))
        self._reported, self._report = Table(), Report()
        self._was_contested = False

    def receive(self, deliveries: Iterable[Delivery], desk: Desk) -> Sequence[Report | FromDesk]:
        news = []
        for delivery in deliveries:
            if (message := self.link.receive(delivery)) and message.state:
                if message.state != desk.state:
                    self._settings.change(heard=dict(self.link.heard))
                # The message may have waited here while the table was busy.
                desk_time, own = message.time + time.monotonic() - delivery.arrived, time.time()
                is_close = abs(own - desk_time) < _CLOSE_ENOUGH
                news.append(FromDesk(message.state, own if is_close else desk_time, is_live=not delivery.retained))
        return news

    def send(self, desk: Desk, table: Table) -> list[Sentence] | None:
        link = self.link
        if table is not self._reported:
            self._reported, self._report = table, following.report(table)
        link.share(self._report.link.evening, self._report)
        is_new, self._was_contested = link.is_contested and not self._was_contested, link.is_contested
        return [always("{}", link.health.summary)] if is_new else None

    def close(self) -> None:
        self.link.close()
