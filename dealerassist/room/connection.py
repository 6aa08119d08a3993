"""One party's connection to the broker. It comes back by itself, and never makes its caller wait."""

import secrets
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from paho.mqtt.client import Client, MQTTMessage, topic_matches_sub
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from dealerassist.club.timekeeper import TimeSource
from dealerassist.health import Health, Light
from dealerassist.room.join import BrokerAddress

_KEEP_ALIVE = 5
# Seconds that connecting or closing may take.
_TIMEOUT = 2
_ID_BYTES = 8
_REFUSED = Health(Light.FAULT, "The room's broker refused the password.", "Join again from the desk.")


class Delivery(NamedTuple):
    topic: str
    payload: bytes
    # The broker kept it from earlier, so it says nothing of the time or of who is there now.
    retained: bool
    # By the steady clock.
    arrived: float
    # Tells the sender's connections apart.
    connection: bytes = b""


class Connection:
    def __init__(self, broker: BrokerAddress, topic: str, follows: str, goodbye: bytes, now: TimeSource) -> None:
        """We read the topics in `follows`, and write `topic`. If we vanish, the broker writes our `goodbye` for us."""
        remedy = "Play on. It catches up by itself once the Wi-Fi and the desk are back."
        self._out_of_reach = Health(Light.WAITING, f"The room at {broker.place} is out of reach.", remedy)
        # None while connected.
        self.fault: Health | None = self._out_of_reach
        self._broker, self._topic, self._follows, self._goodbye = broker, topic, follows, goodbye
        self._now, self._id = now, b""
        self._latest: bytes | None = None
        self._sending = threading.Lock()
        self._first_tried = threading.Event()
        # A broker lets a newcomer with the same id push us off, so the id is not one that can be guessed.
        self._client = Client(CallbackAPIVersion.VERSION2, client_id=secrets.token_hex(11))

    def start(self, deliver: Callable[[Delivery], None]) -> None:
        """`deliver` is called on the connection's own thread."""

        def received(_client: Client, _data: object, message: MQTTMessage) -> None:
            # amqtt greets a newcomer with every retained message, wanted or not.
            if topic_matches_sub(self._follows, message.topic):
                id, payload = bytes(message.payload[:_ID_BYTES]), bytes(message.payload[_ID_BYTES:])
                deliver(Delivery(message.topic, payload, bool(message.retain), self._now().steady, id))

        client = self._client
        client.on_message, client.on_connect, client.on_disconnect = received, self._on_connect, self._on_disconnect
        client.on_connect_fail = lambda *_: self._first_tried.set()
        client.connect_timeout = _TIMEOUT
        client.reconnect_delay_set(1, 1)
        client.on_pre_connect = self._before_connecting
        if self._broker.user:
            client.username_pw_set(self._broker.user, self._broker.password)
        client.connect_async(self._broker.host, self._broker.port, _KEEP_ALIVE)
        client.loop_start()

    def wait_for_broker(self) -> bool:
        """Wait for the first attempt to connect, and say whether it worked."""
        self._first_tried.wait(_TIMEOUT)
        return not self.fault

    def close(self) -> None:
        """A run that ends at once still gets its last state out, if the broker is there."""
        if self.wait_for_broker():
            with suppress(RuntimeError):
                self._client.publish(self._topic, self._id + self._goodbye, qos=1).wait_for_publish(_TIMEOUT)
        self._client.disconnect()
        # Stopping waits for the thread, which may be asleep between two attempts.
        threading.Thread(target=self._client.loop_stop, daemon=True).start()

    def _before_connecting(self, client: Client, _data: object) -> None:
        """Messages and the goodbye begin with this connection's id, so a stale goodbye can be told from a real one."""
        self._id = secrets.token_bytes(_ID_BYTES)
        client.will_set(self._topic, self._id + self._goodbye)

    def _on_connect(self, client: Client, _data: object, _flags: object, reason: ReasonCode, _more: object) -> None:
        self.fault = _REFUSED if reason.is_failure else None
        if not self.fault:
            if isinstance(stream := client.socket(), socket.socket):
                stream.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            client.subscribe(self._follows)
            # A broker that has restarted has forgotten it.
            self._send_latest()
        self._first_tried.set()

    def _on_disconnect(self, *_: object) -> None:
        self.fault = self.fault or self._out_of_reach

    def publish(self, payload: bytes) -> None:
        """Only the latest matters, so nothing queues while the broker is out of reach."""
        self._latest = payload
        self._send_latest()

    def _send_latest(self) -> None:
        with self._sending:
            if self._latest and not self.fault:
                self._client.publish(self._topic, self._id + self._latest, retain=True)
