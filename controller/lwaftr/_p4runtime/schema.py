"""Converts rows and packets to and from P4Runtime messages, by the names in a P4Info.

A million softwires are too many to build as protobuf objects. An update of an exact table has a fixed
layout when values are sent at full width, so it is made from a template that protobuf encoded once.
"""

import struct
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import accumulate, chain
from typing import Any, Generic, NamedTuple, get_type_hints

from finsy.proto import p4i, p4r

from lwaftr._domain import SwitchError
from lwaftr._p4runtime.rows import INSERT, A, Inserts, K, Table, UpdateType, Write

_EXACT, _TERNARY = p4i.MatchField.EXACT, p4i.MatchField.TERNARY
# So many updates stay in the processor's cache while their columns are filled in.
_BLOCK = 1000


def _full_width(value: int, bits: int) -> bytes:
    return value.to_bytes((bits + 7) // 8)


def _length(size: int) -> bytes:
    """A protobuf varint, for sizes below 2 MiB."""
    if size < 0x80:
        return bytes((size,))
    if size < 0x4000:
        return bytes((size & 0x7F | 0x80, size >> 7))
    return bytes((size & 0x7F | 0x80, size >> 7 & 0x7F | 0x80, size >> 14))


def encode_update(kind: UpdateType, entity: p4r.Entity) -> bytes:
    """An update as it stands in a WriteRequest, so that a batch is a plain concatenation."""
    return p4r.WriteRequest(updates=[p4r.Update(type=kind, entity=entity)]).SerializeToString()


def meter_config(rate: int, burst: int) -> p4r.MeterConfig:
    """With its two rates equal, a meter finds nothing yellow."""
    return p4r.MeterConfig(cir=rate, cburst=burst, pir=rate, pburst=burst)


def _widths(row: type) -> dict[str, int]:
    hints = get_type_hints(row, include_extras=True).items()
    return {name.rstrip("_"): hint.__metadata__[0] for name, hint in hints if hasattr(hint, "__metadata__")}


def _bound(
    what: str, widths: Mapping[str, int], found: Iterable[p4i.MatchField | p4i.Action.Param]
) -> list[tuple[int, int]]:
    """The identifier and width of each field, in the order of `widths`. The P4Info must have just those."""
    fields = {each.name: (each.id, each.bitwidth) for each in found}
    for name in sorted(fields.keys() | widths.keys()):
        theirs, ours = fields.get(name, (0, 0))[1], widths.get(name, 0)
        if theirs != ours:
            raise SwitchError(
                f"{name!r} of {what} has {theirs or 'no'} bits in the target's P4Info and {ours or 'no'} "
                "bits in the controller: the pipeline is of another version"
            )
    return [fields[name] for name in widths]


class _Template(NamedTuple):
    """An update whose values are all zero, as a number of `size` bytes, and where the values go."""

    table: str
    base: int
    size: int
    widths: Sequence[int]
    shifts: Sequence[int]

    def fill(self, values: Iterable[Any]) -> bytes:
        message = self.base
        for value, bits, shift in zip(values, self.widths, self.shifts, strict=True):
            if value >> bits:
                raise OverflowError(f"{value} does not fit in {bits} bits of {self.table}")
            message |= value << shift
        return message.to_bytes(self.size)

    def fill_many(self, count: int, columns: Sequence[bytes | bytearray]) -> Sequence[bytes]:
        """One assignment puts one byte of a column into every message."""
        messages = bytearray(self.base.to_bytes(self.size)) * count
        for column, bits, shift in zip(columns, self.widths, self.shifts, strict=True):
            width = (bits + 7) // 8
            if bits % 8 and max(column[::width], default=0) >> bits % 8:
                raise OverflowError(f"a value does not fit in {bits} bits of {self.table}")
            start = self.size - shift // 8 - width
            for byte in range(width):
                messages[start + byte :: self.size] = column[byte::width]
        return [message for (message,) in struct.iter_unpack(f"{self.size}s", messages)]


class Codec(Generic[K, A]):
    """One table's rows as entries. Making it checks the table against the P4Info, by name and width."""

    def __init__(self, table: Table[K, A], p4info: p4i.P4Info) -> None:
        info = next((each for each in p4info.tables if each.preamble.name == table.name), None)
        if info is None:
            raise SwitchError(f"the target's P4Info has no table {table.name!r}")
        self._table, self.id, self.size = table, info.preamble.id, info.size
        what = f"the table {table.name}"
        kind = p4i.MatchField.LPM if table.prefix else _EXACT
        self._exact = _bound(what, _widths(table.key), (f for f in info.match_fields if f.match_type == kind))
        lacking = table.optional - {f.name for f in info.match_fields}
        widths = {name: bits for name, bits in table.ternary.items() if name not in lacking}
        ternary = _bound(what, widths, (f for f in info.match_fields if f.match_type == _TERNARY))
        self._ternary = dict(zip(widths, ternary, strict=True))
        self._ternary_names = {field_id: name for name, (field_id, _) in self._ternary.items()}
        usable = {reference.id for reference in info.action_refs}
        actions = {each.preamble.name: each for each in p4info.actions if each.preamble.id in usable}
        for name in table.actions.keys() - actions.keys():
            raise SwitchError(f"{what} has no action {name!r} in the target's P4Info")
        self._actions: dict[type[A], tuple[int, list[tuple[int, int]]]] = {}
        self._zeros: dict[int, list[p4r.Action.Param]] = {}
        for name, row in table.actions.items():
            action_id, params = actions[name].preamble.id, actions[name].params
            used = (each for each in params if each.name not in table.unused)
            self._actions[row] = action_id, _bound(f"the action {name}", _widths(row), used)
            unused = (each for each in params if each.name in table.unused)
            self._zeros[action_id] = [p4r.Action.Param(param_id=each.id, value=b"\0") for each in unused]
        self._key_places = {field_id: place for place, (field_id, _) in enumerate(self._exact)}
        self._action_places = {
            action_id: (row, {param_id: place for place, (param_id, _) in enumerate(params)})
            for row, (action_id, params) in self._actions.items()
        }
        self._template = cache(self._make_template)

    def entity(self, key: Sequence[Any], action: A | None = None) -> p4r.Entity:
        entry = p4r.TableEntry(table_id=self.id)
        for (field_id, bits), value in zip(self._exact, key, strict=False):
            if not self._table.prefix:
                entry.match.add(field_id=field_id).exact.value = _full_width(value, bits)
            elif key[1]:
                entry.match.add(
                    field_id=field_id, lpm={"value": _full_width(value, bits), "prefix_len": key[1]}
                )
        if self._ternary:
            entry.priority = key[-2]
            for (field_id, bits), value, mask in sorted((self._ternary[n], v, m) for n, v, m in key[-1]):
                match = entry.match.add(field_id=field_id).ternary
                match.value, match.mask = _full_width(value, bits), _full_width(mask, bits)
        if action is not None:
            call = entry.action.action
            call.action_id, params = self._actions[type(action)]
            for (param_id, bits), value in zip(params, action, strict=True):
                call.params.add(param_id=param_id, value=_full_width(value, bits))
            call.params.extend(self._zeros[call.action_id])
            if self._table.meter and (config := self._table.meter(action)):
                entry.meter_config.CopyFrom(meter_config(*config))
        return p4r.Entity(table_entry=entry)

    def update(self, kind: UpdateType, key: K, action: A | None) -> bytes:
        if self._ternary or self._table.meter or (self._table.prefix and not key[1]):
            return encode_update(kind, self.entity(key, action))
        if self._table.prefix:
            return self._template(kind, action and type(action), key[1]).fill(key[:1] + (action or ()))
        if action is None:
            return self._template(kind, None).fill(key)
        return self._template(kind, type(action)).fill(key + action)

    def inserts(self, count: int, columns: Sequence[bytes | bytearray]) -> Iterator[bytes]:
        """Encoded as they are asked for, so the switch works on the first while the last are made."""
        (row,) = self._actions
        template, sized = self._template(INSERT, row), [(c, len(c) // (count or 1)) for c in columns]
        return chain.from_iterable(
            template.fill_many(min(_BLOCK, count - at), [c[at * w : (at + _BLOCK) * w] for c, w in sized])
            for at in range(0, count, _BLOCK)
        )

    def row(self, entry: p4r.TableEntry) -> tuple[K, A]:
        number, call = int.from_bytes, entry.action.action
        row, places = self._action_places[call.action_id]
        action = [0] * len(places)
        for param in call.params:
            if (place := places.get(param.param_id)) is not None:
                action[place] = number(param.value)
        key: list[object] = [0] * (len(self._exact) + self._table.prefix)
        ternaries = []
        for match in entry.match:
            if self._table.prefix:
                key = [number(match.lpm.value), match.lpm.prefix_len]
            elif (place := self._key_places.get(match.field_id)) is not None:
                key[place] = number(match.exact.value)
            else:
                name = self._ternary_names[match.field_id]
                ternaries.append((name, number(match.ternary.value), number(match.ternary.mask)))
        if self._ternary:
            key += entry.priority, tuple(sorted(ternaries))
        return tuple.__new__(self._table.key, key), tuple.__new__(row, action)

    def _make_template(self, kind: UpdateType, row: type[A] | None, *length: int) -> _Template:
        keys = len(self._exact)
        widths = [bits for _, bits in self._exact + (self._actions[row][1] if row else [])]

        def encode(one: int | None) -> bytes:
            values = [int(place == one) for place in range(len(widths))]
            action = tuple.__new__(row, values[keys:]) if row else None
            return encode_update(kind, self.entity([*values[:keys], *length], action))

        # Setting one value to 1 shows where its lowest bit lies in the message.
        base, size = int.from_bytes(blank := encode(None)), len(blank)
        shifts = [(int.from_bytes(encode(place)) ^ base).bit_length() - 1 for place in range(len(widths))]
        return _Template(self._table.name, base, size, widths, shifts)


class Schema:
    def __init__(self, p4info: p4i.P4Info) -> None:
        self._p4info = p4info
        self._codecs: dict[Table[Any, Any], Codec[Any, Any]] = {}
        self._ids = {each.preamble.name: each.preamble.id for each in p4info.counters}
        self._ids |= {each.preamble.name: each.preamble.id for each in p4info.meters}
        # Each field's identifier, and its shift and width in a header that is read as one number.
        self._headers: dict[str, tuple[int, dict[int, tuple[int, int]]]] = {}
        for header in p4info.controller_packet_metadata:
            ends = list(accumulate(field.bitwidth for field in header.metadata))
            places = {
                f.id: (ends[-1] - end, f.bitwidth) for f, end in zip(header.metadata, ends, strict=True)
            }
            self._headers[header.preamble.name] = ends[-1] // 8, places
        self._metadata = lru_cache(256)(self._encode_metadata)

    def id_of(self, name: str) -> int:
        """The identifier of a counter or meter."""
        if name not in self._ids:
            raise SwitchError(f"the target's P4Info has no counter or meter {name!r}")
        return self._ids[name]

    def codec(self, table: Table[K, A]) -> Codec[K, A]:
        if table not in self._codecs:
            self._codecs[table] = Codec(table, self._p4info)
        return self._codecs[table]

    def update(self, write: Write) -> bytes:
        kind, table, key, action = write
        return self.codec(table).update(kind, key, action)

    def inserts(self, rows: Inserts) -> Iterator[bytes]:
        return self.codec(rows.table).inserts(len(rows), rows.columns)

    def packet_out(self, frame: bytes) -> bytes:
        """A whole StreamMessageRequest, for a frame that starts with the pipeline's packet-out header."""
        size = self._headers["packet_out"][0]
        packet = b"\x0a" + _length(len(frame) - size) + frame[size:] + self._metadata(frame[:size])
        return b"\x12" + _length(len(packet)) + packet

    def packet_in(self, packet: p4r.PacketIn) -> bytes:
        """The frame as the pipeline sent it, header and all."""
        size, places = self._headers["packet_in"]
        header = sum(int.from_bytes(each.value) << places[each.metadata_id][0] for each in packet.metadata)
        return header.to_bytes(size) + packet.payload

    def _encode_metadata(self, header: bytes) -> bytes:
        packet = p4r.PacketOut()
        for field_id, (shift, bits) in self._headers["packet_out"][1].items():
            value = int.from_bytes(header) >> shift & (1 << bits) - 1
            packet.metadata.add(metadata_id=field_id, value=_full_width(value, value.bit_length() or 1))
        return packet.SerializeToString()
