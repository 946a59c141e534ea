"""A table's layout, its description for the runtime, and its lookup, specialised to its key.

An exact key of a few bits indexes an array. A longer one is hashed. Any other kind of match makes the table
ternary, a prefix's length serving as its priority.
"""

from dataclasses import dataclass

from p4softswitch._translate import values
from p4softswitch._translate.program import Program
from p4softswitch._translate.state import ENTRY_PARAMS, Json, parameter_places
from p4softswitch._translate.values import ProgramError, Value, natural, ones, unsupported

_MATCHES = {
    "exact": "MATCH_EXACT",
    "ternary": "MATCH_TERNARY",
    "lpm": "MATCH_LPM",
    "optional": "MATCH_OPTIONAL",
}
_MAX_KEY_WORDS, _MAX_KEY_FIELDS, _MAX_ENTRY_BYTES, _MAX_ACTIONS = 32, 64, 1024, 255
_MAX_DIRECT_BYTES = 2 << 20
_MAX_SELECTOR_BITS = 3
_PREFETCH_FROM_SIZE = 32768
_SLOT_LIVE = 1


@dataclass
class _KeyField:
    id: int
    match: str
    value: Value
    bits: int
    word: int = 0
    shift: int = 0


class Table:
    def __init__(self, program: Program, json: Json, number: int) -> None:
        if json["type"] != "simple":
            raise unsupported("action profiles, as in the table", json["name"])
        if json.get("support_timeout"):
            raise unsupported("idle timeouts, as in the table", json["name"])
        self._program, self._json, self._name = program, json, f"table{number}"
        self._info = next((t for t in program.p4info.tables if t.preamble.name == json["name"]), None)
        self.actions = [program.actions[identifier] for identifier in json["action_ids"]]
        ends = [
            place.offset + place.bits for action in self.actions for place in parameter_places(action, "")
        ]
        self._entry_bytes = (max(ends, default=8 * ENTRY_PARAMS) + 63) // 64 * 8
        self._fields = [self._key_field(position, key) for position, key in enumerate(json["key"])]
        self._has_priority = any(field.match in ("MATCH_TERNARY", "MATCH_OPTIONAL") for field in self._fields)

        bits = sum(field.bits for field in self._fields)
        if not self._fields:
            self._kind = "TABLE_KEYLESS"
        elif any(field.match != "MATCH_EXACT" for field in self._fields):
            self._kind = "TABLE_TERNARY"
        else:
            self._kind = "TABLE_DIRECT" if self._entry_bytes << bits <= _MAX_DIRECT_BYTES else "TABLE_HASHED"
        self._words = self._pack()
        if (
            len(self._words) > _MAX_KEY_WORDS
            or len(self._fields) > _MAX_KEY_FIELDS
            or self._entry_bytes > _MAX_ENTRY_BYTES
            or not 0 < len(self.actions) <= _MAX_ACTIONS
        ):
            raise unsupported("a key, actions or parameters as large as in the table", json["name"])

    @property
    def can_be_large(self) -> bool:
        return self._kind == "TABLE_HASHED" and natural(self._json["max_size"]) >= _PREFETCH_FROM_SIZE

    @property
    def is_large(self) -> str:
        return f"((const struct slots *)ACQUIRE({self._name}.index))->large"

    def _key_field(self, position: int, key: Json) -> _KeyField:
        if key["match_type"] not in _MATCHES:
            raise unsupported("the match kind", key["match_type"])
        match, identifier, state = _MATCHES[key["match_type"]], 0, self._program.state
        value, bits = state.bits_of(key["target"])
        header = state.headers[key["target"][0]]
        if header.has_flag and key["target"][1] != "$valid$":
            # In a key, unlike in an expression, a removed header reads as zeros.
            value = values.choose(values.unsigned(header.valid, 1), value, values.constant(0))
        if key.get("mask"):
            value = values.bitwise("&", value, values.constant(int(key["mask"], 16) & ones(bits)))
        if self._info:
            fields = self._info.match_fields
            if len(fields) != len(self._json["key"]) or fields[position].bitwidth != bits:
                raise self._mismatch()
            identifier = fields[position].id
            # p4c writes an optional match as a ternary one in the JSON.
            if fields[position].match_type == fields[position].OPTIONAL:
                match = "MATCH_OPTIONAL"
        return _KeyField(identifier, match, value, bits)

    def _mismatch(self) -> ProgramError:
        return ProgramError(f"P4Info and the device config differ on the table {self._json['name']!r:.100}")

    def _pack(self) -> list[list[tuple[Value, int]]]:
        """Places the fields in 64-bit words, and returns each word's parts from the top."""
        groups: list[list[_KeyField]] = [[]]
        rest, closed = self._fields, False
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
        words: list[list[tuple[Value, int]]] = []
        for group in groups:
            for position, field in enumerate(group):
                field.word, field.shift = len(words), sum(later.bits for later in group[position + 1 :])
            if group and group[0].bits > 64:
                value, high_bits = group[0].value, group[0].bits - 64
                words += [
                    [(values.truncate(value, 64), 64)],
                    [(values.bit_slice(value, 64, high_bits), high_bits)],
                ]
            else:
                words.append([(field.value, field.bits) for field in group])
        return words

    def _word(self, number: int) -> str:
        return values.concatenate(self._words[number]).code if self._words[number] else "0"

    def _key(self) -> str:
        return f"u64 key[] = {{{', '.join(map(self._word, range(len(self._words))))}}};"

    def lookup(self, is_hint: bool) -> list[str]:
        """Statements that declare `entry` and point it at the matching entry, or the default."""
        view = "{0}.{1}" if is_hint else "ACQUIRE({0}.{1})"
        index, miss = view.format(self._name, "index"), view.format(self._name, "miss")
        if self._kind == "TABLE_KEYLESS" or (is_hint and self._kind == "TABLE_TERNARY"):
            return [f"const u8 *entry = {miss};"]
        if self._kind == "TABLE_DIRECT":
            return [f"const u8 *entry = (const u8 *){index} + {self._word(0)} * {self._entry_bytes};"]
        if self._kind == "TABLE_HASHED":
            find = f"slots_find({index}, key, {len(self._words)}, {self._entry_bytes}, {int(is_hint)})"
            return [self._key(), f"const u8 *entry = {find} ?: {miss};"]
        return [
            f"const struct classifier *c = ((const struct classifier *const *){index})[{self._word(0)}];",
            "const u8 *entry = c->fallback;",
            "for (const struct probe *probe = c->probes; probe->word; probe++) {",
            "u64 word;",
            "switch (probe->word) {",
            *(f"case {n}: word = {self._word(n)}; break;" for n in range(1, len(self._words))),
            "default: __builtin_unreachable();",
            "}",
            "if (UNLIKELY(filter_test(c, probe, word)))",
            f"{{ {self._key()} entry = classifier_search(c, key); break; }}",
            "}",
            f"entry = entry ?: {miss};",
        ]

    def prefetch(self) -> list[str]:
        return [
            self._key(),
            f"slots_prefetch({self._name}.index, key, {len(self._words)}, {self._entry_bytes});",
        ]

    def view(self) -> str:
        return f"static struct table_view {self._name};"

    def spec(self) -> str:
        """An initialiser of `struct table_spec`."""
        default, entries = self._json["default_entry"], self._json.get("entries", [])
        fields = [f"{{{f.id}, {f.match}, {f.bits}, {f.word}, {f.shift}}}" for f in self._fields]
        keys = [f"{word:#x}ull" for entry in entries for word in self._row(entry)]
        indexed = self._kind in ("TABLE_DIRECT", "TABLE_TERNARY")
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
            "entry_bytes": self._entry_bytes,
            "index_bits": sum(bits for _, bits in self._words[0]) if indexed else 0,
            "fields": c_array("struct key_field", fields),
            "actions": c_array("struct action", [self._action_spec(action) for action in self.actions]),
            "initial_default": c_array("u8", self._entry(default)),
            "n_initial": len(entries),
            "initial_keys": c_array("u64", keys),
            "initial_entries": c_array(
                "u8", [b for entry in entries for b in self._entry(entry["action_entry"])]
            ),
            "view": f"&{self._name}",
        }
        return "{" + ", ".join(f".{name} = {value}" for name, value in members.items()) + "}"

    def _action_spec(self, action: Json) -> str:
        if self._info is None:
            return "{0}"
        infos = {info.preamble.id: info for info in self._program.p4info.actions}
        reference = next(
            (r for r in self._info.action_refs if infos[r.id].preamble.name == action["name"]), None
        )
        places = parameter_places(action, "")
        if reference is None or [p.bitwidth for p in infos[reference.id].params] != [p.bits for p in places]:
            raise self._mismatch()
        pairs = zip(infos[reference.id].params, places, strict=True)
        parameters = c_array("struct param", [f"{{{p.id}, {at.bits}, {at.offset // 8}}}" for p, at in pairs])
        scopes = (int(reference.scope != scope) for scope in (reference.DEFAULT_ONLY, reference.TABLE_ONLY))
        return "{{{}, {}, {}, {}, {}}}".format(reference.id, *scopes, len(places), parameters)

    def _entry(self, call: Json) -> list[str]:
        position = self._json["action_ids"].index(call["action_id"])
        number = (_SLOT_LIVE << 8 | position) << 8 * (self._entry_bytes - ENTRY_PARAMS)
        for place, text in zip(
            parameter_places(self.actions[position], ""), call["action_data"], strict=True
        ):
            number |= (int(text, 16) & ones(place.bits)) << 8 * self._entry_bytes - place.offset - place.bits
        return [str(byte) for byte in number.to_bytes(self._entry_bytes)]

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
        if self._kind != "TABLE_TERNARY":
            return words[: len(self._words)]
        if self._has_priority:
            # In the JSON the lowest priority wins, and in P4Runtime the highest.
            priority = 2**31 - 1 - natural(entry["priority"], 2**31 - 2)
        return [*words, priority]


def c_array(c_type: str, items: list[str]) -> str:
    return f"(const {c_type}[]){{{', '.join(items)}}}" if items else "NULL"
