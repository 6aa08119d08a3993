"""Runs one screen in this process: in a window, or served."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress

import msgspec

from dealerassist.cli.supervisor import Status, follow_supervisor
from dealerassist.evening.evening import Evening
from dealerassist.ui.app import run, stop
from dealerassist.ui.club.pages import RecoveryPage
from dealerassist.ui.context import Context
from dealerassist.ui.options import Launch
from dealerassist.web.address import Listen
from dealerassist.web.laptop import open_on_laptop
from dealerassist.web.live import Parts, once_each
from dealerassist.web.page import offered
from dealerassist.web.players_view import hand_parts

_LOOK_EVERY = 0.1


def run_screen(
    launch: Launch,
    listen: Listen,
    *,
    is_supervised: bool,
    tables: int | None = None,
    show: Callable[[Status], object] = lambda _: None,
) -> None:
    """`show` is given each new status, unless there is a supervisor to tell."""
    # Kivy is set up as the `ui` package loads.
    from kivy.clock import Clock

    last: Status | None = None
    is_served_table, draw = is_supervised and launch.served and not launch.desk, once_each(hand_parts)

    def hand(evening: Evening) -> Parts:
        if is_served_table and draw not in evening.faults.dark:
            with evening.faults.contained(draw, "players' view"):
                return draw(evening.table)
        return {}

    def report(ui: Context) -> None:
        nonlocal last
        if (now := Status.of(ui.room, hand(ui.evening))) != last:
            last = now
            # Whoever was reading may have gone.
            with suppress(OSError):
                print(msgspec.json.encode(now).decode(), flush=True) if is_supervised else show(now)

    @contextmanager
    def beside(ui: Context) -> Iterator[None]:
        if launch.served and isinstance(ui.page, RecoveryPage):
            ui.page.resume_if_brief()
        if launch.served:
            from dealerassist.web.screen import BrowserSpeaker

            # Nobody is at this machine, so its own speaker is neither used nor warned of.
            ui.voice.tablet = BrowserSpeaker()
        if is_supervised:
            follow_supervisor(ui.room, stop, is_served_table=is_served_table)
        if tables:
            ui.room.serve_tables(tables)
        with (
            offered(ui, listen, at_once=launch.served, has_wall=not is_served_table) as serving,
            open_on_laptop(ui, serving) if is_supervised and not launch.served else nullcontext(),
        ):
            Clock.schedule_interval(lambda _: report(ui), _LOOK_EVERY)
            yield

    run(launch, beside)
