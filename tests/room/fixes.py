"""The room's main safeguards, each with what takes it out. The simulation must then find a breach."""

from unittest.mock import patch

from dealerassist.club import hand_overs
from dealerassist.commands.state import State
from dealerassist.evening import reports
from dealerassist.evening.remote_desk import RemoteDesk
from dealerassist.evening.room_desk import RoomDesk
from dealerassist.table import stays
from tests.room.night import Night

_take = reports.Reports.take


def _at_once(_, player):
    return hand_overs.Holder(player.seated.table, player.arrived) if player.seated else hand_overs.Holder()


def _whoever_speaks(self, report, now, **how):
    if (known := self.counted.get(report.link.tablet)) and report.generation:
        self._follow(known, report.generation)
    _take(self, report, now, **how)


FIXES = {
    "a mover waits for the old table": (hand_overs.HandOvers, "holder", _at_once),
    "a mover who may be out is asked about": (stays, "may_be_out", lambda *_: False),
    "seating a player who is still in is a move": (State, "elsewhere", property(lambda _: {})),
    "a replaced tablet counts no more": (reports.Reports, "take", _whoever_speaks),
    "a table leaves last week's hand": (RemoteDesk, "must_start_afresh", property(lambda _: False)),
    "late news goes to its own evening": (RoomDesk, "_take_for_earlier", lambda *_: []),
    "finished books hold late news": (
        reports.Reports,
        "take",
        lambda *given, **how: _take(*given, **how | {"is_finished": False}),
    ),
    "a restored table is noticed": (reports, "kept_until", lambda *_: float("inf")),
}


def first_breach(fix, seeds):
    """The seed and the breach, or None. That seed must be sound with the fix in."""
    for seed in seeds:
        try:
            with patch.object(*FIXES[fix]):
                Night(seed).play()
        except AssertionError as breach:
            Night(seed).play()
            return seed, str(breach).splitlines()[0]
    return None
