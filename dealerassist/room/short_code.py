"""A code short enough to type: where the desk is, and a secret for which it hands over the whole join address."""

import base64
import http.client
import ipaddress
import re
import socket

from dealerassist.poker.refusals import Refusal, Unreadable
from dealerassist.room.join import Join, derived

_TIMEOUT_SECONDS = 3
# The code has no digit that looks like a letter, so these can only be misreadings.
_LOOKALIKES = str.maketrans("018", "OIB")


def secret(join: Join) -> str:
    return derived(join.key, "short code")[:8]


def short_code(host: str, port: int, join: Join) -> str:
    """Empty where the desk has no IPv4 address."""
    try:
        packed = socket.inet_aton(socket.gethostbyname(host)) + port.to_bytes(2) + bytes.fromhex(secret(join))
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
    desk = http.client.HTTPConnection(str(host), int.from_bytes(packed[4:6]), timeout=_TIMEOUT_SECONDS)
    try:
        desk.request("GET", f"/{packed[6:].hex()}/")
        return Join.parse(desk.getresponse().read(2000).decode(errors="replace"))
    except (OSError, http.client.HTTPException):
        raise Refusal("No desk answers to that code. Check the code, and that both are on one Wi-Fi.") from None
    except Unreadable:
        raise Refusal("The desk does not know that code. Check its last seven letters.") from None
    finally:
        desk.close()
