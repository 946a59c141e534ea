"""Prefixes, from text. An address without a length is the prefix that holds only it."""

from collections.abc import Callable
from ipaddress import IPv4Network, IPv6Network

from lwaftr._domain import InputError
from lwaftr._formats.values import format_ipv4, format_ipv6, parse_ipv4, parse_ipv6, quote


def parse_ipv4_prefix(text: str) -> IPv4Network:
    return IPv4Network(_split(text, 32, parse_ipv4, format_ipv4))


def parse_ipv6_prefix(text: str) -> IPv6Network:
    return IPv6Network(_split(text, 128, parse_ipv6, format_ipv6))


def parse_b4(text: str) -> IPv6Network:
    return IPv6Network(split_b4(text))


def split_b4(text: str) -> tuple[int, int]:
    """A B4's address, or its delegated prefix, as the first address and the length."""
    first, length = _split(text, 128, parse_ipv6, format_ipv6)
    if 64 < length < 128:
        raise InputError(f"{quote(text)} is neither an address nor a prefix of at most 64 bits")
    return first, length


def _split(text: str, bits: int, parse: Callable[[str], int], show: Callable[[int], str]) -> tuple[int, int]:
    head, slash, digits = text.partition("/")
    address = parse(head)
    if not slash:
        return address, bits
    if not (digits.isascii() and digits.isdecimal() and len(digits) <= 3 and int(digits) <= bits):
        raise InputError(f"{quote(text)} needs a prefix length from 0 to {bits}")
    length = int(digits)
    if extra := address % (1 << bits - length):
        raise InputError(
            f"{quote(text)} has bits set beyond its length: did you mean {show(address - extra)}/{length}?"
        )
    return address, length
