"""Decides where a request may go: to public addresses, or to one trusted host."""

from __future__ import annotations

import asyncio
import socket
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from httpx import URL

from newsline.outbound.errors import FetchError, RefusedAddress, Unavailable

Address = IPv4Address | IPv6Address
Resolver = Callable[[str], Awaitable[Sequence[str]]]  # raises OSError

GLOBAL_UNICAST = ip_network("2000::/3")
NAT64 = ip_network("64:ff9b::/96")
# These are not public, although some releases of Python report them as global.
SPECIAL = tuple(
    ip_network(network)
    for network in (
        "168.63.129.16/32",  # Azure's service for its own machines
        "192.0.0.0/24",
        "192.88.99.0/24",
        "2001::/23",  # Teredo and other protocols
        "2002::/16",  # 6to4
        "3fff::/20",
    )
)
# A DNS lookup cannot be cancelled, so the pool must be large enough to survive some that hang.
_LOOKUPS = ThreadPoolExecutor(64, thread_name_prefix="lookup")


def is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address):
        if address.ipv4_mapped or address in NAT64:
            return is_public(IPv4Address(address.packed[-4:]))
        if address not in GLOBAL_UNICAST:
            return False
    special = address.is_multicast or any(address in network for network in SPECIAL)
    return address.is_global and not special


async def system_resolver(host: str) -> list[str]:
    found = await asyncio.get_running_loop().run_in_executor(
        _LOOKUPS, socket.getaddrinfo, host, None, socket.AF_UNSPEC, socket.SOCK_STREAM
    )
    return [str(sockaddr[0]) for *_, sockaddr in found]


async def checked_addresses(
    url: URL, trusted_host: str | None, resolver: Resolver = system_resolver
) -> list[Address]:
    """Returns the checked addresses. Connect only to these: a second lookup could differ."""
    host = url.raw_host.decode()
    literal = _literal(host)
    addresses = [literal] if literal else await _looked_up(host, resolver)
    if url.host != trusted_host and not all(map(is_public, addresses)):
        raise RefusedAddress(f"{url.host} is not a public address")
    return addresses


def _literal(host: str) -> Address | None:
    with suppress(ValueError):
        return ip_address(host)
    with suppress(OSError):
        return IPv4Address(socket.inet_aton(host))  # 127.1, 0x7f000001, 2130706433
    return None


async def _looked_up(host: str, resolver: Resolver) -> list[Address]:
    try:
        found = await resolver(host)
    except (OSError, UnicodeError) as error:
        if isinstance(error, OSError) and error.errno == socket.EAI_AGAIN:
            raise Unavailable(f"the name {host} cannot be looked up now") from error
        found = []
    if not found:
        raise FetchError(f"no host is named {host}")
    return [ip_address(address) for address in dict.fromkeys(found)]
