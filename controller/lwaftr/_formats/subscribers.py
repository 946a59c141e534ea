"""A subscriber's name and a rate, as an operator types them."""

import re
from decimal import Decimal

from lwaftr._domain import InputError, Selector, format_rate
from lwaftr._formats.values import parse_ipv4, parse_ipv6, quote, within

LEAST_RATE, GREATEST_RATE = 8_000, 1_000_000_000_000
_RATE = re.compile(r"(\d{1,15}(?:\.\d{1,9})?) ?([kKmMgGtT]?)((?i:b|bps|b/s|bits?|bit/s))?", re.A)


def parse_selector(text: str) -> Selector:
    """IPV4, IPV4:PORT or B4."""
    if text.count(":") > 1:
        return Selector(b4=parse_ipv6(text.removeprefix("[").removesuffix("]")))
    address, colon, port = text.partition(":")
    return Selector(parse_ipv4(address), within((0, 0xFFFF))(port) if colon else None)


def parse_rate(text: str) -> int | None:
    """Bits a second, or `None` for no limit."""
    if text.lower() in ("none", "off", "unlimited"):
        return None
    if not (match := _RATE.fullmatch(text.strip())):
        raise InputError(f"{quote(text)} is not a rate: write one like 512k, 50M or 1.5Gbps, or `none`")
    number, prefix, unit = match.groups("")
    if unit.startswith("B") and not unit.lower().startswith("bit"):
        raise InputError(f"{quote(text)} could mean bytes: give bits a second, as in 50Mbps")
    return checked_rate(int(Decimal(number) * 1000 ** " kmgt".index(prefix.lower() or " ")))


def checked_rate(bits: int) -> int:
    """A switch is told whole kilobits."""
    if not LEAST_RATE <= bits <= GREATEST_RATE:
        bounds = f"{format_rate(LEAST_RATE)} to {format_rate(GREATEST_RATE)}"
        raise InputError(f"{bits:,} bit/s is outside the range {bounds}: `none` lifts a limit")
    return round(bits, -3)
