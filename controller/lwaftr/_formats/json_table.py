"""Bindings as JSON: what `binding export --to json` writes, or its list alone.

A softwire's keys and values are read as a spreadsheet's header and row are, so the same rules hold.
"""

import json
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from lwaftr._domain import BindingTable, InputError, Softwire
from lwaftr._formats import limits, spreadsheet
from lwaftr._formats.faults import Faults
from lwaftr._formats.references import Collector, RowReader
from lwaftr._formats.text import Source

_Members = Sequence[tuple[str, object]]


class _Listing(NamedTuple):
    items: object


def read_bindings(source: Source, references: Collector | None = None) -> BindingTable:
    # The listing's own object is one more.
    limits.check_bindings(source.text.count("{") - 1, source.name)
    convert = partial(_converted, lru_cache(64)(partial(spreadsheet.named_row_reader, references)))
    try:
        document = json.loads(source.text, object_pairs_hook=convert, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        cut = error.pos >= len(source.text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "the JSON ends early: is the file cut off?" if cut else f"this is not JSON: {error.msg}"
        raise source.error(cause, error.pos) from None
    except RecursionError:
        raise limits.too_deep(source.name, None) from None
    items = document.items if isinstance(document, _Listing) else document
    if not isinstance(items, list):
        raise InputError("expected a list of softwires, alone or as the one key 'bindings'", source.name)
    table = BindingTable()
    with Faults() as faults:
        for index, item in enumerate(items):
            try:
                if not isinstance(item, Softwire):
                    raise item if isinstance(item, InputError) else InputError("this is not a softwire")
                table.add(item)
            except InputError as error:
                faults.note(InputError(f"bindings[{index}]: {error.cause}", source.name))
    limits.check_bindings(len(table), source.name)
    return table


def _converted(
    reader_for: Callable[[tuple[str, ...]], RowReader], members: _Members
) -> Softwire | _Listing | InputError | None:
    """Each object is converted as soon as it is parsed: a million dictionaries would take a gigabyte."""
    names, values = zip(*members, strict=True) if members else ((), ())
    if names.count("bindings") == 1:
        return _Listing(values[names.index("bindings")])
    # Numbers are still text. What else is not text stands in as a word that no column takes.
    row = [each if type(each) is str else "" if each is None else type(each).__name__ for each in values]
    try:
        return reader_for(names)(row)
    except InputError as error:
        return InputError(error.cause)
