"""Snabb's older binding table: `psid_map`, `br_addresses` and `softwires`, in that order.

The map gives ranges of addresses their port layout, and a softwire names its BR address by index.
"""

import re
from collections.abc import Callable, Iterator

from lwaftr._domain import BindingTable, InputError, Softwire
from lwaftr._formats import limits, values
from lwaftr._formats.faults import Faults
from lwaftr._formats.psid_map import PsidMap, Range
from lwaftr._formats.text import Source
from lwaftr._formats.tree import Node, Section, T

_TOKEN = re.compile(r"(?:[\s,;]++|#[^\n]*+)*+([{}=-]|[^\s,;#{}=-]++|\Z)")
_PLAIN_SOFTWIRE = re.compile(
    r"[\s,]*+\{\s*+ipv4=([0-9.]++)[\s,]++(?:psid=(\d++)[\s,]++)?b4=([0-9a-fA-F:.]++)(?:[\s,]++aftr=(\d++))?\s*+\}"
)
_psid = values.within(values.PSID)
_port_bits = values.within(values.PORT_BITS)


def read_bindings(source: Source) -> BindingTable:
    limits.check_bindings(source.text.count("ipv4"), source.name)
    return _Parser(source).table()


class _Parser:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._token, self._start, self._end = "", 0, 0
        self._advance()
        self._psid_map = PsidMap(self._ranges(), "psid_map")
        self._brs = [self._value(values.parse_ipv6) for _ in self._block("br_addresses")]

    def table(self) -> BindingTable:
        table = BindingTable()
        ipv4s, numbers = values.Memo(values.parse_ipv4), values.Memo(_psid)
        with Faults() as faults:
            for _ in self._block("softwires"):
                start = self._start
                if plain := _PLAIN_SOFTWIRE.match(self._source.text, start):
                    self._end = plain.end()
                    self._advance()
                else:
                    entry = self._entry("softwires", ("ipv4", "psid", "b4", "aftr"))
                try:
                    if plain:
                        ipv4, psid, b4, aftr = plain.groups("0")
                        fields = ipv4s[ipv4], numbers[psid], values.parse_ipv6(b4), numbers[aftr]
                    else:
                        fields = (
                            entry.require("ipv4", ipv4s.__getitem__),
                            entry.get("psid", _psid, 0),
                            entry.require("b4", values.parse_ipv6),
                            entry.get("aftr", _psid, 0),
                        )
                    table.add(self._softwire(*fields))
                except InputError as error:
                    faults.note(error if error.line else self._source.error(error.cause, start))
            if self._token:
                raise self._unexpected("the end of the file")
        return table

    def _softwire(self, ipv4: int, psid: int, b4: int, aftr: int) -> Softwire:
        if aftr >= len(self._brs):
            raise InputError(f"aftr={aftr} counts from 0, and br_addresses holds {len(self._brs)}")
        return self._psid_map.softwire(ipv4, psid, b4, self._brs[aftr])

    def _ranges(self) -> Iterator[Range]:
        for _ in self._block("psid_map"):
            spans = [self._span()]
            while self._token != "{":
                spans.append(self._span())
            entry = self._entry("psid_map", ("psid_length", "shift"))
            length = entry.get("psid_length", _port_bits, 16 - entry.get("shift", _port_bits, 16))
            shift = entry.get("shift", _port_bits, 16 - length)
            yield from (Range(first, last, length, shift, entry) for first, last in spans)

    def _span(self) -> tuple[int, int]:
        first = last = self._value(values.parse_ipv4)
        if self._token == "-":
            self._advance()
            last = self._value(values.parse_ipv4)
        return first, last

    def _block(self, name: str) -> Iterator[None]:
        """Yield at the start of each item of a named block."""
        self._expect(name)
        self._expect("{")
        count = 0
        while self._token != "}":
            if not self._token:
                raise self._unexpected(f"the '}}' that closes {name}")
            count += 1
            limits.check_bindings(count, self._source.name)
            yield
        self._advance()

    def _entry(self, name: str, keys: tuple[str, ...]) -> Section:
        line = self._source.line(self._start)
        self._expect("{")
        nodes: list[Node] = []
        # One more than there are keys is enough for `Section` to name the unknown or repeated one.
        while self._token != "}" and len(nodes) <= len(keys):
            key_line, key = self._source.line(self._start), self._value(str)
            self._expect("=")
            nodes.append(Node(key, key_line, self._value(str)))
        entry = Section(self._source.name, Node(name, line, nodes), keys)
        for key in keys:
            entry.get(key, str, None)
        self._expect("}")
        return entry

    def _value(self, parse: Callable[[str], T]) -> T:
        if self._token in ("", "{", "}", "=", "-"):
            raise self._unexpected("a value")
        try:
            value = parse(self._token)
        except InputError as error:
            raise self._source.error(error.cause, self._start) from None
        self._advance()
        return value

    def _expect(self, token: str) -> None:
        if self._token.lower() != token:
            raise self._unexpected(f"'{token}'")
        self._advance()

    def _unexpected(self, wanted: str) -> InputError:
        found = values.quote(self._token) if self._token else "the end of the file"
        return self._source.error(f"expected {wanted}, found {found}", self._start)

    def _advance(self) -> None:
        token = _TOKEN.match(self._source.text, self._end)
        assert token
        self._token, (self._start, self._end) = token[1], token.span(1)
