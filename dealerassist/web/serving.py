"""Starts and stops serving the screen. The secret and certificate are kept, so that a restart asks a tablet nothing."""

import re
import secrets
import socket
import ssl
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from dealerassist.poker.refusals import Refusal
from dealerassist.storage.files import write_atomically
from dealerassist.ui.context import Context
from dealerassist.ui.kit.button import do_nothing
from dealerassist.web.address import Listen

if TYPE_CHECKING:
    from dealerassist.web.server import Server

# Apple's browsers offer no way past a certificate that lasts more than 825 days.
_LIFE = timedelta(days=820)


class Serving:
    """`on_address` is called whenever there is a new address to show."""

    def __init__(self, ui: Context, listen: Listen, on_address: Callable[["Serving"], object] = do_nothing) -> None:
        self._ui, self._listen, self._on_address = ui, listen, on_address
        self._opened = ExitStack()
        self._on_file = ui.data and ui.data / "serving" / "on"
        self.server: Server | None = None

    @property
    def addresses(self) -> list[str]:
        """The likeliest first. There are none while the screen is not served."""
        return self.server.addresses(self._secret) if self.server else []

    @property
    def was_left_on(self) -> bool:
        return bool(self._on_file and self._on_file.exists())

    def switch(self, on: bool) -> None:
        """Start or stop, and do the same when the app next opens."""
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
            scratch = Path(opened.enter_context(TemporaryDirectory(prefix="dealerassist-", ignore_cleanup_errors=True)))
            try:
                self._folder = (self._ui.data or scratch) / "serving"
                self._secret = kept_secret(self._folder / "secret")
            except Refusal as refusal:
                self._ui.notify(f"{refusal} This address will not outlast a restart.", problem=True)
                self._folder, self._secret = scratch, kept_secret(scratch / "secret")
            listen, kept = self._listen, self._folder / "certificate.pem"
            tls = None if listen.is_loopback else kept_certificate(kept, listen.reached_at()[0])
            self._screen = opened.enter_context(closing(ServedScreen(self._ui, scratch)))
            # It closes first, so that the browser finds its link lost, and keeps trying to get it back.
            self.server = opened.enter_context(closing(Server(listen, tls)))
            self.server.add(self._secret, self._screen.site.routes)
            self._opened = opened.pop_all()
        self._on_address(self)

    def change_secret(self) -> None:
        """The old address stops working. Only the browser that has the screen is led to the new one."""
        if self.server:
            old, self._secret = self._secret, _new_secret(self._folder / "secret")
            self.server.remove(old)
            self.server.add(self._secret, self._screen.site.routes)
            self._screen.move_to(self._secret)
            self._on_address(self)

    def close(self) -> None:
        self.server = None
        self._opened.close()


def kept_secret(path: Path) -> str:
    """The one at `path`, or a new one if there is none."""
    with suppress(OSError, UnicodeError):
        if re.fullmatch(r"[0-9a-f]{32}", kept := path.read_text("ascii").strip()):
            return kept
    return _new_secret(path)


def _new_secret(path: Path) -> str:
    made = secrets.token_hex(16)
    _keep(path, made.encode())
    return made


def kept_certificate(path: Path, host: str) -> ssl.SSLContext:
    """The one at `path`, or a new one for `host`."""
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(path)
    except OSError:
        # It is slow to load, and is needed once in a club's life.
        import trustme

        start, name = datetime.now(UTC) - timedelta(days=2), f"Dealer Assist on {socket.gethostname()}"[:64]
        issued = trustme.CA(organization_name=name, organization_unit_name="Club").issue_cert(
            host.strip("[]"), organization_name=name, common_name="Table", not_before=start, not_after=start + _LIFE
        )
        _keep(path, issued.private_key_and_cert_chain_pem.bytes())
        context.load_cert_chain(path)
    return context


def _keep(path: Path, content: bytes) -> None:
    try:
        write_atomically(path, content)
    except OSError as error:
        raise Refusal(f"Cannot save the served screen's {path.stem}: {error.strerror}.") from None
