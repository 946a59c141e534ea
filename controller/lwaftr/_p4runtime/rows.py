"""Tables as Python types, and the writes that turn one set of rows into another.

A key or an action is a NamedTuple whose fields have the P4's names, and its widths as `Annotated[int, bits]`.
A name that is a Python keyword takes an underscore after it.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from finsy.proto import p4r

INSERT, MODIFY, DELETE = p4r.Update.INSERT, p4r.Update.MODIFY, p4r.Update.DELETE
UpdateType: TypeAlias = p4r.Update.Type.ValueType

K = TypeVar("K", bound=tuple[object, ...])
A = TypeVar("A", bound=tuple[int, ...])
Ternaries = tuple[tuple[str, int, int], ...]
"""The name, value and mask of each ternary field that matters, sorted by name."""


@dataclass(frozen=True, eq=False)
class Table(Generic[K, A]):
    """With `ternary` fields, given by name and width, the key ends in a priority and its `Ternaries`.

    A pipeline may lack the `optional` ones among them. With `prefix`, the key is the value of the one field,
    and a length.
    """

    name: str
    key: type[K]
    actions: Mapping[str, type[A]]
    ternary: Mapping[str, int] = field(default_factory=dict)
    unused: Collection[str] = ()
    """Parameters that some builds add to an action. They are written as zero, and not read."""
    meter: Callable[[A], tuple[int, int] | None] | None = None
    """The rate and the burst that a row's direct meter gets."""
    optional: frozenset[str] = frozenset()
    prefix: bool = False


class Write(NamedTuple):
    kind: UpdateType
    table: Table[Any, Any]
    key: Any
    action: Any = None


@dataclass(frozen=True)
class Inserts:
    """New rows of an exact table that has one action, for when there are too many to make a `Write` of each.

    A column has one field of every row, at full width and end to end: first the key's, then the action's.
    """

    table: Table[Any, Any]
    rows: int
    columns: Sequence[bytes | bytearray]

    def __len__(self) -> int:
        return self.rows

    def __getitem__(self, row: int) -> Write:
        row, (action,) = range(self.rows)[row], self.table.actions.values()
        widths = (len(column) // self.rows for column in self.columns)
        values = [
            int.from_bytes(c[row * w : (row + 1) * w]) for c, w in zip(self.columns, widths, strict=True)
        ]
        keys = len(self.table.key._fields)
        return Write(INSERT, self.table, self.table.key(*values[:keys]), action(*values[keys:]))


Step = list[Write] | Inserts
Steps = Sequence[Step]
"""The writes of one step may take effect in any order, and all before any of the next step."""


def difference(table: Table[K, A], held: Mapping[K, A], wanted: Mapping[K, A]) -> list[list[Write]]:
    """Room is made before it is taken. Two actions with equal parameters are equal tuples, yet differ."""
    return [
        [Write(DELETE, table, key) for key in held if key not in wanted],
        [
            Write(MODIFY if key in held else INSERT, table, key, action)
            for key, action in wanted.items()
            if held.get(key) != action or type(held[key]) is not type(action)
        ],
    ]
