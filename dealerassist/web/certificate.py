"""The certificate of a served screen. It is kept for as long as it holds, so that a tablet is not warned again."""

import socket
import ssl
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509

from dealerassist.poker.refusals import Refusal
from dealerassist.storage.files import write_atomically

# Apple's browsers offer no way past a certificate that lasts more than 825 days.
_LIFE = timedelta(days=820)
# It must not run out in the middle of an evening.
_MARGIN = timedelta(days=7)


def load_certificate(context: ssl.SSLContext, folder: Path, hosts: Sequence[str]) -> None:
    """One for the first of the hosts. Others stay, because a laptop goes between home and the club."""
    first, *others = (each.strip("[]") for each in hosts)
    for path in sorted(folder.glob("certificate*.pem")):
        with suppress(OSError, ValueError):
            if _holds(x509.load_pem_x509_certificate(path.read_bytes()), first):
                context.load_cert_chain(path)
                return
    # It is slow to load, and is seldom needed.
    import trustme

    start, name = datetime.now(UTC) - timedelta(days=2), f"Dealer Assist on {socket.gethostname()}"[:64]
    issued = trustme.CA(organization_name=name, organization_unit_name="Club").issue_cert(
        first, *others, organization_name=name, common_name="Table", not_before=start, not_after=start + _LIFE
    )
    path = folder / f"certificate-{first.replace(':', '.')}.pem"
    try:
        write_atomically(path, issued.private_key_and_cert_chain_pem.bytes())
    except OSError as error:
        raise Refusal(f"Cannot save the served screen's certificate: {error.strerror}.") from None
    context.load_cert_chain(path)


def _holds(certificate: x509.Certificate, host: str) -> bool:
    names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    return host in {str(each.value) for each in names} and certificate.not_valid_after_utc > datetime.now(UTC) + _MARGIN
