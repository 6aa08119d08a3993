"""The thread that talks to a reader, and finds it again whenever it is lost."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress

import serial
from msgspec.structs import replace

from dealerassist.health import Health, Light
from dealerassist.shoe import ports
from dealerassist.shoe.ports import PORT_ERRORS, KnownReader
from dealerassist.shoe.protocols.driver import INTERRUPTED, Driver, LineSettings
from dealerassist.shoe.search import DRIVERS, Search, driver_named

_RETRY = 0.25
# Seconds without a word before a reader that should be talking is called lost.
_SILENCE = 3.0
_NOT_ANSWERING = Health(Light.FAULT, "The reader is not answering", "Unplug it and plug it in again.")


class ReaderLink:
    """Posts each UID that the reader sends, and `INTERRUPTED` when some may have been lost.

    It opens only `reader`'s port, or the same USB device under a new name. Unless a `protocol` is
    insisted on, what is known of the reader is just the first guess. The callbacks run on the link's thread.
    """

    def __init__(
        self,
        reader: KnownReader,
        post: Callable[[str], object],
        *,
        protocol: str | None = None,
        open_port: ports.Opener = ports.open_port,
        on_found: Callable[[KnownReader], object] = lambda reader: None,
        on_health: Callable[[Health], object] = lambda health: None,
    ) -> None:
        ports.check_port_name(reader.port)
        self.reader = reader
        self.health = Health(Light.WAITING, f"Opening {reader.port}")
        self._kind = driver_named(protocol) if protocol else None
        self._post, self._on_found, self._on_health = post, on_found, on_health
        self._open_port = open_port
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="shoe", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._stop.set()
        if self._thread.is_alive():
            # A network port may be stuck connecting. The thread then ends by itself.
            self._thread.join(timeout=1)

    def _run(self) -> None:
        while not self._stop.is_set():
            if name := ports.locate(self.reader):
                self._use(name)
            else:
                self._report(ports.absent(self.reader.port))
            self._stop.wait(_RETRY)

    def _use(self, name: str) -> None:
        search = self._new_search()
        try:
            port = self._open_port(name, search.line.baud)
        except PORT_ERRORS as error:
            self._report(ports.explain(error, name))
            return
        try:
            self.reader = ports.identified(self.reader, name)
            self._talk_to(port, search)
        except PORT_ERRORS:
            self._lose(Health(Light.FAULT, "The reader was unplugged", "Plug it in, and it will connect by itself."))
        finally:
            # While the old handle is open, a replugged device gets a new name.
            with suppress(*PORT_ERRORS):
                port.close()

    def _new_search(self) -> Search:
        kind, line = DRIVERS.get(self.reader.protocol or ""), self.reader.line
        return Search(self._kind, (kind, line) if kind and line else None)

    def _talk_to(self, port: serial.Serial, search: Search) -> None:
        line = LineSettings(search.line.baud)
        messages, heard_at = 0, time.monotonic()
        while not self._stop.is_set():
            now = time.monotonic()
            command = search.command(now)
            if search.line != line:
                line = search.line
                ports.set_line(port, line)
            if command:
                with suppress(serial.SerialTimeoutException):
                    port.write(command)
            if data := port.read(max(1, port.in_waiting)):
                for uid in search.feed(data):
                    self._post(uid)
            driver = search.found
            if driver is None:
                self._report_search(search, now - heard_at)
            elif driver.messages != messages:
                if not messages:
                    self.reader = replace(self.reader, protocol=driver.name, line=line)
                    self._on_found(self.reader)
                messages, heard_at = driver.messages, now
                self._report_reader(driver)
            elif driver.speaks_regularly and now - heard_at > _SILENCE:
                self._lose(_NOT_ANSWERING)
                search, messages = self._new_search(), 0

    def _report_search(self, search: Search, waited: float) -> None:
        if self.health is _NOT_ANSWERING:
            return
        if search.listening:
            self._report(Health(Light.READY, "Listening for cards"))
        elif self._kind and waited > _SILENCE:
            self._report(_NOT_ANSWERING)
        else:
            self._report(Health(Light.WAITING, "Looking for the reader", "Pass a few cards over the antenna."))

    def _report_reader(self, driver: Driver) -> None:
        if driver.complaint:
            self._report(Health(Light.FAULT, "The reader has a fault", driver.complaint))
        else:
            self._report(Health(Light.READY, f"{driver.title} reader ready"))

    def _lose(self, health: Health) -> None:
        self._report(health)
        self._post(INTERRUPTED)

    def _report(self, health: Health) -> None:
        if health != self.health:
            self.health = health
            self._on_health(health)
