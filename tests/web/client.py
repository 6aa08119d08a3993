"""Speaks to a served screen as its page does, with no browser."""

import http.client
import json
import socket
import struct
import threading
from contextlib import closing, suppress
from urllib.parse import urlsplit


def ask(address, route="", body=None, *, tls=None, **headers):
    """A GET, or with a body a POST. Gives the status and the text."""
    with closing(_request(address, route, body, headers, tls)) as connection:
        response = connection.getresponse()
        return response.status, response.read()


def _request(address, route, body, headers, tls=None):
    parts = urlsplit(address)
    connection = (
        http.client.HTTPSConnection(parts.netloc, context=tls) if tls else http.client.HTTPConnection(parts.netloc)
    )
    body = json.dumps(body) if isinstance(body, dict | int) else body
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    connection.request("GET" if body is None else "POST", parts.path + route, body, headers)
    return connection


class Phone:
    """Follows the wall or a players' view as its page does. `parts` is the markup as it now stands."""

    def __init__(self, address):
        wall, mark, query = address.partition("?")
        self.statuses = {ask(wall, route)[0] for route in (mark + query, "wall.css", "wall.js")}
        self._connection, self.parts = _request(wall, f"now{mark}{query}", None, {}), {}
        self._response = self._connection.getresponse()
        self.statuses.add(self._response.status)
        threading.Thread(target=self._read, daemon=True).start()

    def close(self):
        self._connection.sock.shutdown(socket.SHUT_RDWR)

    def _read(self):
        with closing(self._connection), suppress(OSError, http.client.HTTPException):
            for line in self._response:
                if line.startswith(b"data: "):
                    self.parts |= json.loads(line[6:])


class Client:
    """Keeps each message that it is sent, and the elements of the newest frame."""

    def __init__(self, address, name="one", *, page=None, takes_over=True, size=(1280, 800)):
        self._address, self._name = address, name
        self.sent, self.bytes, self.messages, self.elements, self.update = 0, 0, [], {}, {"answered": -1}
        shape = {"type": "Shape", "width": size[0], "height": size[1]}
        hello = {"page": page or name, "link": name, "shape": shape, "takes_over": takes_over}
        self._response = _request(address, "connect", hello, {}).getresponse()
        self.status = self._response.status
        if self.status == 200:
            threading.Thread(target=self._read, daemon=True).start()

    @property
    def is_answered(self):
        return self.update["answered"] == self.sent

    @property
    def size(self):
        return [update["redraw"]["size"] for update in self.told("Update") if "redraw" in update][-1]

    def told(self, kind):
        return [message for message in self.messages if message["type"] == kind]

    def post(self, route, body, query=""):
        return ask(self._address, f"{route}?link={self._name}{query}", body)

    def send(self, *inputs):
        before, self.sent = self.sent, self.sent + len(inputs)
        return self.post("input", {"before": before, "inputs": inputs})[0]

    def named(self, name):
        return next(element for element in self.elements.values() if element.get("name") == name)

    def aim(self, name):
        return {"type": "Tap", "frame": self.update["frame"], "key": self.named(name)["key"]}

    def _read(self):
        with self._response, suppress(OSError, struct.error, http.client.HTTPException):
            while True:
                head, body = struct.unpack(">II", self._response.read(8))
                self.bytes += 8 + head + body
                if head:
                    self._take({**json.loads(self._response.read(head)), "body": self._response.read(body)})

    def _take(self, message):
        self.messages.append(message)
        if message["type"] == "Update":
            known = self.elements | {element["key"]: element for element in message.get("changed", [])}
            self.elements, self.update = {key: known[key] for key in message.get("order", known)}, message
