"""What statements and checksums do to a common path. Each returns the path, or None if it has ended."""

from collections.abc import Iterator

from p4softswitch._translate import primitives, values
from p4softswitch._translate.expressions import evaluate
from p4softswitch._translate.hashes import calculate, hash_in_range
from p4softswitch._translate.hints import Hints
from p4softswitch._translate.parser import lookahead_span
from p4softswitch._translate.path import ONE, RECIRCULATION, ZERO, Path
from p4softswitch._translate.program import POSTPONE_FROM_CELLS, Array, Program
from p4softswitch._translate.registers import Bank, Register, count_accesses
from p4softswitch._translate.state import STANDARD, Field, Header, Json, assigned_operand, mentioned_fields
from p4softswitch._translate.tables import Table
from p4softswitch._translate.values import Value

# What cannot end a path, and so may run while a lock is held.
_UNFAILING = {
    *("assign", "set", "modify_field", "modify_field_with_hash_based_offset", "log_msg"),
    *("count", "execute_meter", "register_read", "register_write", "_jump", "_jump_if_zero", "exit"),
}
# Among what a path has decided while its action is sure to have the lock.
_HOLDS = "holds"


class Steps:
    """If something is `prefetched`, nothing has an effect, no payload is read, and meters give green."""

    def __init__(
        self, program: Program, hints: Hints, rare_headers: frozenset[Header], prefetched: Table | Bank | None
    ) -> None:
        self._program, self._state = program, program.state
        self._prefetched, self._prefetching = prefetched, prefetched is not None
        self.banks_read: dict[Bank, None] = {}
        """The large ones, in the order in which they were met."""
        self.hints, self._rare_headers = hints, rare_headers
        self._atomic = self._one_access = self._may_hold = False
        self.may_add_rare = False
        """The running action is one that a hint calls usual."""

    def by_usual_values(self, start: Path | None) -> list[Path]:
        """A field that has usual values stays a constant, so there is a path for each that it may hold."""
        paths = [start] if start else []
        for member, usual in () if self._atomic else self.hints.usual_values.items():
            paths = [each for path in paths for each in _by_value(path, member, usual)]
        return paths

    def begin_atomic(self, path: Path, action: Json) -> Path | None:
        """An action with registers runs whole here, or not at all. Usual values are checked at its end."""
        if any(step["op"] not in _UNFAILING for step in action["primitives"]):
            return None
        targets = filter(None, map(assigned_operand, action["primitives"]))
        if any(self._state.target(each).header in path.doubtful for each in targets):
            return None
        self._atomic, self._one_access, self._may_hold = True, count_accesses(action) == 1, False
        # After a store to a register, the compiler would read the frame and work each of these out again.
        for name in dict.fromkeys(mentioned_fields(action["primitives"])):
            if name[1] != "$valid$" and not path.get(member := path.field(name)).place:
                path.note(member, path.work_out(path.get(member)))
        return path

    def end_action(self, paths: list[Path], is_atomic: bool) -> list[Path]:
        self._atomic = False
        for path in paths if is_atomic else ():
            path.lines.append("let_go(&held);")
            path.decided.pop(_HOLDS, None)
            path.block.is_goal = not self._prefetching
        return [each for path in paths for each in self.by_usual_values(path)]

    def assign(self, path: Path, member: Field, value: Value) -> Path | None:
        if member.header in path.doubtful:
            return None
        path.assign(member, value)
        return path

    def _add(self, path: Path, header: Header) -> Path | None:
        is_rare = header in self.hints.rare_headers and not self.may_add_rare
        if is_rare or header in self.hints.optional_headers & path.doubtful:
            return None
        path.add(header)
        return path

    def parse(self, path: Path, step: Json) -> Path | None:
        """Usual values are checked once the parser has finished."""
        operands = step["parameters"]
        match step["op"]:
            case "extract":
                header = self._state.headers[operands[0]["value"]]
                if header in self._rare_headers:
                    return None
                path.add(header)
                for member in header.fields.values():
                    path.assign(member, path.ahead(member.offset, member.bits))
                path.extracted, path.parsed = (*path.extracted, header), path.parsed + header.size
            case "set" if operands[1]["type"] == "lookahead":
                path.assign(self._state.target(operands[0]), path.ahead(*lookahead_span(operands[1])))
            case "set":
                path.assign(self._state.target(operands[0]), evaluate(path, operands[1]))
            case "verify":
                return path.require(evaluate(path, operands[0]))
            case _:
                return self.run(path, primitives.decode(self._program, path, step, ()))
        return path

    def run(self, path: Path, statement: primitives.Statement) -> Path | None:
        match statement:
            case primitives.Assign(target, value):
                return self.assign(path, target, value)
            case primitives.AddHeader(header):
                if header not in path.valid:
                    path.grow(header.size)
                    return self._add(path, header)
            case primitives.RemoveHeader(header):
                if header in path.unsent():
                    return None
                path.grow(-header.size, path.is_valid(header))
                path.remove(header)
            case primitives.CopyHeader(header, source):
                return self._copy(path, header, source)
            case primitives.Hash(target, calculation, base, size):
                return self.assign(
                    path, target, hash_in_range(self._hash(path, calculation, ONE), base, size)
                )
            case primitives.Count(counter, index, inside):
                _count(path, counter, index, inside)
            case primitives.Meter(target, cell, amount, inside):
                colour = self._colour(path, inside.code, cell, amount)
                return self.assign(path, target, values.choose(inside, colour, path.get(target)))
            case primitives.ReadRegister(target, register, index):
                return self._read(path, target, register, index)
            case primitives.WriteRegister(register, index, content):
                self._write(path, register, index, content)
            case primitives.Recirculate(field_list):
                path.note(RECIRCULATION, values.constant(field_list))
            case None:
                pass
            case _:  # Clones and truncation are taken to be rare.
                return None
        return path

    def _colour(self, path: Path, condition: str, meter: str, amount: str) -> Value:
        if self._prefetching:
            return ZERO
        path.add_effect()
        return path.work_out(
            values.unsigned(f"{condition} ? colour_noted(burst, i, {meter}, {amount}) : GREEN", 2)
        )

    def direct_resources(
        self, path: Path, table: Table, entry: str, hit: Value, in_slot: bool
    ) -> Path | None:
        """Unless `in_slot`, the entry is a copy."""
        direct = table.direct
        if direct.has_tally and in_slot:
            path.note(table, values.choose(hit, values.unsigned(f"(uintptr_t){entry}", 64), ZERO))
        elif direct.counter:
            _count(path, direct.counter, direct.cell(entry), values.constant(1))  # A miss has cell 0.
        if not direct.colour:
            return path
        colour = self._colour(path, direct.is_metered(entry), direct.meter(entry), direct.amount)
        return self.assign(path, direct.colour, values.choose(hit, colour, path.get(direct.colour)))

    def _read(self, start: Path, target: Field, register: Register, index: Value) -> Path | None:
        inside, cell, bank = register.has(index), register.cell(index), register.bank
        if bank is self._prefetched:
            start.finish(*bank.prefetch(index))
            return None
        if self._prefetching:
            content = values.choose(inside, values.unsigned(f"*{cell}", register.bits), start.get(target))
            return self.assign(start, target, start.work_out(content))
        # Until the lock is taken, an index past the end can be left to the general code.
        if not (path := start if self._may_hold else start.require(inside)):
            return None
        if bank.can_need_prefetch and not self._may_hold:
            self.banks_read[bank] = None
            path.lines.append(f"burst->banks_read |= {bank.bit};")
        path.function.only_stores[bank.name], inside = False, path.settled(inside)
        path.lines.append(f"if ({inside.code}) {{ {self._hold(path, register, index)} }}")
        if inside == ONE:
            path.decided[_HOLDS] = True
        content = values.unsigned(f"note_effect(burst, i, {cell}, *{cell})", register.bits)
        return self.assign(path, target, path.work_out(values.choose(inside, content, path.get(target))))

    def _hold(self, path: Path, register: Register, index: Value) -> str:
        """Notes an access, and returns the statement that takes its lock unless the path has it."""
        self._may_hold = True
        path.add_effect()
        return "" if _HOLDS in path.decided else register.hold(index)

    def _write(self, path: Path, register: Register, index: Value, value: Value) -> None:
        if self._prefetching:
            return
        bank, function = register.bank, path.function
        cell, content = register.cell(index), value.code
        hold = self._hold(path, register, index)
        access = f"{{ {hold} *{cell} = {content}; note_effect(burst, i, {cell}, 0); }}"
        may_wait = self._one_access and bank.locks_by_row and bank.n_rows >= POSTPONE_FROM_CELLS
        function.only_stores[bank.name] = may_wait and function.only_stores.get(bank.name, True)
        if may_wait:
            later = f"postpone(burst, i, {cell}, {content}, {register.bytes}, {register.offset});"
            access = f"if (only_stores_{bank.name}) {later} else {access}"
        path.lines.append(f"if ({path.settled(register.has(index)).code}) {{ {access} }}")

    def _copy(self, path: Path, target: Header, source: Header) -> Path | None:
        if {source, target} & self.hints.optional_headers:
            return None
        if source not in path.valid:
            path.remove(target)
            return path
        contents = [path.get(member) for member in source.fields.values()]
        if not self._add(path, target):
            return None
        for member, content in zip(target.fields.values(), contents, strict=True):
            path.assign(member, content)
        return path

    def _hash(self, path: Path, calculation: Json, wanted: Value) -> str:
        has_payload = any(item["type"] == "payload" for item in calculation["input"])
        if has_payload and self._prefetching:
            return "0"
        name = path.function.variable("u64")
        start = f"{path.payload.pointer} + {path.payload.offset // 8}"
        start += "".join(f" + {header.size} * {is_there.code}" for header, is_there in path.unsent().items())
        path.lines += [
            f"if ({wanted.code}) {{",
            "frame_complete(packet);" if has_payload else "",
            f"const u8 *payload = {start}, *end = data + size;",
            *calculate(path, calculation),
            f"{name} = hash; }}",
        ]
        return name

    def checksums(self, path: Path, purpose: str) -> None:
        for checksum in self._program.json["checksums"]:
            wanted = values.constant(int(bool(checksum.get(purpose, True))))
            if checksum.get("if_cond"):
                wanted = values.logical("&&", wanted, evaluate(path, checksum["if_cond"]))
            if purpose == "verify":
                wanted = values.logical("&&", wanted, path.validity(checksum["target"][0]))
            if wanted.constant == 0:
                continue
            target = self._state.field(checksum["target"])
            result = values.unsigned(
                self._hash(path, self._program.calculations[checksum["calculation"]], wanted), 32
            )
            if purpose == "verify":
                wrong = values.compare("!=", result, path.get(target))
                target = self._state.field((STANDARD, "checksum_error"))
                result = values.logical("||", path.get(target), wrong)
            path.assign(target, values.choose(wanted, result, path.get(target)))


def _by_value(path: Path, member: Field, usual: list[int]) -> Iterator[Path]:
    rest: Path | None = path
    value = path.get(member)
    if value.constant in usual:
        yield path
        return
    for expected in map(values.constant, usual):
        equal, rest = rest.fork(values.compare("==", value, expected)) if rest else (None, None)
        if equal:
            equal.assign(member, expected)
            yield equal


def _count(path: Path, counter: Array, index: Value, wanted: Value) -> None:
    turn = next(n for n in range(len(path.known) + 1) if (counter, n) not in path.known)
    cell = values.arithmetic("+", index, values.constant(counter.first + 1))
    path.note((counter, turn), values.choose(wanted, cell, ZERO))


def counting(path: Path) -> list[str]:
    """The statements that carry out the counts that the path has noted."""
    lines, late = [], 0
    for key, value in path.known.items():
        if isinstance(key, tuple) and key[0].size >= POSTPONE_FROM_CELLS:
            late += 1
            lines.append(f"if ({value.code}) *late_end++ = postpone_count(&counts[{value.code} - 1], size);")
        elif isinstance(key, tuple):
            lines.append(f"if ({value.code}) count_packet(&counts[{value.code} - 1], size);")
        elif isinstance(key, Table):
            large = path.function.share("bool", key.is_large)
            lines.append(f"if ({value.code}) {key.direct.count_in_slot(f'(u8 *){value.code}', large)}")
    path.function.most_late_counts = max(path.function.most_late_counts, late)
    return lines
