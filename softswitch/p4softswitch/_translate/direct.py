"""A table's direct counter and meter. `_c/direct.h` says how rows hold them.

As in BMv2, a hit counts and is metered before its action runs, whichever that is, and a miss does neither.
"""

from p4softswitch._translate import values
from p4softswitch._translate.program import Array, Program
from p4softswitch._translate.state import Field, Json
from p4softswitch._translate.values import Value, natural

# So that a full table can take new rows while workers may still see deleted ones. Cell 0 is no row's.
_SPARE_CELLS = 1025
_WORD_BYTES, _TALLY_BYTES = 4, 16


class DirectResources:
    def __init__(self, program: Program, table: Json, view: str, used_bytes: int, may_tally: bool) -> None:
        def bound(section: str) -> Json:
            found = (a for a in program.json[section] if a["is_direct"] and a["binding"] == table["name"])
            return next(found, None)

        counter, meter = bound("counter_arrays"), bound("meter_arrays")
        self._view = view
        self._n_cells = natural(table["max_size"]) + len(table.get("entries", ())) + _SPARE_CELLS
        self.counter: Array | None = counter and program.direct_counter(counter["name"], self._n_cells)
        self.colour: Field | None = meter and program.state.field(meter["result_target"])
        self.amount = "size" if meter and meter["type"] == "bytes" else "1"
        self._cell_at = self._tally_at = 0
        if counter or meter:
            natural(self._n_cells, 2**31 - 1)
            self._cell_at = _round_up(used_bytes, _WORD_BYTES)
            used_bytes = self._cell_at + _WORD_BYTES
        if counter and may_tally:
            self._tally_at = _round_up(used_bytes, 8)
            used_bytes = self._tally_at + _TALLY_BYTES
        self.entry_bytes = _round_up(used_bytes, 8)

    @property
    def has_tally(self) -> bool:
        return bool(self._tally_at)

    def cell(self, entry: str) -> Value:
        return values.unsigned(f"row_cell({entry}, {self._cell_at})", 31)

    def count_in_cell(self, entry: str) -> str:
        return f"count_packet({self._count_cell(entry)}, size);"

    def count_in_slot(self, entry: str, is_large: str) -> str:
        tally = f"(struct count *)({entry} + {self._tally_at})"
        return f"count_in_slot({tally}, {is_large}, {self._count_cell(entry)}, size);"

    def _count_cell(self, entry: str) -> str:
        return f"&counts[{self.counter.first if self.counter else 0} + {self.cell(entry).code}]"

    def is_metered(self, entry: str) -> str:
        return f"(row_word({entry}, {self._cell_at}) & ROW_METERED)"

    def meter(self, entry: str) -> str:
        return f"&{self._view}.meters[{self.cell(entry).code}]"

    def spec_members(self) -> dict[str, int]:
        return {
            "counted": int(bool(self.counter)),
            "metered": int(bool(self.colour)),
            "cell_at": self._cell_at,
            "tally_at": self._tally_at,
            "n_cells": self._n_cells if self._cell_at else 0,
            "first_count": self.counter.first if self.counter else 0,
        }


def _round_up(number: int, unit: int) -> int:
    return -(-number // unit) * unit
