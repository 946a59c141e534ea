"""Respells what Snabb's pflang takes and libpcap's does not, without changing what libpcap would take."""

import contextlib
import socket
from collections.abc import Iterator
from itertools import pairwise

from lwaftr._filters.lexer import LINKS, Kind, Token

_LONGEST_NAME = 32
_LENGTH_TESTS = {"less": "len <=", "greater": "len >="}
# Several of these have another name in the system's list of protocols, or none.
_IP_PROTOCOLS = {
    "icmp": 1,
    "igmp": 2,
    "tcp": 6,
    "igrp": 9,
    "udp": 17,
    "esp": 50,
    "ah": 51,
    "icmp6": 58,
    "pim": 103,
    "vrrp": 112,
    "sctp": 132,
}


def with_names(tokens: list[Token]) -> Iterator[Token]:
    """Straight after `proto` or `port`, a protocol's keyword is a name, as if it had a backslash."""
    yield from tokens[:1]
    for last, token in pairwise(tokens):
        is_name = token.kind is Kind.PROTOCOL and last.text in ("proto", "port")
        yield token._replace(kind=Kind.NAME, text=f"\\{token.text}") if is_name else token


def respelt(tokens: list[Token]) -> Iterator[Token]:
    """`tokens` have `and` between their clauses, so a protocol before `port` or `proto` qualifies it."""
    for at, token in enumerate(tokens):
        text = None
        if token.kind is Kind.NAME and at:
            before = [each for each in tokens[max(at - 3, 0) : at] if each.kind is not Kind.DIRECTION]
            protocol = before[-2].text if before[1:] and before[-2].kind is Kind.PROTOCOL else None
            text = _number(token.text.removeprefix("\\"), tokens[at - 1].text, protocol)
        elif token.text in _LENGTH_TESTS and _is_arithmetic(tokens[at + 1 : at + 3]):
            text = _LENGTH_TESTS[token.text]
        elif token.text == "-" and at and tokens[at - 1].text == "len":
            token = token._replace(spaced=True)  # libpcap reads `len-4` as a name
        yield token._replace(text=text) if text else token


def _is_arithmetic(tokens: list[Token]) -> bool:
    return any(token.kind in (Kind.OPERATOR, Kind.MASK, Kind.OPEN) for token in tokens)


def _number(name: str, subject: str, protocol: str | None) -> str | None:
    """libpcap ties a port's name to the protocols that list it, and cuts a range at its first hyphen."""
    if subject == "proto" and name.isdecimal():
        return name
    if subject == "proto" and protocol not in (*LINKS, "iso") and name in _IP_PROTOCOLS:
        return str(_IP_PROTOCOLS[name])
    if subject == "port" and protocol:
        return _port(name, protocol)
    if subject == "portrange" and (protocol or name.count("-") > 1):
        cuts = (at for at, sign in enumerate(name[:_LONGEST_NAME]) if sign == "-")
        ends = ((_port(name[:at], protocol), _port(name[at + 1 :], protocol)) for at in cuts)
        return next((f"{low}-{high}" for low, high in ends if low and high), None)
    return None


def _port(name: str, protocol: str | None) -> str | None:
    if name.isdecimal():
        return name
    for listed_for in (protocol or "tcp", "tcp", "udp"):
        with contextlib.suppress(OSError):
            return str(socket.getservbyname(name, listed_for))
    return None
