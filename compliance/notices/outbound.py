"""Posts to an address that a user typed, without opening the installation's own network to them."""

import socket
import ssl
import threading
from collections.abc import Mapping
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import quote, urlsplit

from django.conf import settings

from evenhand.errors import InputError

SECONDS = 10
PORTS = {"https": 443, "http": 80}
_AS_TYPED = "%/:?&=@!$'()*+,;"


class NotDelivered(InputError):
    """Its message is ours alone: nothing that the other end sent is ever shown."""


def checked_addresses(url: str) -> list[tuple[str, int]]:
    """Look the host up once, and refuse it unless every answer is allowed."""
    try:
        parts = urlsplit(url)
        port = parts.port or PORTS.get(parts.scheme)
    except ValueError:
        raise NotDelivered("That is not a web address.") from None
    if parts.scheme not in PORTS or not parts.hostname:
        raise NotDelivered("The address must start with https:// and name a host.")
    if parts.username is not None:
        raise NotDelivered("Leave the user name and password out of the address.")
    try:
        found = socket.getaddrinfo(parts.hostname, port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise NotDelivered(f"The host {parts.hostname} was not found.") from None
    for *_, (address, *_) in found:
        ip = ip_address(address)
        if any(ip in network for network in settings.WEBHOOK_NETWORKS):
            continue
        if not _is_public(ip):
            raise NotDelivered(
                f"{parts.hostname} is not on the public internet. The operator of this "
                "installation can allow its network with EVENHAND_WEBHOOK_NETWORKS."
            )
        if parts.scheme != "https":
            raise NotDelivered("An address on the public internet must start with https://.")
    return [(str(address), int(port)) for *_, (address, port, *_) in found]


def post(url: str, body: bytes, headers: Mapping[str, str]) -> int:
    """Return the status. A redirect is not followed, and the answer's body is not read."""
    try:
        with _connect(checked_addresses(url)) as plain, plain.dup() as handle:
            # A socket's timeout starts afresh with each byte, so a slow drip needs a deadline.
            deadline = threading.Timer(SECONDS, _hang_up, [handle])
            deadline.start()
            try:
                return _exchange(plain, url, body, headers)
            finally:
                deadline.cancel()
    except ssl.SSLCertVerificationError:
        raise NotDelivered("Its certificate is not trusted for that host.") from None
    except (OSError, HTTPException):
        raise NotDelivered(f"It could not be reached, or took over {SECONDS} seconds.") from None


def _is_public(ip: IPv4Address | IPv6Address) -> bool:
    # In IPv6, "reserved" takes in the mapped and translated forms of IPv4 addresses.
    if isinstance(ip, IPv6Address) and (ip.is_site_local or ip.sixtofour or ip.ipv4_mapped):
        return False
    return ip.is_global and not (ip.is_multicast or ip.is_reserved)


def _connect(addresses: list[tuple[str, int]]) -> socket.socket:
    """A host often has an IPv6 address that this machine cannot reach, so try its last one too."""
    if len(addresses) > 1:
        with suppress(OSError):
            return socket.create_connection(addresses[0], SECONDS)
    return socket.create_connection(addresses[-1], SECONDS)


def _exchange(link: socket.socket, url: str, body: bytes, headers: Mapping[str, str]) -> int:
    parts = urlsplit(url)
    host = parts.hostname or ""
    if parts.scheme == "https":
        link = ssl.create_default_context().wrap_socket(link, server_hostname=host)
    with link:
        connection = HTTPConnection(host, parts.port or PORTS[parts.scheme])
        connection.default_port = PORTS[parts.scheme]
        connection.sock = link  # already connected, so the name is not looked up again
        target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
        connection.request("POST", quote(target, safe=_AS_TYPED), body, dict(headers))
        with connection.getresponse() as response:
            return response.status


def _hang_up(handle: socket.socket) -> None:
    with suppress(OSError):
        handle.shutdown(socket.SHUT_RDWR)
