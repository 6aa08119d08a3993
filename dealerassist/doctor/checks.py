"""What `doctor` looks at. No check reads a tag or shows a picture, so a report is safe to pass on."""

import os
import shutil
import sys
import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from enum import StrEnum
from errno import EACCES
from functools import partial
from pathlib import Path

from dealerassist.health import Health, Light
from dealerassist.poker.cards import parse_cards
from dealerassist.poker.refusals import Refusal
from dealerassist.shoe import ports
from dealerassist.storage.database import fault_in
from dealerassist.voice.cache import ClipCache
from dealerassist.voice.child import VoiceError
from dealerassist.voice.renderer import Renderer, voice_settings
from dealerassist.voice.system import SPEAKER_READY, SystemSpeaker, speaker_fault
from dealerassist.voice.voice import SAMPLE

Check = Callable[[], Health]

LEAST_FREE_BYTES = 100 * 10**6

_REINSTALL = "Install dealerassist again."


class Subject(StrEnum):
    """What is checked. The value is the name that is shown."""

    SPEECH = "Speech"
    AUDIO = "Audio"
    PORTS = "Ports"
    CAMERAS = "Cameras"
    MIC = "Mic"
    STORAGE = "Storage"
    MODEL = "Model"


def checks(
    data: Path | None, *, shoe: str | None = None, camera: str | None = None, mic: str | None = None
) -> dict[Subject, Check]:
    """Each takes up to a few seconds."""
    return {
        Subject.SPEECH: partial(check_speech, data),
        Subject.AUDIO: check_audio,
        Subject.PORTS: partial(check_port, shoe) if shoe is not None else check_ports,
        Subject.CAMERAS: partial(check_cameras, data, camera),
        Subject.MIC: partial(check_listening, data, mic),
        Subject.STORAGE: partial(check_storage, data),
        Subject.MODEL: check_model,
    }


def findings(wanted: Mapping[Subject, Check]) -> Iterator[tuple[Subject, Health]]:
    for name, check in wanted.items():
        try:
            health = check()
        except Exception as error:  # A broken install is just what this is for, and the other checks still matter.
            reason = str(error).strip().partition("\n")[0][:120] or type(error).__name__
            health = Health(Light.FAULT, f"The check could not run ({reason})", _REINSTALL)
        yield name, health._replace(summary=health.summary.removesuffix(".") + ".")


def check_speech(data: Path | None) -> Health:
    settings = voice_settings(data, reading_only=True).value
    with closing(ClipCache(None)) as cache, closing(Renderer(cache)) as renderer:
        renderer.render(SAMPLE, settings)
    if renderer.health.light is not Light.READY:
        return renderer.health
    kind = "natural" if settings.uses_piper else "chosen" if settings.voice else "standard"
    return Health(Light.READY, f"The {kind} voice makes speech.")


def check_audio() -> Health:
    with closing(ClipCache(None)) as cache, closing(Renderer(cache)) as renderer, closing(SystemSpeaker()) as speaker:
        try:
            speaker.play(renderer.chime(), volume=0)
        except VoiceError as error:
            return speaker_fault(error)
    return SPEAKER_READY


def check_ports() -> Health:
    """Nothing is opened: that restarts an Arduino, and the port may be some other device's."""
    plugged_in = [port for port in ports.list_ports() if port.identity or sys.platform != "linux"]
    if not plugged_in:
        return Health(Light.OFF, "No USB serial port. A shoe is optional.", "For one, use a cable that carries data.")
    for port in plugged_in:
        if sys.platform != "win32" and not os.access(port.device, os.R_OK | os.W_OK):
            return ports.explain(PermissionError(EACCES, "no permission"), port.device)
    return Health(Light.READY, ", ".join(f"{port.device} ({port.description})" for port in plugged_in) + ".")


def check_port(name: str) -> Health:
    try:
        ports.check_port_name(name)
        ports.open_port(name, 9600).close()
    except Refusal as refusal:
        return Health(Light.FAULT, str(refusal), "Run './run shoe ports' to list them.")
    except ports.PORT_ERRORS as error:
        return ports.explain(error, name)
    return Health(Light.READY, f"{name} opens.")


def check_cameras(data: Path | None, source: str | None) -> Health:
    """The named camera, or else the one that the app uses, or else the first that gives a picture."""
    from dealerassist.camera.camera import camera_settings
    from dealerassist.camera.capture import find_cameras, probe

    chosen = camera_settings(data, reading_only=True).value.source if source is None else source
    health = Health(Light.OFF, "No camera. It is optional.", "For one, plug it in and open the Camera page.")
    for candidate in find_cameras() if chosen is None else [chosen]:
        if (health := probe(candidate)).light is Light.READY:
            break
    return health


def check_listening(data: Path | None, named: str | None) -> Health:
    from dealerassist.listen.check import check

    return check(data, named)


def check_storage(data: Path | None) -> Health:
    if data is None:
        return Health(Light.OFF, "Nothing is stored in a practice hand.")
    try:
        # The app makes the folder when it first runs, and a check should leave nothing behind.
        folder = next(path for path in (data.absolute(), *data.absolute().parents) if path.exists())
        _try_writing(folder / f".doctor-{uuid.uuid4().hex}")
        locked = [path.name for path in data.glob("*") if not os.access(path, os.R_OK | os.W_OK)]
        free = shutil.disk_usage(folder).free
    except OSError as error:
        remedy = "Free some space, or choose another folder with --data."
        return Health(Light.FAULT, f"Cannot write to {data} ({error.strerror}).", remedy)
    if trouble := fault_in(data):
        return trouble
    if locked:
        return Health(Light.FAULT, f"{locked[0]} in {data} is read-only.", "Give this user permission to change it.")
    if free < LEAST_FREE_BYTES:
        return Health(Light.FAULT, f"Only {free / 1e6:.0f} MB is free in {data}.", "Delete something, or use --data.")
    return Health(Light.READY, f"{data} can be written, with {free / 1e9:,.1f} GB free.")


def _try_writing(path: Path) -> None:
    """Not with `tempfile`: on Windows it takes a refusal for a name in use, and tries two billion more."""
    file = path.open("xb", buffering=0)
    try:
        with file:
            file.write(bytes(4096))
            os.fsync(file.fileno())
    finally:
        path.unlink()


def check_model() -> Health:
    """Read a whole drawn showdown. A damaged model may well load, and fail only on a table full of cards."""
    from dealerassist.camera.recogniser import Recogniser
    from dealerassist.camera.simulated import SimulatedFelt

    board, *hands = piles = [parse_cards(pile) for pile in ("Ks 7d 2c 9h Jc", "Ah Qd", "3s 4h", "Tc 8s", "6d 5c")]
    felt = SimulatedFelt()
    felt.lay_board(board)
    for seat, cards in zip((1, 3, 6, 8), hands, strict=True):
        felt.table_hand(seat, cards)
    recogniser = Recogniser()
    started = time.perf_counter()
    if set(recogniser.read(felt.frame).sure) != {card for pile in piles for card in pile}:
        return Health(Light.FAULT, "The card recogniser misread its test picture.", _REINSTALL)
    milliseconds = 1000 * (time.perf_counter() - started)
    return Health(Light.READY, f"The card recogniser read its test picture in {milliseconds:,.0f} ms.")
