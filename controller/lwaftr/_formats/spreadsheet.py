"""Bindings as CSV, as provisioning systems and spreadsheets write it.

The header is the first line that names the three addresses, and the delimiter is the one that splits it so.
Nothing that could be a binding, or could change a port set, is ever skipped: it is read or refused.
"""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from lwaftr._domain import BindingTable, InputError, Softwire
from lwaftr._formats import limits, values
from lwaftr._formats.faults import Faults
from lwaftr._formats.references import Collector, RowReader
from lwaftr._formats.text import Source

COLUMNS = ("ipv4", "psid", "psid_length", "psid_offset", "b4", "br")
_ALIASES = {
    "ipv4": "ipv4 ipv4address ipv4addr ip4 v4 publicipv4 bindingipv4addr",
    "psid": "psid portsetid",
    "psid_length": "psidlength psidlen psidbits",
    "psid_offset": "psidoffset offset reservedportsbitcount",
    "b4": "b4 b4ipv6 b4address b4addr b4ipv6address bindingipv6info",
    "br": "br bripv6 braddress braddr bripv6address bripv6addr aftr aftraddress aftripv6",
}
_COLUMN_OF = {alias: column for column, aliases in _ALIASES.items() for alias in aliases.split()}
_REQUIRED = ("ipv4", "b4", "br")
DELIMITERS = ",;\t|"
HEADER_SEARCH_LINES = 100
_ABOUT_PORTS = re.compile(
    r"psid|^ports?$|port(set|range|min|max|start|end)|(first|last|min|max)port|offset|shift|reservedport|reservedbit"
)
_DOTTED_QUAD = r"\d\.\d{1,3}\.\d{1,3}\.\d"
_LOOKS_LIKE_BINDING = re.compile(rf"(?!\s*#)(?=.*{_DOTTED_QUAD}).*(::|(:[0-9a-fA-F]{{1,4}}){{7}})")
_ROW_WITH_ADDRESS = re.compile(rf"^(?!#).*?{_DOTTED_QUAD}", re.M)
_PADDING = " \t\xa0\u202f\u200b\ufeff'\""
_PARSERS: dict[str, Callable[[str], int]] = {
    "ipv4": values.parse_ipv4,
    "psid": values.within(values.PSID),
    "psid_length": values.within(values.PORT_BITS),
    "psid_offset": values.within(values.PORT_BITS),
    "b4": values.parse_ipv6,
    "br": values.parse_ipv6,
}


class _Header(NamedTuple):
    line: int
    delimiter: str
    names: Sequence[str]
    places: dict[str, int]


def read_bindings(source: Source, references: Collector | None = None) -> BindingTable:
    _check_limits(source)
    header = _find_header(source)
    lines = islice(_lines(source.text), header.line, None)
    reader = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True)
    table, read_row = BindingTable(), _row_reader(header)
    if references:
        read_row = references.reading(header.names, read_row, is_csv=True)
    done = 0
    with Faults() as faults:
        try:
            for row in reader:
                try:
                    # A stray quote swallows the rows after it, which must not vanish into an ignored column.
                    if reader.line_num > done + 1 and any(
                        map(_LOOKS_LIKE_BINDING.match, _continuations(row))
                    ):
                        raise InputError("a quote is not closed, and takes in the rows below")
                    if softwire := read_row(row):
                        table.add(softwire)
                except InputError as error:
                    faults.note(InputError(error.cause, source.name, header.line + done + 1))
                done = reader.line_num
        except csv.Error as error:
            raise InputError(f"{error}: is a quote left open?", source.name, header.line + done + 1) from None
    limits.check_bindings(len(table), source.name)
    return table


def named_row_reader(references: Collector | None, names: Sequence[str]) -> RowReader:
    """For rows that come with their column names, and not from a CSV file."""
    read_row = _row_reader(_checked(_header(0, "", names), ""))
    return references.reading(names, read_row, is_csv=False) if references else read_row


def _check_limits(source: Source) -> None:
    text, longest = source.text, limits.MAX_CSV_LINE_LENGTH
    lines = text.count("\n")
    limits.check_lines(lines, source.name)
    # A line that is too long must cross one of these positions.
    for at in range(0, len(text), longest):
        start = text.rfind("\n", 0, at) + 1
        if len(text) - start > longest and text.find("\n", start, start + longest + 1) < 0:
            raise source.error(f"the line is over the limit of {longest:,} characters", start)
    if lines > limits.MAX_BINDINGS:
        limits.check_bindings(sum(1 for _ in _ROW_WITH_ADDRESS.finditer(text)), source.name)


def _lines(text: str) -> Iterator[str]:
    return map(itemgetter(0), re.finditer(r".*\n|.+", text))


def _continuations(row: list[str]) -> Iterator[str]:
    return (line[:1000] for cell in row for line in cell.split("\n")[1:])


def column_key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _header(line: int, delimiter: str, names: Sequence[str]) -> _Header:
    keys = {at: column_key(name) for at, name in enumerate(names) if name}
    places = {_COLUMN_OF[key]: at for at, key in keys.items() if key in _COLUMN_OF}
    return _Header(line, delimiter, names, places)


def _find_header(source: Source) -> _Header:
    nearest: _Header | None = None
    for number, line in enumerate(islice(_lines(source.text), HEADER_SEARCH_LINES), 1):
        for delimiter in DELIMITERS:
            names = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            header = _header(number, delimiter, names)
            if all(column in header.places for column in _REQUIRED):
                return _checked(header, source.name)
            if len(header.places) > (len(nearest.places) if nearest else 1):
                nearest = header
        if _LOOKS_LIKE_BINDING.match(line[:1000]):
            if nearest:
                break
            cause = f"a binding comes before any header, such as {','.join(COLUMNS)}"
            raise InputError(cause, source.name, number)
    if nearest:
        return _checked(nearest, source.name)
    what = "found no CSV header" if source.text.strip() else "the file is empty, and needs at least a header"
    raise InputError(f"{what}, such as {','.join(COLUMNS)}", source.name, 1)


def _checked(header: _Header, file: str) -> _Header:
    def refuse(cause: str) -> InputError:
        return InputError(cause, file, header.line)

    absent = {alias: column for alias, column in _COLUMN_OF.items() if column not in header.places}
    for at, name in enumerate(header.names):
        key = column_key(name)
        if key in _COLUMN_OF:
            if (other := header.places[_COLUMN_OF[key]]) != at:
                both = f"{values.quote(name)} and {values.quote(header.names[other])}"
                raise refuse(f"the columns {both} both give {_COLUMN_OF[key]}")
        elif guess := values.closest(key, absent, 0.8):
            raise refuse(f"unknown column {values.quote(name)}: did you mean '{absent[guess]}'?")
        elif absent and _ABOUT_PORTS.search(key):
            missing = ", ".join(dict.fromkeys(absent.values()))
            raise refuse(
                f"unknown column {values.quote(name)} may describe ports: remove it, or add {missing}"
            )
    shared = "psid" in header.places or "psid_length" in header.places
    for column in (*_REQUIRED, *(("psid", "psid_length") if shared else ())):
        if column not in header.places:
            raise refuse(f"the header has no '{column}' column" if header.line else f"'{column}' is missing")
    return header


def _row_reader(header: _Header) -> RowReader:
    """A function from a row to its softwire. Clean rows take a short cut past `_careful_row`."""
    width = len(header.names)
    # A column that the header lacks is read from a zero that is put after each row.
    pick = itemgetter(*(header.places.get(column, width) for column in COLUMNS))
    ipv4s, psids, bits, brs = (values.Memo(_PARSERS[c]) for c in ("ipv4", "psid", "psid_length", "br"))
    parse_ipv6 = values.parse_ipv6

    def read_row(row: list[str]) -> Softwire | None:
        if len(row) == width and not row[0].startswith("#"):
            ipv4, psid, length, offset, b4, br = pick([*row, "0"])
            try:
                return Softwire(ipv4s[ipv4], psids[psid], bits[length], bits[offset], parse_ipv6(b4), brs[br])
            except InputError:
                pass
        return _careful_row(header, row)

    return read_row


def _careful_row(header: _Header, row: list[str]) -> Softwire | None:
    cells = [cell.strip().strip(_PADDING).strip() for cell in row]
    if not any(cells):
        return None
    given = {column: cells[at] for column, at in header.places.items() if at < len(cells)}
    if cells[0].startswith("#"):
        # Where the first column is a name or a ticket, a row such as `#1042,192.0.2.1,...` is no comment.
        if 0 in header.places.values() or not re.search(_DOTTED_QUAD, given.get("ipv4", "")):
            return None
        raise InputError(
            "a row that starts with '#' may be a comment or a binding: remove the '#' or the row"
        )
    if len(given) < len(header.places) or any(cells[len(header.names) :]):
        raise InputError(f"the row has {len(cells)} cells and the header has {len(header.names)}")
    if all(_COLUMN_OF.get(column_key(cell)) == column for column, cell in given.items()):
        return None
    if not given.get("psid_length") and not given.get("psid"):
        given["psid_length"] = "0"
    if not given.get("psid") and given["psid_length"] == "0":
        given["psid"] = "0"
    given["psid_offset"] = given.get("psid_offset") or "0"
    fields = []
    for column in COLUMNS:
        if not given[column]:
            raise InputError(f"{column} is empty")
        try:
            fields.append(_PARSERS[column](given[column]))
        except InputError as error:
            raise InputError(f"{column}: {error.cause}") from None
    return Softwire(*fields)
