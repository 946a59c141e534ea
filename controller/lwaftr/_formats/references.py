"""The operator's own reference for a binding, such as a contract number, and how a CSV file holds it.

A spreadsheet runs a cell that begins with = + - or @ as a formula, and one that splits lines at semicolons
begins a cell after each. An apostrophe is written in those places, and taken out again on reading.
"""

import re
from collections.abc import Callable, Iterable, Sequence

from lwaftr._domain import InputError, Softwire
from lwaftr._formats.values import quote, unknown

COLUMN, JSON_KEY = "binding_reference", "reference"
"""Where an export puts it. No other column is taken for a reference unless it is asked for."""
MAX_LENGTH = 200

# Controls, line breaks, overrides of the writing direction, and halves of characters.
_UNFIT = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_FORMULA = "(?=['\"\\s]*[=+\\-@\uff1d\uff0b\uff0d\uff20])"
_UNGUARDED, _GUARDED = re.compile(f"(^|;){_FORMULA}"), re.compile(f"(^|;)'{_FORMULA}")
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d\d")


def parse_reference(text: str) -> str:
    """With plain spaces, and none around it. Empty means none."""
    text = text.replace("\xa0", " ").strip()
    if len(text) > MAX_LENGTH:
        raise InputError(f"{quote(text)} is over the limit of {MAX_LENGTH} characters")
    if _UNFIT.search(text):
        raise InputError(f"{quote(text)} holds a line break, a control character or invalid Unicode")
    if _ROUNDED.fullmatch(text):
        raise InputError(
            f"{quote(text)} is a number that a spreadsheet has rounded: format the column as text"
        )
    return text


def to_cell(reference: str) -> str:
    text = _UNGUARDED.sub(r"\1'", reference)
    return '"' + text.replace('"', '""') + '"' if "," in text or '"' in text else text


def from_cell(cell: str) -> str:
    return parse_reference(_GUARDED.sub(r"\1", cell.strip()) if "'" in cell else cell)


def is_export(text: str) -> bool:
    """Whether a file holds references as an export writes them."""
    return COLUMN in text[:1000] or f'"{JSON_KEY}":' in text


RowReader = Callable[[list[str]], Softwire | None]


class Collector:
    """Gathers a file's references while its softwires are read. `column` is the one that is asked for."""

    def __init__(self, file: str, column: str | None) -> None:
        self._file, self._column, self._names = file, column, dict[str, None]()
        self._found: dict[Softwire, str] | None = None

    def reading(self, names: Sequence[str], read_row: RowReader, is_csv: bool) -> RowReader:
        """`read_row`, for rows with these column names, made to note each softwire's reference too."""
        self._names |= dict.fromkeys(filter(None, names))
        wanted = _normal(self._column or (COLUMN if is_csv else JSON_KEY))
        places = [at for at, name in enumerate(names) if _normal(name) == wanted]
        if not places:
            return read_row
        if len(places) > 1:
            raise InputError(f"two columns are called {quote(names[places[0]])}", self._file)
        found = self._found = {} if self._found is None else self._found
        at, read_cell = places[0], from_cell if is_csv else parse_reference

        def read(row: list[str]) -> Softwire | None:
            if (softwire := read_row(row)) and at < len(row):
                try:
                    found[softwire] = read_cell(row[at])
                except InputError as error:
                    raise InputError(f"the reference {error.cause}") from None
            return softwire

        return read

    def result(self, softwires: Iterable[Softwire]) -> list[str] | None:
        """Each one's reference or "", or `None` if the file says nothing of references."""
        if self._found is not None:
            return [self._found.get(softwire, "") for softwire in softwires]
        if self._column is None:
            return None
        cause = unknown("column", self._column, self._names) if self._names else "this format has no columns"
        raise InputError(f"cannot read the references: {cause}", self._file)


def _normal(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold()) or name.strip()
