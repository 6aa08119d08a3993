"""The child processes. Speech engines and sound drivers can hang or crash, so neither is loaded into the app."""

import json
import os
from collections.abc import Callable
from typing import Any


def serve(make: Callable[[], object]) -> None:
    """Answer each line of JSON by calling the method that it names on `make()`, until the app closes the pipe."""
    with os.fdopen(os.dup(0), "rb") as requests, os.fdopen(os.dup(1), "wb", buffering=0) as replies:
        # Engines print as they work, which must not be taken for a reply.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        handler = None
        for line in requests:
            method, arguments = json.loads(line)
            reply: dict[str, Any]
            try:
                handler = handler or make()
                reply = {"value": getattr(handler, method)(**arguments)}
            except Exception as error:  # Drivers raise anything; the app reports it and restarts us.
                reply = {"error": str(error) or type(error).__name__}
            replies.write(json.dumps(reply).encode() + b"\n")
