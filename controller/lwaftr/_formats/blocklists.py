"""Lists of prefixes as Spamhaus, FireHOL and Team Cymru publish them: one a line, as text or as JSON."""

import json
import re
from collections.abc import Iterable
from io import StringIO
from ipaddress import IPv4Address, IPv6Address, summarize_address_range

from lwaftr._domain import InputError, blocklists, make_prefix, parse_time, split_prefix
from lwaftr._formats import limits, text
from lwaftr._formats.faults import Faults
from lwaftr._formats.values import format_ipv4, format_ipv6, parse_ipv4, parse_ipv6, quote

_MAX_LINE = 4096
_MAX_LIFE_SECONDS = 3650 * 86_400
_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86_400}
# An editor or a spreadsheet may add blanks, quotes and empty columns, and joined files keep their marks.
_PADDING = " \t\n\xa0\ufeff\u200b\x1a\"',"
_RANGE = re.compile(r"\s*[-\u2013]\s*")
_SLASH = re.compile(r"\s*/\s*|\s+(?=\d+\.)")


def parse_list_name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,63}", name):
        raise InputError(
            f"{quote(name)} is no name for a list: use up to 64 letters, digits, `_`, `.` and `-`"
        )
    return name


def parse_expiry(given: str, now: int) -> int:
    """A span such as `30m`, or a time. Both `now` and the result are in seconds."""
    if span := re.fullmatch(r"(\d{1,10}) ?([smhd])", given.strip()):
        # `now` is rounded down, and an entry must not go early.
        expiry = now + int(span[1]) * _UNITS[span[2]] + bool(int(span[1]))
    elif given.strip() == "never":
        return blocklists.NEVER
    elif re.match(r"\s*(\d{4}-|@|\d{9})", given):
        expiry = -(-parse_time(given) // 1_000_000)
    else:
        raise InputError(f"{quote(given)} is neither a span such as 90s, 30m, 12h or 7d, nor a time")
    if not now < expiry <= now + _MAX_LIFE_SECONDS + 1:
        raise InputError(f"{quote(given)} is not within the next ten years")
    return expiry


def format_prefix(prefix: int) -> str:
    address, length, ipv6 = split_prefix(prefix)
    return f"{format_ipv6(address) if ipv6 else format_ipv4(address)}/{length}"


def parse_prefix(given: str) -> int:
    """An address alone, with a length, or with an IPv4 netmask."""
    address_text, slash, suffix = given.partition("/")
    ipv6 = ":" in address_text
    address, bits = (parse_ipv6(address_text), 128) if ipv6 else (parse_ipv4(address_text), 32)
    if not slash:
        return make_prefix(address, bits, ipv6)
    if "." in suffix and not ipv6:
        mask = parse_ipv4(suffix)
        if mask + (1 << 32 - (length := mask.bit_count())) != 1 << 32:
            raise InputError(f"{quote(suffix)} is not a netmask")
    elif not (
        suffix.isascii() and suffix.isdecimal() and len(suffix) < 4 and (length := int(suffix)) <= bits
    ):
        raise InputError(f"{quote(given)} has no length from 0 to {bits} after its slash")
    if host := address & (1 << bits - length) - 1:
        network = format_prefix(make_prefix(address ^ host, length, ipv6))
        raise InputError(f"{quote(given)} could mean the one address or all of {network}: write either")
    return make_prefix(address, length, ipv6)


def _range(first: str, last: str) -> list[int]:
    ipv6 = ":" in first
    ends = [IPv6Address(parse_ipv6(end)) if ipv6 else IPv4Address(parse_ipv4(end)) for end in (first, last)]
    if int(ends[0]) > int(ends[1]):
        raise InputError(f"the range from {first} to {last} runs backwards")
    return [make_prefix(int(n.network_address), n.prefixlen, ipv6) for n in summarize_address_range(*ends)]


def _json_line(line: str) -> list[int]:
    """Spamhaus ends a file with a line about the file."""
    try:
        item = json.loads(line)
    except (ValueError, RecursionError):
        raise InputError("this line is not one whole JSON object") from None
    if isinstance(item.get("cidr"), str):
        return [parse_prefix(item["cidr"].strip())]
    if item.get("type") != "metadata":
        raise InputError('this JSON object has no "cidr"')
    return []


def _line(line: str) -> Iterable[int]:
    if len(line) > _MAX_LINE:
        raise InputError(f"the line is over the limit of {_MAX_LINE:,} characters")
    if (line := line.strip(_PADDING)).startswith("{"):
        return _json_line(line)
    if not (line := line.partition("#")[0].partition(";")[0].strip(_PADDING)):
        return ()
    try:
        return (parse_prefix(line),)
    except InputError:
        if line.startswith("<"):
            raise InputError("this is a web page and not a list: the download may have failed") from None
        if len(ends := _RANGE.split(line)) == 2:
            return _range(*ends)
        return (parse_prefix(_SLASH.sub("/", line)),)


def parse_blocklist(data: bytes, name: str, most: int) -> set[int]:
    """The distinct prefixes of a file, if there are no more than `most`."""
    prefixes: set[int] = set()
    with Faults() as faults:
        for number, line in enumerate(StringIO(text.decode(data, name, limits.MAX_BLOCKLIST_BYTES).text), 1):
            try:
                prefixes.update(_line(line))
            except InputError as error:
                fault = InputError(error.cause, name, number)
                if line.lstrip().startswith("<"):
                    raise fault from None
                faults.note(fault)
            if len(prefixes) > most:
                raise InputError(
                    f"this has more than the {most:,} prefixes that the target holds", name, number
                )
    return prefixes
