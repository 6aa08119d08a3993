"""All that a table needs to join a room, as one string."""

import base64
import hashlib
import hmac
import http.client
import ipaddress
import re
import socket
from pathlib import Path
from typing import Annotated, NamedTuple
from urllib.parse import quote, unquote, urlsplit

from msgspec import Meta, Struct

from dealerassist.poker.refusals import Refusal, Unreadable
from dealerassist.storage.settings_file import SettingsFile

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
    # Encrypts every message, so that a broker shared with others is safe too. It never crosses the broker.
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


class RoomSettings(Struct, frozen=True):
    format: int = 1
    # The counter of the last message taken from each of the others.
    heard: dict[str, int] = {}

    # At the desk.
    key: str = ""
    holders: dict[int, str] = {}
    # How many tables' screens this machine serves. None until the club has said what it has.
    served_tables: Annotated[int, Meta(ge=0, le=30)] | None = None

    # At a table.
    tablet: str = ""
    join: str = ""
    table: int = 0
    # The dealer has asked for the players' view. A screen that is served has it anyway.
    shows_players: bool = False


def room_settings(data: Path | None) -> SettingsFile[RoomSettings]:
    return SettingsFile(RoomSettings, data, "room.json", "room's settings")


_TIMEOUT_SECONDS = 3
# The code has no digit that looks like a letter, so these can only be misreadings.
_LOOKALIKES = str.maketrans("018", "OIB")


def join_secret(join: Join) -> bytes:
    """The part of the short code that is not the desk's address. It never crosses the network."""
    return bytes.fromhex(derived(join.key, "short code")[:8])


def invitation(secret: bytes) -> tuple[str, bytes]:
    """Where a table asks for the join address, and the key to the answer. A short secret must be slow to guess."""
    stretched = hashlib.scrypt(secret, salt=b"dealerassist", n=2**14, r=8, p=1, dklen=40)
    return stretched[:8].hex(), stretched[8:]


def short_code(host: str, port: int, join: Join) -> str:
    """Empty where the desk has no IPv4 address."""
    try:
        packed = socket.inet_aton(socket.gethostbyname(host)) + port.to_bytes(2) + join_secret(join)
    except OSError:
        return ""
    return "-".join(re.findall("....", base64.b32encode(packed).decode()))


def look_up(typed: str) -> Join:
    """Takes a short code or a whole join address. For a code it asks the desk, which may take a few seconds."""
    if "://" in typed:
        return Join.parse(typed)
    letters = re.sub(r"[\s-]", "", typed).upper().translate(_LOOKALIKES)
    if not re.fullmatch("[A-Z2-7]{16}", letters):
        raise Unreadable("A room's code has four groups of four letters and digits. Copy it from the desk.")
    packed = base64.b32decode(letters)
    host = ipaddress.IPv4Address(packed[:4])
    if host.is_global or host.is_link_local:
        # One wrong letter must not send the request out of the building.
        raise Unreadable("That code is not for a desk on this network. Check its first seven letters.")
    from dealerassist.room.cipher import decrypt

    path, key = invitation(packed[6:])
    desk = http.client.HTTPConnection(str(host), int.from_bytes(packed[4:6]), timeout=_TIMEOUT_SECONDS)
    try:
        desk.request("GET", f"/{path}/")
        return Join.parse(decrypt(key, path, desk.getresponse().read(2000)).decode())
    except (OSError, http.client.HTTPException):
        raise Refusal("No desk answers to that code. Check the code, and that both are on one Wi-Fi.") from None
    except Unreadable:
        raise Refusal("The desk does not know that code. Check its last seven letters.") from None
    finally:
        desk.close()
