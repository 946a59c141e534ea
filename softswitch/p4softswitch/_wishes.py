"""What a controller may ask of a port, and how that is read from JSON."""

import re
from dataclasses import dataclass

MIN_MTU, MAX_MTU = 68, 10_218
MAX_MACS = MAX_VLANS = 32
_MAC = re.compile(r"[0-9a-f]{2}(:[0-9a-f]{2}){5}", re.IGNORECASE)


@dataclass(frozen=True)
class Wishes:
    mtu: int = 0
    macs: tuple[bytes, ...] = ()
    vlans: tuple[int, ...] = ()


def parse_wishes(value: object) -> Wishes:
    """Raises ValueError with the reason."""
    if not isinstance(value, dict) or not value.keys() <= {"mtu", "macs", "vlans"}:
        raise ValueError('expected an object with any of "mtu", "macs" and "vlans"')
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
    addresses = {bytes.fromhex(mac.replace(":", "")) for mac in macs}
    return Wishes(mtu or 0, tuple(sorted(addresses)), tuple(sorted(set(vlans))))


def _is_number(value: object, least: int, most: int) -> bool:
    return type(value) is int and least <= value <= most


def _is_mac(value: object) -> bool:
    return isinstance(value, str) and bool(_MAC.fullmatch(value))
