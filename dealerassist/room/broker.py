"""The broker that the desk hosts, unless the club has its own."""

import asyncio
import hmac
import logging
import threading
from dataclasses import dataclass

import amqtt.broker
from amqtt.adapters import StreamReaderAdapter, StreamWriterAdapter
from amqtt.errors import BrokerError
from amqtt.plugins.base import BaseAuthPlugin
from amqtt.session import Session

from dealerassist.poker.refusals import Refusal
from dealerassist.room.join import BrokerAddress
from dealerassist.room.link import MOST_BYTES

# amqtt reports every dropped connection, which is no news in a club, and can quote a password.
for _name in ("amqtt", "transitions"):
    logging.getLogger(_name).setLevel(logging.CRITICAL + 1)


class OwnBroker:
    """Listens from the moment that it is made, on a thread of its own. Raises a `Refusal` if it cannot."""

    def __init__(self, host: str, address: BrokerAddress) -> None:
        self._loop = asyncio.new_event_loop()
        self._loop.set_exception_handler(lambda *_: None)
        # `address` is how this machine reaches it, which must outlast the Wi-Fi.
        hosts = {"default": host} | ({} if host in ("0.0.0.0", "::", address.host) else {"nearby": address.host})
        config = {
            "listeners": {name: {"bind": BrokerAddress(each, address.port).place} for name, each in hosts.items()},
            # Without it, a ping that comes a moment late drops its table.
            "timeout_disconnect_delay": 5,
            "plugins": {f"{__name__}.{RoomLogin.__name__}": {"user": address.user, "password": address.password}},
        }
        self._thread = threading.Thread(target=self._loop.run_forever, name="broker", daemon=True)
        self._thread.start()
        try:
            self._broker = asyncio.run_coroutine_threadsafe(_started(config), self._loop).result()
        except BrokerError as error:
            self._stop()
            cause = str(error).rpartition("): ")[2]
            raise Refusal(f"Cannot link the tables on port {address.port}: {cause}.") from None

    def close(self) -> None:
        asyncio.run_coroutine_threadsafe(self._broker.close_at_once(), self._loop).result()
        self._stop()

    def _stop(self) -> None:
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()


class RoomLogin(BaseAuthPlugin):
    @dataclass
    class Config:
        user: str = ""
        password: str = ""

    async def authenticate(self, *, session: Session) -> bool:
        given, wanted = f"{session.username}\n{session.password}", f"{self.config.user}\n{self.config.password}"
        return hmac.compare_digest(given.encode(), wanted.encode())


class _LimitedReader(StreamReaderAdapter):
    async def read(self, n: int = -1) -> bytes:
        if n > MOST_BYTES:
            raise ConnectionAbortedError("The message is too large.")
        return bytes(await super().read(n))


class _Broker(amqtt.broker.Broker):
    async def stream_connected(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, listener_name: str
    ) -> None:
        try:
            await self.external_connected(_LimitedReader(reader), StreamWriterAdapter(writer), listener_name)
        finally:
            writer.transport.abort()

    async def close_at_once(self) -> None:
        """amqtt's own shutdown waits on each client, and nothing here is worth keeping."""
        # Long enough to pass on the desk's last message.
        await asyncio.sleep(0.1)
        for server in self._servers.values():
            server.instance.close()
        while tasks := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks, timeout=0.1)


async def _started(config: dict[str, object]) -> _Broker:
    broker = _Broker(config)
    await broker.start()
    return broker
