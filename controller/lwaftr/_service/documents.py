"""The API's JSON documents, to and from the controller's values. openapi/ describes them."""

import json
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any, TypeVar

from lwaftr._domain import FilterSlot, FilterSource, InputError, Softwire, format_time
from lwaftr._formats import (
    format_ipv4,
    format_ipv6,
    parse_b4,
    parse_ipv4,
    parse_ipv6,
    parse_reference,
    unknown,
)
from lwaftr._service.edits import Addition, Removal
from lwaftr._switches import Finding, Holding, Member, Offer, health_of

_T = TypeVar("_T")
Document = dict[str, Any]

MAX_EDITS = 1000
_PORT_KEYS = ("name", "kind", "link", "mtu", "rx_packets", "tx_packets", "lost")


def parse(body: bytes) -> object:
    try:
        return json.loads(body, object_pairs_hook=_unique)
    except (ValueError, RecursionError) as error:
        raise InputError(f"the body is not JSON: {error}") from None


def _unique(members: list[tuple[str, object]]) -> Document:
    document = dict(members)
    if len(document) < len(members):
        raise ValueError("an object repeats a key")
    return document


class Fields:
    """A JSON object with known keys. A null is as good as a missing key."""

    def __init__(self, value: object, place: str, keys: Collection[str]) -> None:
        if not isinstance(value, dict):
            raise InputError(f"{place} must be an object")
        for key in value:
            if key not in keys:
                raise InputError(f"{place}: {unknown('key', key, keys)}")
        self.values, self._place = value, place

    def get(self, key: str, kind: type[_T]) -> _T | None:
        value = self.values.get(key)
        if value is None or type(value) is kind:
            return value
        words = {int: "a whole number", str: "a string", bool: "true or false", list: "a list"}
        raise InputError(f"{self._place}: {key} must be {words[kind]}")

    def number(self, key: str, most: int) -> int | None:
        value = self.get(key, int)
        if value is not None and not 0 <= value <= most:
            raise InputError(f"{self._place}: {key} must be from 0 to {most}")
        return value

    def parsed(self, key: str, parse: Callable[[str], _T]) -> _T | None:
        text = self.get(key, str)
        try:
            return None if text is None else parse(text)
        except InputError as error:
            raise InputError(f"{self._place}: {key}: {error.cause}") from None

    def reference(self) -> str | None:
        return self.parsed("reference", parse_reference)

    def required(self, key: str, value: _T | None) -> _T:
        if value is None:
            raise InputError(f"{self._place}: {key} is missing")
        return value


def read_edit(document: object) -> tuple[list[Removal], list[Addition], bool]:
    body = Fields(document, "the body", ("remove", "add", "overwrite"))
    removals, additions = body.get("remove", list) or [], body.get("add", list) or []
    if len(removals) + len(additions) > MAX_EDITS:
        raise InputError(f"one request edits at most {MAX_EDITS:,} softwires: import more as a file")
    return (
        [_removal(each, f"remove[{index}]") for index, each in enumerate(removals)],
        [_addition(each, f"add[{index}]") for index, each in enumerate(additions)],
        bool(body.get("overwrite", bool)),
    )


def _removal(value: object, place: str) -> Removal:
    fields = Fields(value, place, ("ipv4", "psid", "b4", "all"))
    ipv4 = fields.required("ipv4", fields.parsed("ipv4", parse_ipv4))
    psid, b4, every = fields.number("psid", 0xFFFF), fields.parsed("b4", parse_ipv6), fields.get("all", bool)
    if every and (psid, b4) != (None, None):
        raise InputError(f"{place}: with all, leave out psid and b4")
    return Removal(ipv4, psid, b4, bool(every))


def _addition(value: object, place: str) -> Addition:
    fields = Fields(value, place, ("ipv4", "psid", "psid_length", "psid_offset", "b4", "br", "reference"))
    return Addition(
        fields.required("ipv4", fields.parsed("ipv4", parse_ipv4)),
        fields.number("psid", 0xFFFF),
        fields.number("psid_length", 16),
        fields.number("psid_offset", 16),
        fields.required("b4", fields.parsed("b4", parse_b4)),
        fields.parsed("br", parse_ipv6),
        fields.reference(),
    )


def read_filters(document: object, name: str | None) -> dict[FilterSlot, FilterSource | None]:
    """Null or a blank expression clears a filter. `name` is the file that they came from, for messages."""
    body = Fields(document, "the body", [slot.value for slot in FilterSlot])
    texts = {FilterSlot(slot): body.get(slot, str) or "" for slot in body.values}
    for slot, text in texts.items():
        if text.encode(errors="replace").decode() != text:
            raise InputError(f"the {slot} filter is not valid Unicode")
    return {slot: FilterSource(text, name) if text.strip() else None for slot, text in texts.items()}


def softwire_json(softwire: Softwire | None, reference: str | None = None) -> str:
    """Addresses and numbers need no escaping, and this is several times as fast as `json`."""
    if softwire is None:
        return "null"
    ipv4, psid, length, offset, b4, br = softwire
    more = f', "reference": {json.dumps(reference)}' if reference else ""
    return (
        f'{{"ipv4": "{format_ipv4(ipv4)}", "psid": {psid}, "psid_length": {length}, '
        f'"psid_offset": {offset}, "b4": "{format_ipv6(b4)}", "br": "{format_ipv6(br)}"{more}}}'
    )


def with_list(head: Mapping[str, object], key: str, items: Iterator[str]) -> Iterator[str]:
    """An object in pieces, the last member of which is a list of any length with one item a line."""
    yield json.dumps({**head, key: []})[:-2]
    yield from list_items(items)
    yield "\n]}\n"


def list_items(items: Iterator[str]) -> Iterator[str]:
    return (f",\n{item}" if index else f"\n{item}" for index, item in enumerate(items))


def port_ranges(softwire: Softwire, rfc_port_exclusion: bool) -> list[tuple[int, int]]:
    layout = softwire.layout
    lowest = layout.first_port(rfc_port_exclusion)
    ranges: list[tuple[int, int]] = []
    for block in range(1 << layout.offset):
        start = block << (16 - layout.offset) | softwire.psid << layout.shift
        first, last = max(start, lowest), start + (1 << layout.shift) - 1
        if ranges and ranges[-1][1] + 1 == first:
            first = ranges.pop()[0]
        if first <= last:
            ranges.append((first, last))
    return ranges


def holding(each: Holding) -> Document:
    return {"name": each.switch, "held": each.held, "error": each.error}


def _finding(each: Finding) -> Document:
    return asdict(each) | {"subject": each.subject or None, "since": format_time(each.since)}


def health(members: Sequence[Member]) -> Document:
    found = [(each.name, finding) for each in members for finding in each.findings()]
    return {
        "health": health_of(finding for _, finding in found),
        "findings": [{"switch": name} | _finding(finding) for name, finding in found],
    }


def routes(offer: Offer) -> Document:
    return {
        "state": "offered" if offer.offered else "drained" if offer.drained else "withdrawn",
        "cause": offer.report.cause,
        "table": offer.routing.table,
        "ipv4_prefixes": len(offer.prefixes) - offer.br_count,
        "br_addresses": offer.br_count,
        "agent_pid": offer.report.pid,
    }


def member(each: Member) -> Document:
    session = each.session
    ipv4, ipv6 = (mac and mac.hex(":") for mac in session.slow_path.next_hops)
    return {
        "name": each.name,
        "instance": session.instance.name,
        "state": each.state,
        "error": each.trouble,
        "pending": session.remaining,
        "checking": session.checking,
        "updates_written": session.updates_written,
        "failures": session.failures,
        "next_hops": {"ipv4": ipv4, "ipv6": ipv6},
        "health": health_of(each.findings()),
        "ports": {
            role: {key: getattr(port, key) for key in _PORT_KEYS}
            for role, port in session.ports.by_role().items()
        },
    }
