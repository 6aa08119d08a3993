"""The codes by which tablets and other machines find this one, and why a tablet may not have arrived."""

from collections.abc import Iterator, Mapping
from enum import Enum
from typing import NamedTuple

from msgspec import Struct

from dealerassist.health import Health, Light

MOST_SERVED = 30

_SAME_WIFI = "1. Put it on the same Wi-Fi as this computer."
_WARNING = "In Safari, tap Show Details, then “visit this website”. In Chrome, tap Advanced, then Proceed."
_SCANNING = (
    "1. Put the tablet on the same Wi-Fi as this computer.",
    "2. Scan the code with its camera.",
    f"3. The first time, the browser warns that the connection is not private. {_WARNING}",
)
_FIREWALLS = {
    "win32": "In Windows Security, open Firewall, then Allow an app. Tick Public as well as Private for Python.",
    "darwin": "In System Settings, open Network, Firewall, then Options. Allow incoming connections for Python.",
}


class Arrival(Enum):
    STARTING = "starting"
    FAILED = "failed"
    NO_NETWORK = "no network"
    NOT_YET = "not yet"
    # Something has reached the port, so neither the network nor a firewall is in the way.
    AT_THE_WARNING = "at the warning"
    HERE = "here"
    GONE = "gone"


_LIGHTS = {
    Arrival.STARTING: Health(Light.OFF, "Starting"),
    Arrival.FAILED: Health(Light.FAULT, "It could not start"),
    Arrival.NO_NETWORK: Health(Light.FAULT, "No network"),
    Arrival.NOT_YET: Health(Light.WAITING, "No tablet yet"),
    Arrival.AT_THE_WARNING: Health(Light.WAITING, "Answer the tablet's warning"),
    Arrival.HERE: Health(Light.READY, "The tablet is here"),
    Arrival.GONE: Health(Light.WAITING, "The tablet has gone"),
}


class Screen(Struct, frozen=True):
    """One that this machine serves."""

    # The likeliest first.
    addresses: tuple[str, ...] = ()
    arrival: Arrival = Arrival.STARTING

    @property
    def health(self) -> Health:
        return _LIGHTS[self.arrival]


class Code(NamedTuple):
    id: str
    title: str
    # Each is worth scanning, the likeliest first.
    texts: tuple[str, ...]
    steps: tuple[str, ...]
    caution: str
    # For anyone who cannot scan.
    typed: str = ""
    screen: Screen | None = None


def own_code(screen: Screen, *, is_desk: bool) -> Code:
    title, may = ("Desk on a tablet", "run the desk") if is_desk else ("Table", "deal at this table")
    return Code("own", title, screen.addresses, _SCANNING, f"Whoever has this code can {may}.", screen=screen)


def table_codes(screens: Mapping[int, Screen]) -> Iterator[Code]:
    for table, screen in sorted(screens.items()):
        steps, caution = (f"This is for table {table}'s tablet.", *_SCANNING), "Whoever has this code can deal there."
        yield Code(f"table-{table}", f"Table {table}", screen.addresses, steps, caution, screen=screen)


def other_codes(desk: Screen | None, join: str, short_code: str, display: str) -> Iterator[Code]:
    if desk:
        yield own_code(desk, is_desk=True)
    if join:
        steps = (
            "This is for a table that runs the app on a machine of its own.",
            _SAME_WIFI,
            "2. Choose Join a room there, and scan this code or type:",
        )
        yield Code("join", "Join a table", (join,), steps, "Whoever has it can report outs and rebuys.", short_code)
    if display:
        steps = "This is for a television.", _SAME_WIFI, "2. Open this address in its browser:"
        caution = "It shows names and prizes, and changes nothing."
        yield Code("wall", "Wall display", (display,), steps, caution, display)


def hand_address(wall: str, table: int) -> str:
    return wall and f"{wall}?table={table}"


def players_code(address: str) -> Code:
    steps = "This is for a player's phone, a spare tablet or a television.", _SAME_WIFI, "2. Scan the code, or type:"
    if "//127.0.0.1:" in address:
        steps = ("This computer is on no network. Join the Wi-Fi, and the code will change.", *steps[1:])
    caution = "It shows the turn, the bets, the pots and the cards that are face up. It changes nothing."
    return Code("players", "Players' view", (address,), steps, caution, address)


def why_not(screen: Screen, platform: str, *, others_are_here: bool) -> list[str]:
    """The likeliest first."""
    match screen.arrival:
        case Arrival.STARTING | Arrival.HERE:
            return []
        case Arrival.FAILED:
            return ["Take this table away and add it again. If that fails, quit the app and open it again."]
        case Arrival.NO_NETWORK:
            return ["This computer is on no network. Join the Wi-Fi or a phone's hotspot, and the code will appear."]
        case Arrival.AT_THE_WARNING:
            return [f"A tablet has reached this computer, and may be showing a warning. {_WARNING}"]
        case Arrival.GONE:
            return ["Wake the tablet, and check its Wi-Fi. If its page has been closed, scan the code again."]
    if others_are_here:
        return ["Another tablet has got through. Check that this one is on the same Wi-Fi, and not on mobile data."]
    port = screen.addresses[0].split("/")[2].rpartition(":")[2]
    return [
        "A firewall may be in the way. " + _FIREWALLS.get(platform, f"Let in TCP port {port}, and those after it."),
        "Guest Wi-Fi often keeps devices apart. Put both on the main Wi-Fi, or on a phone's hotspot.",
        *["This computer is on several networks, so try its other address."] * (len(screen.addresses) > 1),
    ]
