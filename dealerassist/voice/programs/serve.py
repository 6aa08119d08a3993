"""The child's side of the conversation: one JSON request a line in, one JSON reply a line out."""

import json
import os
from collections.abc import Callable
from typing import Any


def serve(make: Callable[[], object]) -> None:
    """Call the method that each request names on `make()`, until the app closes the pipe or dies."""
    with os.fdopen(os.dup(0), "rb") as requests, os.fdopen(os.dup(1), "wb", buffering=0) as replies:
        # Engines print as they work, which must not be taken for a reply.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        servant = None
        for line in requests:
            method, arguments = json.loads(line)
            reply: dict[str, Any]
            try:
                servant = servant or make()
                reply = {"value": getattr(servant, method)(**arguments)}
            except Exception as error:  # Drivers raise anything; the app reports it and restarts us.
                reply = {"error": str(error) or type(error).__name__}
            replies.write(json.dumps(reply).encode() + b"\n")
