"""Which desk this machine keeps or follows. It is chosen once, as the evening opens."""

import secrets

from msgspec.structs import replace

from dealerassist.club.timekeeper import RoomTime, TimeSource
from dealerassist.evening.desks import AS_DESK, Desk, RoomPart
from dealerassist.evening.history import History
from dealerassist.evening.remote_desk import RemoteDesk
from dealerassist.evening.room_desk import RoomDesk
from dealerassist.storage.notes import LinkNote, RoomNote
from dealerassist.storage.settings import Settings
from dealerassist.storage.settings_file import SettingsFile
from dealerassist.table.orders import Link


def open_desk(history: History, settings: SettingsFile[Settings], now: TimeSource) -> Desk:
    """The one that the evening's notes call for."""
    if link := history.notes.recall("link", LinkNote):
        return RemoteDesk(history, settings, now, link)
    return (RoomDesk if history.notes.room().room else Desk)(history, settings, now)


def note_part(history: History, part: RoomPart | None, last: Desk, now: TimeSource) -> None:
    """Give the evening this part in a room. A linked table goes on from what its `last` desk had heard."""
    if part == AS_DESK:
        history.notes.keep("room", RoomNote(secrets.token_hex(8), began=int(last.time * 1000)))
    elif part:
        # To the desk this is another tablet, so that what the last evening here reported still stands.
        note = LinkNote(Link(part.table, f"{part.tablet}/{secrets.token_hex(4)}"), RoomTime(now().wall, now()))
        if isinstance(last, RemoteDesk):
            earlier = (*last.link.earlier, *([last.told.report] if last.told.report.link.evening else ()))
            note = replace(
                note, time=last.link.time, has_desks_time=last.link.has_desks_time, state=last.state, earlier=earlier
            )
        history.notes.keep("link", note)
