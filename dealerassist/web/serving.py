"""Starts and stops serving the screen, and follows this machine's address. The secret is kept from week to week."""

import re
import secrets
import ssl
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from kivy.clock import Clock

from dealerassist.poker.refusals import Refusal
from dealerassist.storage.files import write_atomically
from dealerassist.ui.context import Context
from dealerassist.view.tablets import Arrival, Screen
from dealerassist.web.address import NO_NETWORK, Listen

if TYPE_CHECKING:
    from dealerassist.web.server import Server

_LOOK_EVERY = 0.2


class Serving:
    """While it serves, the room's `own_screen` says where, and whether a tablet has come."""

    def __init__(self, ui: Context, listen: Listen) -> None:
        self._ui, self._listen = ui, listen
        self._opened = ExitStack()
        self._on_file = ui.data and ui.data / "serving" / "on"
        self.server: Server | None = None
        # Called when the tablets must scan a new code.
        self.on_moved: Callable[[], object] = lambda: None

    @property
    def addresses(self) -> list[str]:
        """The likeliest first. There are none while the screen is not served."""
        return self.server.addresses(self._secret) if self.server else []

    @property
    def was_left_on(self) -> bool:
        return bool(self._on_file and self._on_file.exists())

    def switch(self, on: bool) -> None:
        """Start or stop, and do the same when the app next opens."""
        if on != bool(self.server):
            (self.start if on else self.close)()
        if self._on_file:
            with suppress(OSError):
                (self._on_file.touch if on else self._on_file.unlink)()

    def start(self) -> None:
        """Raises a `Refusal` if the port is taken."""
        # These take a while to import, and an app that is not served never needs them.
        from dealerassist.web.screen import ServedScreen
        from dealerassist.web.server import Server

        with ExitStack() as opened:
            scratch = TemporaryDirectory(prefix="dealerassist-", ignore_cleanup_errors=True)
            self._scratch = Path(opened.enter_context(scratch))
            try:
                self._folder = (self._ui.data or self._scratch) / "serving"
                self._secret = kept_secret(self._folder / "secret")
            except Refusal as refusal:
                self._ui.notify(f"{refusal} This address will not outlast a restart.", problem=True)
                self._folder, self._secret = self._scratch, kept_secret(self._scratch / "secret")
            self._tls = None if self._listen.is_loopback else ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            self._take_address()
            self._screen = opened.enter_context(closing(ServedScreen(self._ui, self._scratch)))
            # It closes first, so that the browser finds its link lost, and keeps trying to get it back.
            self.server = opened.enter_context(closing(Server(self._listen, self._tls)))
            self.server.add(self._secret, self._screen.site.routes)
            opened.callback(Clock.schedule_interval(lambda _: self._look(), _LOOK_EVERY).cancel)
            self._opened = opened.pop_all()
        self._look()

    def change_secret(self) -> None:
        """The old address stops working. Only the browser that has the screen is led to the new one."""
        if self.server:
            old, self._secret = self._secret, _new_secret(self._folder / "secret")
            self.server.remove(old)
            self.server.add(self._secret, self._screen.site.routes)
            self._screen.move_to(self._secret)
            self._look()

    def take_back(self) -> None:
        if self.server:
            self._screen.take_back()

    def close(self) -> None:
        self.server = self._ui.room.own_screen = None
        self._opened.close()

    def _look(self) -> None:
        """Wi-Fi that drops and comes back with the same address changes nothing."""
        host = self._listen.reached_at()[0]
        if host not in (self._host, NO_NETWORK):
            had_address = self._host != NO_NETWORK
            self._take_address()
            if had_address:
                self.on_moved()
        if self._screen.is_connected:
            self._arrival = Arrival.HERE
        elif self._arrival is Arrival.HERE:
            self._arrival = Arrival.GONE
        is_cut_off = self._tls and host == NO_NETWORK and self._arrival is not Arrival.HERE
        self._ui.room.own_screen = Screen(tuple(self.addresses), Arrival.NO_NETWORK if is_cut_off else self._arrival)

    def _take_address(self) -> None:
        hosts = self._listen.reached_at()
        self._host, self._arrival = hosts[0], Arrival.NOT_YET
        if self._tls:
            from dealerassist.web.certificate import load_certificate

            self._tls.sni_callback = self._greeted
            try:
                load_certificate(self._tls, self._folder, hosts)
            except Refusal:
                load_certificate(self._tls, self._scratch, hosts)

    def _greeted(self, *_: object) -> None:
        """On the server's thread, as any browser begins its handshake."""
        if self._arrival is Arrival.NOT_YET:
            self._arrival = Arrival.AT_THE_WARNING


def kept_secret(path: Path) -> str:
    """The one at `path`, or a new one if there is none."""
    with suppress(OSError, UnicodeError):
        if re.fullmatch(r"[0-9a-f]{32}", kept := path.read_text("ascii").strip()):
            return kept
    return _new_secret(path)


def _new_secret(path: Path) -> str:
    made = secrets.token_hex(16)
    try:
        write_atomically(path, made.encode())
    except OSError as error:
        raise Refusal(f"Cannot save the served screen's secret: {error.strerror}.") from None
    return made
