"""Single values, from text and back. A parser raises an `InputError` without a place; its caller adds one."""

import re
from collections.abc import Callable, Iterable
from socket import AF_INET, AF_INET6, inet_ntop, inet_pton

from lwaftr._domain import InputError

_MAC = re.compile(r"[0-9a-f]{1,2}([:-])(?:[0-9a-f]{1,2}\1){4}[0-9a-f]{1,2}", re.I | re.A)
# Spreadsheets write whole numbers as 6.0 or 6,00. Three digits after the mark could be a thousand.
_DECIMAL = re.compile(r"([+-]?\d{1,20})(?:[.,]00?)?", re.A)
_SPACED_THOUSANDS = re.compile(r"\d{1,3}(?:[ '\xa0\u202f]\d{3}){1,3}", re.A)
_HEXADECIMAL = re.compile(r"0x[0-9a-f]{1,16}", re.I | re.A)
_EXPONENT = re.compile(r"\d{1,20}(?:\.\d{1,20})?e[+-]?\d{1,2}", re.I | re.A)


def quote(text: str) -> str:
    """A user's text, short and printable, for a message."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def closest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(word[:100].lower(), list(known), 1, cutoff)), None)


def unknown(what: str, word: str, known: Iterable[str]) -> str:
    """The cause for a word that is not among the known ones."""
    names = list(known)
    guess = closest(word, names)
    hint = f"did you mean '{guess}'?" if guess else f"expected one of {', '.join(names)}"
    return f"unknown {what} {quote(word)}: {hint}"


def parse_ipv4(text: str) -> int:
    try:
        return int.from_bytes(inet_pton(AF_INET, text))
    except (OSError, ValueError):
        hint = " (a leading zero could mean octal)" if re.match(r"(\d+\.){0,3}0\d+(\.|$)", text) else ""
        raise InputError(f"{quote(text)} is not an IPv4 address{hint}") from None


def parse_ipv6(text: str) -> int:
    try:
        return int.from_bytes(inet_pton(AF_INET6, text))
    except (OSError, ValueError):
        raise InputError(f"{quote(text)} is not an IPv6 address") from None


def format_ipv4(address: int) -> str:
    return inet_ntop(AF_INET, _packed(address, 4))


def format_ipv6(address: int) -> str:
    return inet_ntop(AF_INET6, _packed(address, 16))


def _packed(address: int, size: int) -> bytes:
    try:
        return address.to_bytes(size)
    except OverflowError:
        raise InputError(f"{address:#x} does not fit in a {size * 8}-bit address") from None


def is_mac(text: str) -> bool:
    return _MAC.fullmatch(text) is not None


def parse_mac(text: str) -> bytes:
    if not is_mac(text):
        raise InputError(f"{quote(text)} is not a MAC address, such as 02:00:00:00:00:01")
    return bytes(int(part, 16) for part in re.split("[:-]", text))


def parse_boolean(text: str) -> bool:
    if text.lower() not in ("true", "false"):
        raise InputError(f"{quote(text)} is neither true nor false")
    return text.lower() == "true"


def parse_name(text: str) -> str:
    if not text.strip() or re.search(r"[\x00-\x1f\x7f]", text):
        raise InputError(f"{quote(text)} is empty or holds a control character")
    return text


def parse_integer(text: str) -> int:
    if decimal := _DECIMAL.fullmatch(text):
        return int(decimal[1])
    if _HEXADECIMAL.fullmatch(text):
        return int(text, 16)
    if _EXPONENT.fullmatch(text) and float(text).is_integer():
        return int(float(text))
    if _SPACED_THOUSANDS.fullmatch(text):
        return int(re.sub(r"\D", "", text))
    if re.fullmatch(r"\d{1,3}[.,]\d{3}", text):
        raise InputError(f"{quote(text)} could be a fraction or thousands: write digits only")
    raise InputError(f"{quote(text)} is not a whole number")


def parse_yang_integer(text: str) -> int:
    """Snabb reads a number with a leading zero as octal."""
    if re.fullmatch(r"\+?0[0-9]+", text):
        if not re.fullmatch(r"\+?[0-7]{1,22}", text):
            raise InputError(f"{quote(text)} starts with a zero, but is not an octal number")
        return int(text, 8)
    return parse_integer(text)


def parse_seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = 0
    if not 0.001 <= seconds < 1 << 32:
        raise InputError(f"{quote(text)} is not a number of seconds from 0.001 to {(1 << 32) - 1}")
    return int(seconds) if seconds == int(seconds) else seconds


def within(bounds: tuple[int, int], parse: Callable[[str], int] = parse_integer) -> Callable[[str], int]:
    """A parser of whole numbers between two bounds, both included."""

    def parse_within(text: str) -> int:
        number = parse(text)
        if not bounds[0] <= number <= bounds[1]:
            raise InputError(f"{number} is outside the range {bounds[0]} to {bounds[1]}")
        return number

    return parse_within


class Memo(dict[str, int]):
    """Parses each distinct text once, so that a million softwires share their equal values."""

    def __init__(self, parse: Callable[[str], int]) -> None:
        self._parse = parse

    def __missing__(self, text: str) -> int:
        if len(self) > 1 << 16:
            self.clear()
        value = self[text] = self._parse(text)
        return value


MTU = {4: (68, 65535), 6: (1280, 65535)}
DEFAULT_MTU = {4: 1460, 6: 1500}
VLAN = (0, 4095)
FLOW_LABEL = (0, (1 << 20) - 1)
PSID = (0, 65535)
PORT_BITS = (0, 16)
COUNT = (0, (1 << 32) - 1)
POSITIVE_COUNT = (1, (1 << 32) - 1)
