"""What a controller may ask of a port, and how that is read from JSON."""

import contextlib
import re
from dataclasses import dataclass
from ipaddress import ip_address, ip_interface
from typing import NamedTuple

MIN_MTU, MAX_MTU = 68, 10_218
MAX_MACS = MAX_VLANS = 32
MAX_ADDRESSES = 8
_MAC = re.compile(r"[0-9a-f]{2}(:[0-9a-f]{2}){5}", re.IGNORECASE)


class Address(NamedTuple):
    """The prefix is that of `peer`, which may be the address itself."""

    prefix_length: int
    local: bytes
    peer: bytes


@dataclass(frozen=True)
class Wishes:
    mtu: int = 0
    macs: tuple[bytes, ...] = ()
    vlans: tuple[int, ...] = ()
    addresses: tuple[Address, ...] = ()
    tapped: bool = False


def parse_wishes(value: object) -> Wishes:
    """Raises ValueError with the reason."""
    if not isinstance(value, dict) or not value.keys() <= {"mtu", "macs", "vlans", "addresses", "tapped"}:
        raise ValueError('expected an object with any of "mtu", "macs", "vlans", "addresses" and "tapped"')
    mtu, macs, vlans = value.get("mtu"), value.get("macs", []), value.get("vlans", [])
    if mtu is not None and not _is_number(mtu, MIN_MTU, MAX_MTU):
        raise ValueError(f'"mtu" must be from {MIN_MTU} to {MAX_MTU}')
    if not isinstance(macs, list) or len(macs) > MAX_MACS or not all(map(_is_mac, macs)):
        raise ValueError(f'"macs" must list at most {MAX_MACS} addresses such as "02:00:00:00:00:01"')
    if (
        not isinstance(vlans, list)
        or len(vlans) > MAX_VLANS
        or not all(_is_number(v, 0, 4095) for v in vlans)
    ):
        raise ValueError(f'"vlans" must list at most {MAX_VLANS} numbers from 0 to 4095')
    if not isinstance(addresses := value.get("addresses", []), list) or len(addresses) > MAX_ADDRESSES:
        raise ValueError(f'"addresses" must list at most {MAX_ADDRESSES}')
    if not isinstance(tapped := value.get("tapped", False), bool):
        raise ValueError('"tapped" must be true or false')
    packed = dict.fromkeys(bytes.fromhex(mac.replace(":", "")) for mac in macs)
    return Wishes(mtu or 0, tuple(packed), tuple(sorted(set(vlans))), tuple(map(_address, addresses)), tapped)


def _address(value: object) -> Address:
    with contextlib.suppress(ValueError):
        first, _, second = value.partition(" peer ") if isinstance(value, str) else ("", "", "")
        peer = ip_interface(second or first)
        local = ip_address(first) if second else peer.ip
        if local.version == peer.version:
            return Address(peer.network.prefixlen, local.packed, peer.packed)
    raise ValueError('each of "addresses" must be like "192.0.2.1/24" or "192.0.2.1 peer 192.0.2.2"')


def _is_number(value: object, least: int, most: int) -> bool:
    return type(value) is int and least <= value <= most


def _is_mac(value: object) -> bool:
    return isinstance(value, str) and bool(_MAC.fullmatch(value))
