"""Converts rows and packets to and from P4Runtime messages, by the names in a P4Info.

A million softwires are too many to build as protobuf objects. An update of an exact table has a fixed
layout when values are sent at full width, so it is made from a template that protobuf encoded once.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, TypeAlias

from finsy.proto import p4i, p4r

from lwaftr._domain import SwitchError

INSERT, MODIFY, DELETE = p4r.Update.INSERT, p4r.Update.MODIFY, p4r.Update.DELETE
Kind: TypeAlias = p4r.Update.Type.ValueType
Key = tuple[Any, ...]
Action = tuple[Any, ...]
Rows = dict[Key, Action]


def _full_width(value: int, bits: int) -> bytes:
    return value.to_bytes((bits + 7) // 8)


def _length(size: int) -> bytes:
    """A protobuf varint, for sizes below 2 MiB."""
    if size < 0x80:
        return bytes((size,))
    if size < 0x4000:
        return bytes((size & 0x7F | 0x80, size >> 7))
    return bytes((size & 0x7F | 0x80, size >> 7 & 0x7F | 0x80, size >> 14))


def encode_update(kind: Kind, entity: p4r.Entity) -> bytes:
    """An update as it stands in a WriteRequest, so that a batch is a plain concatenation."""
    return p4r.WriteRequest(updates=[p4r.Update(type=kind, entity=entity)]).SerializeToString()


def packet_out(frame: bytes, metadata: bytes) -> bytes:
    """A whole StreamMessageRequest."""
    packet = b"\x0a" + _length(len(frame)) + frame + metadata
    return b"\x12" + _length(len(packet)) + packet


class Schema:
    def __init__(self, p4info: p4i.P4Info) -> None:
        self._tables = {table.preamble.name: table for table in p4info.tables}
        self._actions = {action.preamble.name: action for action in p4info.actions}
        self._action_names = {action.preamble.id: action.preamble.name for action in p4info.actions}
        self._ids = {each.preamble.name: each.preamble.id for each in p4info.counters}
        self._ids |= {each.preamble.name: each.preamble.id for each in p4info.meters}
        self._ids |= {name: table.preamble.id for name, table in self._tables.items()}
        self._headers = {
            header.preamble.name: {field.name: field.id for field in header.metadata}
            for header in p4info.controller_packet_metadata
        }
        self._template = cache(self._make_template)

    def id_of(self, name: str) -> int:
        """The identifier of a table, counter or meter."""
        try:
            return self._ids[name]
        except KeyError:
            raise SwitchError(f"the target's P4Info has no {name!r}: it is not this lwAFTR's") from None

    def entity(self, table: str, key: Key, action: Action | None) -> p4r.Entity:
        entry = p4r.TableEntry(table_id=self.id_of(table))
        fields = self._tables[table].match_fields
        if self._is_acl(table):
            entry.priority, bank, ternaries = key
            by_name = {field.name: field for field in fields}
            entry.match.add(field_id=by_name["bank"].id).exact.value = _full_width(bank, 1)
            for name, value, mask in sorted(ternaries, key=lambda ternary: by_name[ternary[0]].id):
                field = by_name[name]
                match = entry.match.add(field_id=field.id).ternary
                match.value = _full_width(value, field.bitwidth)
                match.mask = _full_width(mask, field.bitwidth)
        else:
            for field, value in zip(fields, key, strict=True):
                entry.match.add(field_id=field.id).exact.value = _full_width(value, field.bitwidth)
        if action is not None:
            info = self._actions[action[0]]
            entry.action.action.action_id = info.preamble.id
            for param, value in zip(info.params, action[1:], strict=True):
                entry.action.action.params.add(param_id=param.id, value=_full_width(value, param.bitwidth))
        return p4r.Entity(table_entry=entry)

    def update(self, kind: Kind, table: str, key: Key, action: Action | None = None) -> bytes:
        if self._is_acl(table):
            return encode_update(kind, self.entity(table, key, action))
        if action is None:
            return self._template(kind, table, None)(key)
        return self._template(kind, table, action[0])(key + action[1:])

    def row(self, table: str, entry: p4r.TableEntry) -> tuple[Key, Action]:
        """The row that an entry holds. P4Info numbers fields and parameters in order, from 1."""
        number = int.from_bytes
        call = entry.action.action
        action: list[object] = [self._action_names[call.action_id], *[0] * len(call.params)]
        for param in call.params:
            action[param.param_id] = number(param.value)
        if not self._is_acl(table):
            key = [0] * len(entry.match)
            for match in entry.match:
                key[match.field_id - 1] = number(match.exact.value)
            return tuple(key), tuple(action)
        fields = self._tables[table].match_fields
        bank = next(number(match.exact.value) for match in entry.match if match.HasField("exact"))
        ternaries = sorted(
            (fields[match.field_id - 1].name, number(match.ternary.value), number(match.ternary.mask))
            for match in entry.match
            if match.HasField("ternary")
        )
        return (entry.priority, bank, tuple(ternaries)), tuple(action)

    def packet_out_metadata(self, values: Mapping[str, int]) -> bytes:
        """The metadata for `packet_out`. A field that is not named is zero."""
        packet = p4r.PacketOut()
        for name, field_id in self._headers["packet_out"].items():
            value = values.get(name, 0)
            packet.metadata.add(metadata_id=field_id, value=_full_width(value, value.bit_length() or 1))
        return packet.SerializeToString()

    def packet_in_metadata(self, packet: p4r.PacketIn) -> dict[str, int]:
        values = {field.metadata_id: field.value for field in packet.metadata}
        return {
            name: int.from_bytes(values.get(id_, b"")) for name, id_ in self._headers["packet_in"].items()
        }

    @staticmethod
    def _is_acl(table: str) -> bool:
        return table.endswith(".acl")

    def _make_template(self, kind: Kind, table: str, action: str | None) -> Callable[[Iterable[int]], bytes]:
        self.id_of(table)
        keys = len(self._tables[table].match_fields)
        count = keys + (len(self._actions[action].params) if action else 0)

        def encode(values: list[int]) -> bytes:
            call = (action, *values[keys:]) if action else None
            return encode_update(kind, self.entity(table, tuple(values[:keys]), call))

        # Setting one value to 1 shows where its lowest bit lies in the message.
        blank = encode([0] * count)
        base, size = int.from_bytes(blank), len(blank)
        probes = (encode([int(place == index) for place in range(count)]) for index in range(count))
        shifts = [(int.from_bytes(probe) ^ base).bit_length() - 1 for probe in probes]

        def fill(values: Iterable[int]) -> bytes:
            message = base
            for value, shift in zip(values, shifts, strict=True):
                message |= value << shift
            return message.to_bytes(size)

        return fill
