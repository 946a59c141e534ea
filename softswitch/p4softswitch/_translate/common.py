"""The program once more, for common packets only: partial evaluation, with a version for each kind of packet.

A packet that leaves these paths has been changed in no way. It is marked RARE, and starts over in the general
code, which does not repeat what has been done to meters and registers. So anything that is awkward here, or
that would make too much code, can simply be left to that.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass, replace

from p4softswitch._translate import values
from p4softswitch._translate.controls import Control, following
from p4softswitch._translate.expressions import evaluate
from p4softswitch._translate.function import Function
from p4softswitch._translate.general import INSTANCE_RECIRCULATED
from p4softswitch._translate.hints import Hints
from p4softswitch._translate.joins import join
from p4softswitch._translate.parser import Parser, case_test, lookahead_span
from p4softswitch._translate.path import GROWTH, PORT, RECIRCULATION, ZERO, Path
from p4softswitch._translate.primitives import DROP_PORT, Exit, Jump, decode
from p4softswitch._translate.program import Program
from p4softswitch._translate.registers import Bank, count_accesses
from p4softswitch._translate.rewrite import rewrite, shift
from p4softswitch._translate.state import STANDARD, Field, Header, Json, parameter_places, parser_operations
from p4softswitch._translate.steps import Steps, counting
from p4softswitch._translate.tables import Table
from p4softswitch._translate.values import Value, constant

_MAX_VERSIONS, _MAX_PARSER_VERSIONS, _MAX_BLOCKS = 32, 128, 8000
# FRAME_HEAD of frame.h: the parser reads first and checks the length once, and so much can always be read.
_MAX_PARSED_BYTES = 128
_TIMESTAMP = replace(values.unsigned("timestamp(burst)", 48), steady=True)


@dataclass(frozen=True)
class Variant:
    """What one function is for.

    With `prefetched`, the paths end at that table or bank, and do nothing but prefetch from it. With
    `returning`, they are for recirculated packets that have one of those sets of headers. The tables `empty`
    have no rows, and no row of a ternary table looks at the fields `ignored`. With `kind`, they follow its
    hints, and take only the packets that are RARE so far.
    """

    prefetched: Table | Bank | None = None
    returning: frozenset[frozenset[Header]] = frozenset()
    empty: Collection[str] = ()
    ignored: frozenset[Field] = frozenset()
    kind: str = ""


class CommonPaths:
    def __init__(
        self, program: Program, parser: Parser, ingress: Control, egress: Control, variant: Variant
    ) -> None:
        hints = Hints(program, variant.kind)
        self._program, self._parser, self._ingress, self._egress = program, parser, ingress, egress
        self._hints, self._variant, self._prefetched = hints, variant, variant.prefetched
        is_for_table = isinstance(self._prefetched, Table)
        rare = hints.rare_headers - (hints.prefetch_despite if is_for_table else frozenset())
        if variant.returning:
            extracted = frozenset(header for header in program.state.headers.values() if header.extracted)
            rare = extracted.difference(*variant.returning, hints.optional_headers)
        self._steps, self._function = Steps(program, hints, rare, self._prefetched), Function()
        self._waiting: defaultdict[str | None, list[Path]] = defaultdict(list)
        self._kept_apart = [*hints.usual_values, self._standard("egress_spec")]
        self._is_past_prefetch = False
        self.recirculated: set[frozenset[Header]] = set()
        """The headers with which its packets recirculate, once the function has been made."""

    @property
    def most_effects(self) -> int:
        """For one packet, once the function has been made."""
        return self._function.most_effects

    @property
    def banks_read(self) -> Collection[Bank]:
        """The large ones, once the function has been made."""
        return self._steps.banks_read

    def function(self, name: str) -> list[str]:
        """A function over a burst, which returns whether any packet is RARE or to RECIRCULATE."""
        self._follow()
        function = self._function
        return [
            f"static __attribute__((noinline)) bool {name}(struct rte_mbuf **packets, size_t n,",
            "u16 in_port, u16 *out_ports, struct count *counts,",
            "struct forecast forecast, struct burst *burst)",
            "{",
            "bool unfinished = false;",
            f"struct late_count late[n * {function.most_late_counts} + 1], *late_end = late;",
            *function.prologue,
            *(f"const bool only_stores_{bank} = {int(only)};" for bank, only in function.only_stores.items()),
            "for (size_t i = 0; i < n; i++) {",
            "if (out_ports[i] != RARE) continue;" if self._variant.kind else "",
            "struct rte_mbuf *packet = packets[i];",
            "u8 *data = (u8 *)packet->buf_addr + packet->data_off;",
            "u64 size = packet->pkt_len;",
            "" if self._prefetched or self._variant.kind else "fetch_buffers(&forecast, packet, size);",
            "bool *held = NULL;",
            *function.variables,
            *function.text(guessing=bool(self._prefetched)),
            "rare: COLD_LABEL;",
            "" if self._prefetched else "out_ports[i] = RARE; unfinished = true;",
            "}",
            "" if self._prefetched else "finish_postponed(burst, late, late_end);",
            "return unfinished;",
            "}",
        ]

    def _standard(self, member: str) -> Field:
        return self._program.state.field((STANDARD, member))

    def _stamp(self, path: Path, member: str) -> None:
        if self._program.state.uses(member):
            path.assign(self._standard(member), self._function.hoist(_TIMESTAMP))

    def _follow(self) -> None:
        start = Path(self._program.state, self._function, self._function.block(), {}, {})
        if self._variant.returning:
            start.assign(self._standard("instance_type"), constant(INSTANCE_RECIRCULATED))
        else:
            start.assign(self._standard("ingress_port"), replace(values.unsigned("in_port", 9), steady=True))
            self._stamp(start, "ingress_global_timestamp")
        start.assign(self._standard("packet_length"), values.unsigned("size", 16))
        start.assign(self._standard("parser_error"), constant(self._program.errors["NoError"]))
        parsed = self._walk([start], self._parser.order, self._parse)
        paths = self._control([each for path in parsed for each in self._admit(path)], self._ingress)
        paths = self._control([self._turn(path) for path in paths], self._egress)
        for path in paths:
            self._finish(path)

    def _walk(
        self, paths: Sequence[Path | None], order: list[str], visit: Callable[[str, Path], None]
    ) -> list[Path]:
        for path in paths:
            self._send(path, order[0] if order else None)
        for node in order:
            for path in () if self._is_past_prefetch else self._versions(node):
                visit(node, path)
            self._is_past_prefetch |= bool(self._prefetched and self._prefetched.name == node)
        return [] if self._is_past_prefetch else self._versions(None)

    def _send(self, path: Path | None, node: str | None) -> None:
        if path:
            self._waiting[node].append(path)

    def _versions(self, node: str | None) -> list[Path]:
        return self._join(self._waiting.pop(node, []))

    def _join(self, arrived: list[Path]) -> list[Path]:
        by_shape: defaultdict[Hashable, list[Path]] = defaultdict(list)
        for path in arrived:
            by_shape[path.shape(self._kept_apart)].append(path)
        versions = [join(paths) for paths in by_shape.values()]
        most = _MAX_PARSER_VERSIONS if any(path.extracted for path in versions) else _MAX_VERSIONS
        return versions[:most] if len(self._function.blocks) < _MAX_BLOCKS else []

    def _parse(self, name: str, start: Path) -> None:
        state = self._parser.states[name]
        path: Path | None = start
        for operation in parser_operations(state):
            path = path and self._steps.parse(path, operation)
        if path is None:
            return
        parts = [
            (path.ahead(*lookahead_span(item)), lookahead_span(item)[1])
            if item["type"] == "lookahead"
            else path.bits_of(item["value"])
            for item in state["transition_key"]
        ]
        path = path.require(constant(int(path.needed <= _MAX_PARSED_BYTES)))
        for transition in state["transitions"]:
            if path:
                taken, path = path.fork(case_test(parts, transition))
                self._send(taken, transition["next_state"])
        self._send(path, None)

    def _admit(self, parsed: Path) -> list[Path]:
        path = parsed.require(values.compare(">=", values.unsigned("size", 16), constant(parsed.needed)))
        if path and self._variant.returning:
            path = path.require(constant(self._layout(path) in self._variant.returning))
        admitted = self._steps.by_usual_values(path)
        for path in admitted:
            path.end_parsing(self._hints.optional_headers)
            self._steps.checksums(path, "verify")
        return admitted

    def _layout(self, path: Path) -> frozenset[Header]:
        return path.valid.intersection(self._parser.emitted) - self._hints.optional_headers

    def _control(self, paths: Sequence[Path | None], control: Control) -> list[Path]:
        def visit(name: str, path: Path) -> None:
            node = control.nodes[name]
            if name in control.tables:
                self._apply(path, node, control.tables[name])
            else:
                yes, no = path.fork(evaluate(path, node["expression"]))
                self._send(yes, node["true_next"])
                self._send(no, node["false_next"])

        return self._walk(paths, control.order, visit)

    def _apply(self, path: Path, node: Json, table: Table) -> None:
        reader = path.without(self._variant.ignored) if table.is_ternary else path
        function, key, default = self._function, table.key(reader), table.fixed_default()
        if table is self._prefetched:
            path.finish(table.prefetch(key, function.share))
        elif default and (not node["key"] or node["name"] in self._variant.empty):
            self._act(path, node, *default, hit=ZERO)
        elif all(word.steady for word in key):
            entry = function.copy_once(table.lookup(reader, function.share), table.entry_bytes)
            self._choose(path, node, table, entry, is_copy=True)
        elif default and table.is_search:
            entry = function.variable("const u8 *")
            path.lines.append(f"{entry} = {table.find(reader, function.share, bool(self._prefetched))};")
            hit, miss = path.fork(values.unsigned(f"{entry} != NULL", 1))
            path.block.guards_memory = True
            self._choose(hit, node, table, entry, is_hit=True)
            usual = constant(self._hints.is_usual(node["name"], None, default[0]["name"]))
            self._act(miss and miss.require(usual), node, *default, hit=ZERO)
        else:
            entry = function.variable("const u8 *")
            path.lines.append(f"{entry} = {table.lookup(reader, function.share)};")
            self._choose(path, node, table, entry)

    def _choose(
        self,
        path: Path | None,
        node: Json,
        table: Table,
        entry: str,
        is_hit: bool = False,
        is_copy: bool = False,
    ) -> None:
        """Runs the entry's action. Unless `is_hit`, the entry may be the default."""
        hit = constant(1) if is_hit else values.unsigned(f"{entry}[ENTRY_STATE] != SLOT_EMPTY", 1)
        key = table.key(path)[0].constant if path and len(table.key(path)) == 1 else None
        path = path and self._steps.direct_resources(path, table, entry, hit, in_slot=not is_copy)
        numbers = [n for n, action in enumerate(table.actions) if not is_hit or table.in_entries(action)]
        for number in numbers:
            test = values.unsigned(f"{entry}[ENTRY_ACTION] == {number}", 1)
            chosen, path = path.fork(constant(1) if number == numbers[-1] else test) if path else (None, None)
            places = parameter_places(table.actions[number], entry, steady=is_copy)
            if not self._hints.is_usual(node["name"], key, table.actions[number]["name"]):
                continue
            if chosen and not places:
                chosen.blank |= {entry}
            parameters = [self._function.hoist(values.load(place)) for place in places]
            self._act(chosen, node, table.actions[number], parameters, hit)

    def _act(self, path: Path | None, node: Json, action: Json, parameters: list[Value], hit: Value) -> None:
        is_atomic = count_accesses(action) > 0
        self._steps.may_add_rare = self._hints.names(node["name"], action["name"])
        if path and is_atomic:
            path = self._steps.begin_atomic(path, action)
        if not path:
            return
        ended, exited = self._run(path, action["primitives"], parameters, is_atomic)
        for path in self._steps.end_action(exited, is_atomic):
            self._send(path, None)
        after_hit, after_miss = following(node, action)
        for path in self._steps.end_action(ended, is_atomic):
            yes, no = path.fork(constant(1) if after_hit == after_miss else hit)
            self._send(yes, after_hit)
            self._send(no, after_miss)

    def _run(
        self, start: Path, steps: list[Json], parameters: list[Value], is_atomic: bool
    ) -> tuple[list[Path], list[Path]]:
        """The paths that reach the action's end, and those that exit. An atomic action gives none up."""
        waiting: defaultdict[int, list[Path | None]] = defaultdict(list, {0: [start]})
        exited = []

        def versions(at: int) -> list[Path]:
            arrived = [path for path in waiting.pop(at, []) if path]
            return arrived if len(arrived) < 2 else [join(arrived)] if is_atomic else self._join(arrived)

        for at, step in enumerate(steps):
            for path in versions(at):
                match statement := decode(self._program, path, step, parameters):
                    case Exit():
                        exited.append(path)
                    case Jump(to, unless):
                        stayed, jumped = path.fork(unless)
                        waiting[at + 1].append(stayed)
                        waiting[min(to, len(steps))].append(jumped)
                    case _:
                        waiting[at + 1] += self._steps.by_usual_values(self._steps.run(path, statement))
        return versions(len(steps)), exited

    def _turn(self, arrived: Path) -> Path | None:
        """From ingress to egress."""
        port = arrived.get(self._standard("egress_spec"))
        if port == DROP_PORT:
            self._drop(arrived)
            return None
        path = arrived.require(values.compare("<", port, DROP_PORT))
        if path:
            path.note(PORT, port)
            path.assign(self._standard("egress_port"), port)
            path.assign(self._standard("egress_spec"), ZERO)
            path.assign(self._standard("instance_type"), ZERO)
            self._stamp(path, "egress_global_timestamp")
            length = values.arithmetic("+", values.unsigned("size", 16), path.get(GROWTH))
            path.assign(self._standard("packet_length"), length)
        return path

    def _drop(self, path: Path) -> None:
        if not self._prefetched:
            path.finish("out_ports[i] = DROP_PORT;", *counting(path))

    def _finish(self, left: Path) -> None:
        spec, emitted = left.get(self._standard("egress_spec")), self._parser.emitted
        if self._prefetched or spec == DROP_PORT:
            return self._drop(left)
        possible = constant(self._may_recirculate(left) and self._ends_with_unsent(left))
        paths = [left.require(values.logical("&&", possible, values.compare("!=", spec, DROP_PORT)))]
        for header in emitted:
            paths = [each for path in paths if path for each in self._settle(path, header)]
        for path in paths:
            if path := path and path.require(
                values.unsigned(f"packet->data_off + {shift(path, emitted)} >= 0", 1)
            ):
                self._steps.checksums(path, "update")
                port = path.get(PORT).code
                if path.get(RECIRCULATION) != ZERO:
                    self.recirculated.add(self._layout(path))
                    port = "RECIRCULATE; unfinished = true"
                path.finish(f"out_ports[i] = {port};", *counting(path), *rewrite(path, emitted))

    def _may_recirculate(self, path: Path) -> bool:
        """Only once, and with no metadata."""
        if (number := path.get(RECIRCULATION).constant) == 0:
            return True
        lists = self._program.json["field_lists"]
        kept = (element["value"] for each in lists if each["id"] == number for element in each["elements"])
        return not self._variant.returning and all(path.get(path.field(name)) == ZERO for name in kept)

    def _ends_with_unsent(self, path: Path) -> bool:
        """Whether a header that has stayed in the payload is where the deparser would put it."""
        emitted = self._parser.emitted
        sent = [n for n, header in enumerate(emitted) if self._is_sent(path, header) != ZERO]
        return all(header in emitted[max(sent, default=-1) + 1 :] for header in path.unsent())

    def _is_sent(self, path: Path, header: Header) -> Value:
        valid, unsent = path.get(header), path.unsent().get(header, ZERO)
        if header in path.valid or valid == unsent:
            return constant(header in path.valid)
        return values.logical("&&", valid, values.negation(unsent))

    def _settle(self, path: Path, header: Header) -> tuple[Path | None, ...]:
        """The paths on which the deparser does and does not write a header."""
        yes, no = path.fork(self._is_sent(path, header))
        if yes:
            yes.valid |= {header}
        return yes, no
