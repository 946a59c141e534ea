"""A table's layout, its description for the runtime, and its lookup, specialised to its key.

An exact key of a few bits indexes an array. A longer one is hashed. One prefix among exact fields makes a
prefix table. Any other kind of match makes the table ternary.
"""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from finsy.proto import p4i

from p4softswitch._translate import values
from p4softswitch._translate.direct import DirectResources
from p4softswitch._translate.program import Program
from p4softswitch._translate.state import ENTRY_PARAMS, Field, Json, Reader, parameter_places
from p4softswitch._translate.values import ProgramError, Value, natural, ones, unsupported

_MATCHES = {
    "exact": "MATCH_EXACT",
    "ternary": "MATCH_TERNARY",
    "lpm": "MATCH_LPM",
    "optional": "MATCH_OPTIONAL",
}
_MAX_KEY_WORDS, _MAX_KEY_FIELDS, _MAX_ENTRY_BYTES, _MAX_ACTIONS = 32, 64, 1024, 255
_MAX_DIRECT_BYTES = 2 << 20
_MAX_SELECTOR_BITS, _SCREENED_FIELDS = 3, 8
_PREFETCH_FROM_SIZE = 32768
_SLOT_LIVE = 1

# Given a C type and a steady expression, returns one of the same value, perhaps worked out earlier.
Share = Callable[[str, str], str]
T = TypeVar("T")


def unshared(_: str, code: str) -> str:
    return code


@dataclass
class _KeyField:
    id: int
    match: str
    json: Json
    bits: int
    word: int = 0
    shift: int = 0
    screen_bit: int = 0


class Table:
    def __init__(self, program: Program, json: Json, number: int) -> None:
        if json["type"] != "simple":
            raise unsupported("action profiles, as in the table", json["name"])
        if json.get("support_timeout"):
            raise unsupported("idle timeouts, as in the table", json["name"])
        self._program, self._json, self._name = program, json, f"table{number}"
        self.name: str = json["name"]
        self._info = next((t for t in program.p4info.tables if t.preamble.name == json["name"]), None)
        self.actions = [program.actions[identifier] for identifier in json["action_ids"]]
        ends = [
            place.offset + place.bits for action in self.actions for place in parameter_places(action, "")
        ]
        used_bytes = max(ends, default=8 * ENTRY_PARAMS) // 8
        self._fields = [self._key_field(position, key) for position, key in enumerate(json["key"])]
        self._has_priority = any(field.match in ("MATCH_TERNARY", "MATCH_OPTIONAL") for field in self._fields)

        bits = sum(field.bits for field in self._fields)
        if not self._fields:
            self._kind = "TABLE_KEYLESS"
        elif [field.match for field in self._fields if field.match != "MATCH_EXACT"] == ["MATCH_LPM"]:
            self._kind = "TABLE_PREFIX"
        elif any(field.match != "MATCH_EXACT" for field in self._fields):
            self._kind = "TABLE_TERNARY"
        else:
            self._kind = (
                "TABLE_DIRECT" if (used_bytes + 7) // 8 * 8 << bits <= _MAX_DIRECT_BYTES else "TABLE_HASHED"
            )
        self.direct = DirectResources(program, json, self._name, used_bytes, self.can_be_large)
        self.entry_bytes = self.direct.entry_bytes
        self._words = self._pack()
        self._screened = [field for field in self._fields if field.bits >= 32][:_SCREENED_FIELDS]
        for position, field in enumerate(self._screened):
            field.screen_bit = 1 << position
        if (
            len(self._words) > _MAX_KEY_WORDS
            or len(self._fields) > _MAX_KEY_FIELDS
            or self.entry_bytes > _MAX_ENTRY_BYTES
            or not 0 < len(self.actions) <= _MAX_ACTIONS
        ):
            raise unsupported("a key, actions or parameters as large as in the table", json["name"])

    @property
    def can_be_large(self) -> bool:
        return self._kind == "TABLE_HASHED" and self.can_need_prefetch

    @property
    def can_need_prefetch(self) -> bool:
        is_long = natural(self._json["max_size"]) >= _PREFETCH_FROM_SIZE
        return is_long and self._kind in ("TABLE_HASHED", "TABLE_PREFIX")

    @property
    def _index_bits(self) -> int:
        return sum(bits for *_, bits in self._in_trie_order(self._words)[0])

    @property
    def is_large(self) -> str:
        if self._kind == "TABLE_PREFIX":
            return f"prefixes_are_large(ACQUIRE({self._name}.index), {self._index_bits})"
        return f"((const struct slots *)ACQUIRE({self._name}.index))->large"

    @property
    def has_rows(self) -> str:
        return f"ACQUIRE({self._name}.has_rows)"

    @property
    def is_ternary(self) -> bool:
        return self._kind == "TABLE_TERNARY"

    def looks_at(self, members: frozenset[Field]) -> str:
        """A test of whether any row of a ternary table does, or nothing if none can."""
        state, keys = self._program.state, self._json["key"] if self.is_ternary else ()
        targets = ((n, key["target"]) for n, key in enumerate(keys) if key["target"][1] != "$valid$")
        bits = sum(1 << n for n, target in targets if state.field(target) in members)
        return f"(ACQUIRE({self._name}.fields_in_use) & {bits:#x}ull)" if bits else ""

    def _key_field(self, position: int, key: Json) -> _KeyField:
        if key["match_type"] not in _MATCHES:
            raise unsupported("the match kind", key["match_type"])
        match, identifier, state = _MATCHES[key["match_type"]], 0, self._program.state
        _, bits = state.bits_of(key["target"])
        if self._info:
            fields = self._info.match_fields
            if len(fields) != len(self._json["key"]) or fields[position].bitwidth != bits:
                raise self._mismatch()
            identifier = fields[position].id
            # p4c writes an optional match as a ternary one in the JSON.
            if fields[position].match_type == fields[position].OPTIONAL:
                match = "MATCH_OPTIONAL"
        return _KeyField(identifier, match, key, bits)

    def _mismatch(self) -> ProgramError:
        return ProgramError(f"P4Info and the device config differ on the table {self._json['name']!r:.100}")

    def _pack(self) -> list[list[tuple[_KeyField, int, int]]]:
        """Places the fields in 64-bit words. A word's parts, from the top, are (field, lowest bit, bits)."""
        groups: list[list[_KeyField]] = [[]]
        rest, closed = sorted(self._fields, key=lambda field: field.match == "MATCH_LPM"), False
        if ternary := self._kind == "TABLE_TERNARY":
            rest, closed = [], True
            for field in self._fields:
                fits = sum(f.bits for f in groups[0]) + field.bits <= _MAX_SELECTOR_BITS
                (groups[0] if field.match == "MATCH_EXACT" and fits else rest).append(field)
        for field in rest:
            # A classifier reads only the words that it needs, so there an address shares with nothing.
            alone = field.bits > 64 or (ternary and field.bits >= 32)
            if closed or (groups[-1] and (alone or sum(f.bits for f in groups[-1]) + field.bits > 64)):
                groups.append([])
            groups[-1].append(field)
            closed = alone
        words: list[list[tuple[_KeyField, int, int]]] = []
        for group in groups:
            for position, field in enumerate(group):
                field.word, field.shift = len(words), sum(later.bits for later in group[position + 1 :])
            if group and group[0].bits > 64:
                words += [[(group[0], 0, 64)], [(group[0], 64, group[0].bits - 64)]]
            else:
                words.append([(field, 0, field.bits) for field in group])
        return words

    def _in_trie_order(self, words: list[T]) -> list[T]:
        """A wide prefix is searched from its high word."""
        is_wide = self._kind == "TABLE_PREFIX" and self._words[-1][0][0].bits > 64
        return [*words[:-2], words[-1], words[-2]] if is_wide else words

    def _value(self, reader: Reader, key: Json) -> Value:
        value, bits = reader.bits_of(key["target"])
        header, member = key["target"]
        if self._program.state.headers[header].has_flag and member != "$valid$":
            # In a key, unlike in an expression, a removed header reads as zeros.
            value = values.choose(reader.validity(header), value, values.constant(0))
        if key.get("mask"):
            value = values.bitwise("&", value, values.constant(int(key["mask"], 16) & ones(bits)))
        return value

    def key(self, reader: Reader) -> list[Value]:
        """The key's words."""
        words = (
            [(values.bit_slice(self._value(reader, f.json), low, bits), bits) for f, low, bits in parts]
            for parts in self._words
        )
        return [values.concatenate(parts) if parts else values.constant(0) for parts in words]

    def _index(self, share: Share) -> str:
        return share("const void *", f"ACQUIRE({self._name}.index)")

    def miss(self, share: Share) -> str:
        return share("const u8 *", f"ACQUIRE({self._name}.miss)")

    @property
    def is_search(self) -> bool:
        """Otherwise every key has an entry, if only a copy of the default."""
        return self._kind in ("TABLE_HASHED", "TABLE_TERNARY", "TABLE_PREFIX")

    def find(self, reader: Reader, share: Share, guess: bool = False) -> str:
        """An expression for the matching entry. A search that finds none gives NULL."""
        if self._kind == "TABLE_KEYLESS":
            return self.miss(share)
        index, words = self._index(share), self._in_trie_order(self.key(reader))
        key = [word.code for word in words]
        whole = c_array("u64", key)
        if self._kind == "TABLE_DIRECT":
            return f"((const u8 *){index} + {key[0]} * {self.entry_bytes})"
        if self._kind == "TABLE_HASHED":
            return f"slots_search({index}, {whole}, {len(key)}, {self.entry_bytes}, {int(guess)})"
        if self._kind == "TABLE_PREFIX":
            may_match = f"UNLIKELY(prefixes_may_match({index}, {key[0]}))"
            return f"({may_match} ? prefixes_search({index}, {whole}) : NULL)"
        share = share if words[0].steady else unshared
        c = share("const struct classifier *", f"((const struct classifier *const *){index})[{key[0]}]")
        screen, probed = share("const u8 *", f"{c}->screen"), share("u32", f"{c}->probed_words")
        screenings = " || ".join(
            f"UNLIKELY({self._screening(reader, f, screen, share)})" for f in self._screened
        )
        probes = " || ".join(
            f"({probed} >> {n} & 1 && probes_test({c}, {n}, {word}))" for n, word in enumerate(key) if n
        )
        may_match = f"({screen} && ({screenings or 0})) || (UNLIKELY({probed}) && ({probes or 0}))"
        return f"({may_match} ? classifier_search({c}, {whole}) : {share('const u8 *', f'{c}->fallback')})"

    def _screening(self, reader: Reader, field: _KeyField, screen: str, share: Share) -> str:
        value = self._value(reader, field.json)
        index = f"screen_index({values.truncate(value, 32).code})"
        if field.bits > 64:
            low, high = values.truncate(value, 64), values.bit_slice(value, 64, 64)
            index = f"screen_index_wide({low.code}, {high.code})"
        return (share if value.steady else unshared)(
            "bool", f"{screen} && {screen}[{index}] & {field.screen_bit}"
        )

    def lookup(self, reader: Reader, share: Share) -> str:
        """An expression for the matching entry, or the default."""
        found = self.find(reader, share)
        return f"({found} ?: {self.miss(share)})" if self.is_search else found

    def prefetch(self, key: list[Value], share: Share) -> str:
        if self._kind == "TABLE_PREFIX":
            return f"prefixes_prefetch({self._index(share)}, {self._in_trie_order(key)[0].code});"
        words = c_array("u64", [word.code for word in key])
        return f"slots_prefetch({self._index(share)}, {words}, {len(key)}, {self.entry_bytes});"

    def fixed_default(self) -> tuple[Json, list[Value]] | None:
        """The default action and its parameters, if no controller can change them."""
        default = self._json["default_entry"]
        if not default.get("action_const"):
            return None
        action = self._program.actions[default["action_id"]]
        pairs = zip(parameter_places(action, ""), default["action_data"], strict=True)
        return action, [values.constant(int(text, 16) & ones(place.bits)) for place, text in pairs]

    def default_entry(self) -> str:
        """The first default, as constants that the compiler can see."""
        return c_array("u8", ["SLOT_EMPTY", *self._entry(self._json["default_entry"])[1:]])

    def in_entries(self, action: Json) -> bool:
        """Whether a hit can run the action."""
        if self._info is None or self._json.get("entries"):
            return True
        reference = self._reference(action)
        return reference.scope != reference.DEFAULT_ONLY

    def _reference(self, action: Json) -> p4i.ActionRef:
        names = {info.preamble.id: info.preamble.name for info in self._program.p4info.actions}
        for reference in self._info.action_refs if self._info else ():
            if names[reference.id] == action["name"]:
                return reference
        raise self._mismatch()

    def view(self) -> str:
        return f"static struct table_view {self._name};"

    def spec(self) -> str:
        """An initialiser of `struct table_spec`."""
        default, entries = self._json["default_entry"], self._json.get("entries", [])
        fields = [
            f"{{{f.id}, {f.match}, {f.bits}, {f.word}, {f.shift}, {f.screen_bit}}}" for f in self._fields
        ]
        keys = [f"{word:#x}ull" for entry in entries for word in self._row(entry)]
        indexed = self._kind in ("TABLE_DIRECT", "TABLE_TERNARY", "TABLE_PREFIX")
        members = {
            "id": self._info.preamble.id if self._info else 0,
            "size": natural(self._json["max_size"]),
            "kind": self._kind,
            "has_priority": int(self._has_priority),
            "const_entries": int(self._info.is_const_table if self._info else True),
            "const_default": int(bool(default.get("action_const"))),
            "n_fields": len(fields),
            "n_actions": len(self.actions),
            "key_words": len(self._words),
            "entry_bytes": self.entry_bytes,
            "index_bits": self._index_bits if indexed else 0,
            "fields": c_array("struct key_field", fields),
            "actions": c_array("struct action", [self._action_spec(action) for action in self.actions]),
            "initial_default": c_array("u8", self._entry(default)),
            "n_initial": len(entries),
            "initial_keys": c_array("u64", keys),
            "initial_entries": c_array(
                "u8", [b for entry in entries for b in self._entry(entry["action_entry"])]
            ),
            **self.direct.spec_members(),
            "view": f"&{self._name}",
        }
        return "{" + ", ".join(f".{name} = {value}" for name, value in members.items()) + "}"

    def _action_spec(self, action: Json) -> str:
        if self._info is None:
            return "{0}"
        infos = {info.preamble.id: info for info in self._program.p4info.actions}
        reference, places = self._reference(action), parameter_places(action, "")
        if [p.bitwidth for p in infos[reference.id].params] != [p.bits for p in places]:
            raise self._mismatch()
        pairs = zip(infos[reference.id].params, places, strict=True)
        parameters = c_array("struct param", [f"{{{p.id}, {at.bits}, {at.offset // 8}}}" for p, at in pairs])
        scopes = (int(reference.scope != scope) for scope in (reference.DEFAULT_ONLY, reference.TABLE_ONLY))
        return "{{{}, {}, {}, {}, {}}}".format(reference.id, *scopes, len(places), parameters)

    def _entry(self, call: Json) -> list[str]:
        position = self._json["action_ids"].index(call["action_id"])
        number = (_SLOT_LIVE << 8 | position) << 8 * (self.entry_bytes - ENTRY_PARAMS)
        for place, text in zip(
            parameter_places(self.actions[position], ""), call["action_data"], strict=True
        ):
            number |= (int(text, 16) & ones(place.bits)) << 8 * self.entry_bytes - place.offset - place.bits
        return [str(byte) for byte in number.to_bytes(self.entry_bytes)]

    def _row(self, entry: Json) -> list[int]:
        """The key of an entry that the program itself gives, as the runtime stores it."""
        value, mask, priority = 0, 0, 1
        for field, match in zip(self._fields, entry["match_key"], strict=True):
            field_mask = int(match["mask"], 16) & ones(field.bits) if "mask" in match else ones(field.bits)
            if "prefix_length" in match:
                priority += natural(match["prefix_length"], field.bits)
                field_mask ^= ones(field.bits - match["prefix_length"])
            value |= (int(match["key"], 16) & field_mask) << 64 * field.word + field.shift
            mask |= field_mask << 64 * field.word + field.shift
        words = [number >> 64 * n & ones(64) for number in (value, mask) for n in range(len(self._words))]
        if self._kind not in ("TABLE_TERNARY", "TABLE_PREFIX"):
            return words[: len(self._words)]
        if self._has_priority:
            # In the JSON the lowest priority wins. In P4Runtime the highest does, and the last entry has 1.
            priority = self._last_priority + 1 - entry["priority"]
        return [*words, priority]

    @functools.cached_property
    def _last_priority(self) -> int:
        return max(natural(each["priority"], 2**31 - 2) for each in self._json["entries"])


def c_array(c_type: str, items: list[str]) -> str:
    return f"(const {c_type}[]){{{', '.join(items)}}}" if items else "NULL"
