"""Which texts are links, and which addresses a link may lead to. Nothing here connects."""

import re
from collections.abc import Collection
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from conceptree.core.errors import ConceptreeError

LONGEST_LINK = 2000

_PORTS = {"http": 80, "https": 443}
_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Older Pythons call most of the first public. The second is Azure's service for its own machines.
_INTERNAL = (ip_network("192.0.0.0/24"), ip_network("168.63.129.16/32"))


def is_link(given: object) -> bool:
    """Whether it is written as an address, of whatever scheme, and so is not a path."""
    return isinstance(given, str) and re.match(r"\s*[a-zA-Z][\w+.-]+://", given) is not None


def checked_link(given: str, listed: Collection[str]) -> str:
    """The link, less spaces around it, unless its text alone shows that it cannot be fetched."""
    link = given.strip()
    if len(link) > LONGEST_LINK:
        raise ConceptreeError("bad_link", f"A link has at most {LONGEST_LINK:,} characters.")
    try:
        parts = urlsplit(link)
        host, port = parts.hostname, parts.port or _PORTS[parts.scheme]
    except (ValueError, KeyError):
        host = None
    if not host or " " in link or "\\" in parts.netloc or not link.isprintable():
        raise ConceptreeError("bad_link", "Give one link, which starts with http:// or https://.")
    if "@" in parts.netloc:
        message = "The link holds a user name or a password, which results would show."
        raise ConceptreeError("bad_link", f"{message} Download the video, and give the file.")
    if _parsed(host) and not may_connect(host, host, port, listed):
        raise not_allowed(host, port)
    return link


def may_connect(host: str, address: str, port: int, listed: Collection[str]) -> bool:
    """Whether to connect to the IP `address`, which the name `host` stood for just now."""
    ip = _parsed(address)
    if ip is None:  # a name, which the system would look up once more
        return False
    names = {_written(host), _written(address)}
    return _is_public(ip) or any(name in listed or f"{name}:{port}" in listed for name in names)


def not_allowed(host: str, port: int) -> ConceptreeError:
    return ConceptreeError(
        "link_not_allowed",
        f"The link leads to {_written(host)}, which is not a public address. To allow that, add "
        f"{_written(host)}:{port} to CONCEPTREE_LINK_HOSTS. Or give the file itself.",
    )


def _is_public(ip: IPv4Address | IPv6Address) -> bool:
    if isinstance(ip, IPv4Address):
        return ip.is_global and not ip.is_multicast and not any(ip in net for net in _INTERNAL)
    if ip.ipv4_mapped or ip in _NAT64:  # the last four bytes are where it goes
        return _is_public(IPv4Address(ip.packed[-4:]))
    return ip in _GLOBAL_UNICAST and ip.is_global and not ip.sixtofour


def _parsed(address: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(address)
    except ValueError:
        return None


def _written(host: str) -> str:
    """As the setting has it."""
    name = str(_parsed(host) or host).lower().removesuffix(".")
    return f"[{name}]" if ":" in name else name
