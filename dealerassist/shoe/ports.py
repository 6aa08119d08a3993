"""Serial ports: listing them, knowing one under a new name, and saying why one will not open."""

import errno
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import serial
from msgspec import Struct
from msgspec.structs import replace

from dealerassist.health import Health, Light
from dealerassist.poker.refusals import Refusal
from dealerassist.shoe.protocols.driver import LineSettings

# How long a read waits, and so how soon the link notices that it is time to poll or to stop.
_TICK = 0.01

# A lost port raises termios.error from some calls, and that is not an OSError.
if sys.platform == "win32":
    PORT_ERRORS: tuple[type[Exception], ...] = (OSError, ValueError)
else:
    import termios

    PORT_ERRORS: tuple[type[Exception], ...] = (OSError, ValueError, termios.error)

Opener = Callable[[str, int], serial.Serial]


class Port(NamedTuple):
    device: str
    description: str
    # What stays the same when the system renames a USB device. Empty for other ports.
    identity: str = ""
    # A cheap adapter, such as a CH340, has no serial number. Its identity then holds only its model and its socket.
    has_serial_number: bool = False


class KnownReader(Struct, frozen=True):
    """Where a reader is, and whatever is known about it so far."""

    port: str
    protocol: str | None = None
    line: LineSettings | None = None
    identity: str = ""
    # The other devices of its model that were plugged in beside it, and so are never taken for it.
    look_alikes: tuple[str, ...] = ()


def list_ports() -> list[Port]:
    """The ports on this machine, USB first. Nothing is opened."""
    try:
        # Importing this fails on Android.
        from serial.tools.list_ports import comports

        found = comports()
    except (ImportError, OSError):
        return []
    ports = [
        Port(
            port.device,
            "Serial port" if port.description == "n/a" else port.description,
            f"{port.vid}:{port.pid}:{port.serial_number or port.location}" if port.vid else "",
            bool(port.serial_number),
        )
        for port in found
    ]
    return sorted(ports, key=lambda port: (not port.identity, port.device))


def identified(reader: KnownReader, device: str) -> KnownReader:
    """The reader with what will find it again, now that it is open as `device`."""
    listed = [] if "://" in device else list_ports()
    names = (device, str(Path(device).resolve()))
    own = next((port.identity for port in listed if port.device in names), "")
    others = (port.identity for port in listed if port.identity != own and _model(port.identity) == _model(own))
    return replace(reader, identity=own, look_alikes=tuple(others))


def locate(reader: KnownReader) -> str | None:
    """The reader's port today, which may have a new name. None if no device can be told to be the reader."""
    if not reader.identity:
        return reader.port
    listed = list_ports()
    same = [port.device for port in listed if port.identity == reader.identity]
    alike = [
        port.device
        for port in listed
        if _model(port.identity) == _model(reader.identity)
        and port.identity not in reader.look_alikes
        and (port.device == reader.port or not port.has_serial_number)
    ]
    # Moved to another socket, an adapter with no serial number is known only by its model.
    found = same or alike
    if len(found) == 1:
        return found[0]
    return reader.port if reader.port in found or all(port.device != reader.port for port in listed) else None


def _model(identity: str) -> list[str]:
    return identity.split(":")[:2]


def check_port_name(name: str) -> None:
    if not name.strip() or not name.isprintable():
        raise Refusal("The shoe's port needs a name, such as /dev/ttyUSB0 or COM3.")
    if "://" not in name:
        return
    if name.lower().startswith("spy://"):
        raise Refusal("A spy:// port would write every hidden card to a file. Give the port's own name.")
    try:
        serial.serial_for_url(name, do_not_open=True)
    except ValueError as error:
        raise Refusal(f"Cannot use {name} as the shoe's port: {error}.") from None
    except OSError:
        # A URL that searches for its device may find it later.
        return


def open_port(name: str, baud: int) -> serial.Serial:
    port: serial.Serial = serial.serial_for_url(name, baud, timeout=_TICK, exclusive=True, do_not_open=True)
    # A Bluetooth port can block a write for ever. RFC 2217 refuses the setting.
    if not name.lower().startswith("rfc2217:"):
        port.write_timeout = 0.1
    # Opening discards whatever is waiting, but what waits on a new connection is not stale.
    if name.lower().startswith("socket:"):
        port.reset_input_buffer = lambda: None  # type: ignore[method-assign]
    try:
        port.open()
    except (TypeError, KeyError) as error:
        # How pyserial reports a network URL with no port number.
        raise serial.SerialException("the address is incomplete") from error
    return port


def set_line(port: serial.Serial, line: LineSettings) -> None:
    port.baudrate = line.baud
    try:
        port.parity = line.parity
    except PORT_ERRORS:
        # Pseudo-terminals and some small UARTs have no parity.
        port.parity = serial.PARITY_NONE


def explain(error: Exception, name: str, platform: str = sys.platform) -> Health:
    """Why the port did not open, and what a volunteer can do about it."""
    code = error.errno if isinstance(error, OSError) else None
    # Windows gives no error number, and calls a port that is in use forbidden.
    if code in (errno.EBUSY, errno.EAGAIN) or (platform == "win32" and "PermissionError" in str(error)):
        remedy = "Close the other program, such as the Arduino serial monitor or a second copy of this one."
        return Health(Light.FAULT, f"Another program is using {name}", remedy)
    if code in (errno.EACCES, errno.EPERM):
        remedy = "Run 'sudo usermod -aG dialout $USER' in a terminal, then log out and in again."
        if platform != "linux":
            remedy = "Allow the USB accessory in the system's privacy settings, then plug it in again."
        return Health(Light.FAULT, f"No permission to use {name}", remedy)
    if "://" in name:
        return Health(Light.FAULT, f"Cannot reach the reader at {name}", "Check its power and its address.")
    if code == errno.EISDIR or "Could not configure port" in str(error):
        return Health(Light.FAULT, f"{name} is not a serial port", "Run './run shoe ports' to list them.")
    return absent(name)


def absent(name: str) -> Health:
    return Health(Light.FAULT, f"No reader at {name}", "Plug it in, and it will connect by itself.")
