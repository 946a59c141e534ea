"""The operator's own reference for a binding, such as a contract number, and how a CSV file holds it.

A spreadsheet runs a cell that begins with = + - or @ as a formula, and one that splits lines at semicolons
begins a cell after each. An apostrophe is written in those places, and taken out again on reading.
"""

import re

from lwaftr._domain import InputError
from lwaftr._formats.values import quote

KEY = "binding_reference"
"""Our own name for it in a file. No other column is taken for a reference unless it is asked for."""
MAX_LENGTH = 200

# Controls, line breaks, overrides of the writing direction, and halves of characters.
_UNFIT = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_FORMULA = "(?=['\"\\s]*[=+\\-@\uff1d\uff0b\uff0d\uff20])"
_UNGUARDED, _GUARDED = re.compile(f"(^|;){_FORMULA}"), re.compile(f"(^|;)'{_FORMULA}")


def parse(text: str) -> str:
    """Without the spaces around it. Empty means none."""
    text = text.strip()
    if len(text) > MAX_LENGTH:
        raise InputError(f"{quote(text)} is over the limit of {MAX_LENGTH} characters")
    if _UNFIT.search(text):
        raise InputError(f"{quote(text)} holds a line break, a control character or invalid Unicode")
    return text


def to_cell(reference: str) -> str:
    text = _UNGUARDED.sub(r"\1'", reference)
    return '"' + text.replace('"', '""') + '"' if "," in text or '"' in text else text


def from_cell(cell: str) -> str:
    return parse(_GUARDED.sub(r"\1", cell.strip()) if "'" in cell else cell)
