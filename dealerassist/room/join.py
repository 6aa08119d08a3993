"""All that a table needs to join a room, as one string."""

import hmac
import re
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from msgspec import Struct

from dealerassist.poker.refusals import Unreadable

_USUAL_PORT = 1883
_OWN_USER = "room"


class BrokerAddress(Struct, frozen=True):
    host: str
    port: int
    user: str = ""
    password: str = ""

    @classmethod
    def parse(cls, text: str) -> "BrokerAddress":
        """The refusal never quotes the text, which may hold a password."""
        try:
            parts = urlsplit(text.strip())
            if parts.scheme == "mqtt" and parts.hostname and parts.hostname.encode("idna"):
                login = unquote(parts.username or ""), unquote(parts.password or "")
                return cls(parts.hostname, parts.port or _USUAL_PORT, *login)
        except ValueError:
            pass
        raise Unreadable("A broker's address is like mqtt://HOST:PORT or mqtt://USER:PASSWORD@HOST:PORT.")

    @property
    def place(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def __str__(self) -> str:
        login = f"{quote(self.user, safe='')}:{quote(self.password, safe='')}@" if self.user else ""
        return f"mqtt://{login}{self.place}"


class Join(Struct, frozen=True):
    broker: BrokerAddress
    # Signs every message, so that a broker shared with others is safe too. It never crosses the broker.
    key: str

    @classmethod
    def hosted(cls, host: str, port: int, key: str) -> "Join":
        """For the desk's own broker."""
        return cls(BrokerAddress(host, port, _OWN_USER, derived(key, "password")[:24]), key)

    @classmethod
    def parse(cls, text: str) -> "Join":
        parts = re.fullmatch(r"(mqtt://\S{1,1000})/([0-9a-f]{32})", text.strip())
        if not parts:
            raise Unreadable("That is not a room's join address. Copy the whole of it from the desk.")
        return cls(BrokerAddress.parse(parts[1]), parts[2])

    def topic(self, name: str) -> str:
        return f"dealerassist/{derived(self.key, 'topic')[:12]}/{name}"

    def __str__(self) -> str:
        return f"{self.broker}/{self.key}"


def derived(key: str, purpose: str) -> str:
    """A secret for one purpose, from which the key cannot be worked out."""
    return hmac.new(key.encode(), purpose.encode(), "sha256").hexdigest()


class Venue(NamedTuple):
    """Where a desk meets its tables."""

    listens_on: str
    reached_at: str
    port: int
    # The club's own. With none, the desk hosts one on `port`.
    broker: BrokerAddress | None = None
