"""Everything that crosses the network is encrypted, so only the room can read it or change it."""

import os
import zlib

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

_NONCE_BYTES = 12


def encrypt(key: bytes, topic: str, plain: bytes) -> bytes:
    """It can be read only under the same `topic`."""
    nonce = os.urandom(_NONCE_BYTES)
    return nonce + ChaCha20Poly1305(key).encrypt(nonce, zlib.compress(plain, 1), topic.encode())


def decrypt(key: bytes, topic: str, payload: bytes) -> bytes:
    """Empty for anything that was not encrypted with this key for this topic."""
    try:
        return zlib.decompress(
            ChaCha20Poly1305(key).decrypt(payload[:_NONCE_BYTES], payload[_NONCE_BYTES:], topic.encode())
        )
    except (InvalidTag, ValueError):
        return b""
