"""A CSV file that says how DHCPv6 knows each subscriber, which no binding does."""

import csv
import io
import re
from itertools import islice
from typing import NamedTuple

from lwaftr._domain import InputError
from lwaftr._formats import limits, references, text
from lwaftr._formats.faults import Faults
from lwaftr._formats.prefixes import split_b4
from lwaftr._formats.spreadsheet import DELIMITERS, HEADER_SEARCH_LINES, column_key
from lwaftr._formats.values import quote

_ALIASES = {
    "duid": "duid clientid",
    "hw-address": "hwaddress mac macaddress",
    "b4": "b4 b4ipv6 b4address b4addr b4ipv6address prefix ipv6prefix delegatedprefix",
    "reference": "reference bindingreference",
}
_COLUMN_OF = {alias: column for column, aliases in _ALIASES.items() for alias in aliases.split()}
# Without separators, the first zeros of a DUID show that no spreadsheet has made a number of it.
_FORMS = {
    "duid": re.compile(r"(?:0x)?00(?:[0-9a-f]{2}){2,127}|[0-9a-f]{1,2}(?:[: -][0-9a-f]{1,2}){2,127}"),
    "hw-address": re.compile(
        r"[0-9a-f]{12}|[0-9a-f]{4}(?:\.[0-9a-f]{4}){2}|[0-9a-f]{1,2}(?:[: -][0-9a-f]{1,2}){5}"
    ),
}


class Client(NamedTuple):
    """`kind` is Kea's name for the identifier. `length` is of the delegated prefix, if the row gives one."""

    kind: str
    identifier: str
    length: int | None = None


Clients = dict[int | str, Client]
"""By B4 address, by the first address of a prefix, or by reference."""


def parse_clients(data: bytes, name: str) -> Clients:
    source = text.decode(data, name, limits.MAX_FILE_BYTES)
    limits.check_lines(source.text.count("\n"), name)
    lines = io.StringIO(source.text)
    start, delimiter, header = _find_header(lines, name)
    places = {column: header.index(column) for column in _ALIASES if column in header}
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    clients: Clients = {}
    with Faults() as faults:
        try:
            for row in reader:
                if not "".join(row).strip() or row[0].startswith("#") or _is_header(row, header):
                    continue
                try:
                    _add(clients, {column: row[at].strip() for column, at in places.items() if at < len(row)})
                except InputError as error:
                    faults.note(InputError(error.cause, name, start + reader.line_num))
        except csv.Error as error:
            raise InputError(f"{error}: is a quote left open?", name, start + reader.line_num) from None
    return clients


def _columns(names: list[str]) -> list[str | None]:
    return [_COLUMN_OF.get(column_key(name)) for name in names]


def _is_header(row: list[str], header: list[str | None]) -> bool:
    return ":" not in "".join(row) and _columns(row) == header


def _find_header(lines: io.StringIO, name: str) -> tuple[int, str, list[str | None]]:
    for number, line in enumerate(islice(lines, HEADER_SEARCH_LINES), 1):
        for delimiter in DELIMITERS:
            cells = csv.reader([line[: limits.MAX_CSV_LINE_LENGTH]], delimiter=delimiter)
            header = _columns(next(cells, []))
            if _FORMS.keys() & header and {"b4", "reference"}.intersection(header):
                if twice := next((each for each in _ALIASES if header.count(each) > 1), None):
                    raise InputError(f"two columns give {twice}", name, number)
                return number, delimiter, header
    raise InputError("found no CSV header with 'duid' or 'hw_address', and 'b4' or 'reference'", name, 1)


def _add(clients: Clients, cells: dict[str, str]) -> None:
    """A DUID counts before a MAC address, and a B4 before a reference."""
    kind = next((each for each in _FORMS if cells.get(each)), None)
    if kind is None:
        raise InputError("the row has neither a DUID nor a MAC address")
    key: int | str
    if subscriber := cells.get("b4"):
        key, length = split_b4(subscriber)
    elif subscriber := references.from_cell(cells.get("reference", "")):
        key, length = subscriber, 128
    else:
        raise InputError("the row has neither a B4 nor a reference")
    client = Client(kind, _identifier(kind, cells[kind]), length if length <= 64 else None)
    if clients.setdefault(key, client) != client:
        raise InputError(f"an earlier row says otherwise of {quote(subscriber)}")


def _identifier(kind: str, cell: str) -> str:
    if not _FORMS[kind].fullmatch(digits := cell.lower()):
        what = "a DUID, such as 00:03:00:01:02:00:00:00:00:01" if kind == "duid" else "a MAC address"
        raise InputError(f"{quote(cell)} is not {what}")
    parts = re.split("[:. -]", digits.removeprefix("0x"))
    return bytes.fromhex("".join(part.zfill(2) for part in parts)).hex(":")
