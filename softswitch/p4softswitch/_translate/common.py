"""The program once more, for common packets only: partial evaluation, with a version for each kind of packet.

A packet that leaves these paths has been changed in no way. It is marked RARE, and starts over in the general
code, which does not repeat what has been done to meters and registers. So anything that is awkward here, or
that would make too much code, can simply be left to that.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence

from p4softswitch._translate import values
from p4softswitch._translate.controls import Control, following
from p4softswitch._translate.expressions import evaluate
from p4softswitch._translate.parser import Parser, case_test, lookahead_span
from p4softswitch._translate.path import ZERO, Function, Path, is_steady, join
from p4softswitch._translate.program import Program
from p4softswitch._translate.registers import count_accesses
from p4softswitch._translate.rewrite import new_start, rewrite
from p4softswitch._translate.state import STANDARD, Field, Json, parameter_places, parser_operations
from p4softswitch._translate.steps import Steps, counting
from p4softswitch._translate.tables import Table
from p4softswitch._translate.values import Value, constant

_MAX_VERSIONS, _MAX_BLOCKS = 32, 8000
# FRAME_HEAD of frame.h: the parser reads first and checks the length once, and so much can always be read.
_MAX_PARSED_BYTES = 128
_DROP_PORT = 511
_TIMESTAMP = values.unsigned("timestamp(burst)", 48)


class CommonPaths:
    """With `prefetched`, the paths end at that table, and do nothing but prefetch from it."""

    def __init__(
        self,
        program: Program,
        parser: Parser,
        ingress: Control,
        egress: Control,
        prefetched: Table | None = None,
    ) -> None:
        self._program, self._parser, self._ingress, self._egress = program, parser, ingress, egress
        self._prefetched = prefetched
        self._steps, self._function = Steps(program, prefetched is not None), Function()
        self._waiting: defaultdict[str | None, list[Path]] = defaultdict(list)

    @property
    def most_effects(self) -> int:
        """For one packet, once the function has been made."""
        return self._function.most_effects

    def function(self, name: str) -> list[str]:
        """A function over a burst, which returns whether any packet is RARE."""
        self._follow()
        function = self._function
        return [
            f"static __attribute__((noinline)) bool {name}(struct rte_mbuf **packets, size_t n,",
            "u16 in_port, u16 *out_ports, struct count *counts,",
            "struct forecast forecast, struct burst *burst)",
            "{",
            "bool any_rare = false;",
            *function.prologue,
            *(f"const bool only_stores_{bank} = {int(only)};" for bank, only in function.only_stores.items()),
            "for (size_t i = 0; i < n; i++) {",
            "struct rte_mbuf *packet = packets[i];",
            "u8 *data = (u8 *)packet->buf_addr + packet->data_off;",
            "u64 size = packet->pkt_len;",
            "" if self._prefetched else "fetch_buffers(&forecast, packet, size);",
            "bool *held = NULL;",
            *function.variables,
            *(line for block in function.blocks for line in block),
            "rare: COLD_LABEL;",
            "" if self._prefetched else "out_ports[i] = RARE; any_rare = true;",
            "}",
            "finish_postponed(burst);" if function.postpones else "",
            "return any_rare;",
            "}",
        ]

    def _standard(self, member: str) -> Field:
        return self._program.state.field((STANDARD, member))

    def _follow(self) -> None:
        start = Path(self._program.state, self._function, self._function.block()[1], {}, {})
        start.assign(self._standard("ingress_port"), values.unsigned("in_port", 9))
        start.assign(self._standard("packet_length"), values.unsigned("size", 16))
        start.assign(self._standard("parser_error"), constant(self._program.errors["NoError"]))
        start.assign(self._standard("ingress_global_timestamp"), _TIMESTAMP)
        parsed = self._walk([start], self._parser.order, self._parse)
        paths = self._control([self._admit(path) for path in parsed], self._ingress)
        paths = self._control([self._turn(path) for path in paths], self._egress)
        for path in paths:
            self._finish(path)

    def _walk(
        self, paths: Sequence[Path | None], order: list[str], visit: Callable[[str, Path], None]
    ) -> list[Path]:
        for path in paths:
            self._send(path, order[0] if order else None)
        for node in order:
            for path in self._versions(node):
                visit(node, path)
        return self._versions(None)

    def _send(self, path: Path | None, node: str | None) -> None:
        if path:
            self._waiting[node].append(path)

    def _versions(self, node: str | None) -> list[Path]:
        return self._join(self._waiting.pop(node, []))

    def _join(self, arrived: list[Path]) -> list[Path]:
        by_shape: defaultdict[Hashable, list[Path]] = defaultdict(list)
        for path in arrived:
            by_shape[path.shape(self._steps.hints.usual_values)].append(path)
        versions = [join(paths) for paths in by_shape.values()]
        kept = _MAX_VERSIONS if len(self._function.blocks) < _MAX_BLOCKS else 0
        for path in versions[kept:]:
            path.give_up()
        return versions[:kept]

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

    def _admit(self, parsed: Path) -> Path | None:
        path = parsed.require(values.compare(">=", values.unsigned("size", 16), constant(parsed.needed)))
        path = path and self._steps.check_usual_values(path)
        if path:
            path.needed = 0
            self._steps.checksums(path, "verify")
        return path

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
        function, key, default = self._function, table.key(path), table.fixed_default()
        if table is self._prefetched:
            path.lines += [table.prefetch(key, function.share), "continue;"]
        elif default and not node["key"]:
            self._act(path, node, *default, hit=ZERO)
        elif all(map(is_steady, key)):
            entry = function.copy_once(table.lookup(path, function.share), table.entry_bytes)
            self._choose(path, node, table, entry, is_copy=True)
        elif default and table.is_search:
            entry = function.variable("const u8 *")
            path.lines.append(f"{entry} = {table.find(path, function.share)};")
            hit, miss = path.fork(values.unsigned(f"{entry} != NULL", 1))
            self._choose(hit, node, table, entry, is_hit=True)
            self._act(miss, node, *default, hit=ZERO)
        else:
            entry = function.variable("const u8 *")
            path.lines.append(f"{entry} = {table.lookup(path, function.share)};")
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
        path = path and self._steps.direct_resources(path, table, entry, hit, in_slot=not is_copy)
        numbers = [n for n, action in enumerate(table.actions) if not is_hit or table.in_entries(action)]
        for number in numbers:
            test = values.unsigned(f"{entry}[ENTRY_ACTION] == {number}", 1)
            chosen, path = path.fork(constant(1) if number == numbers[-1] else test) if path else (None, None)
            places = parameter_places(table.actions[number], entry)
            if chosen and not places:
                chosen.blank |= {entry}
            self._act(chosen, node, table.actions[number], [values.load(place) for place in places], hit)
        if path:
            path.give_up()

    def _act(self, path: Path | None, node: Json, action: Json, parameters: list[Value], hit: Value) -> None:
        if path and self._steps.hints.usual_actions.get(node["name"], action["name"]) != action["name"]:
            path = path.require(ZERO)
        is_atomic = count_accesses(action) > 0
        if path and is_atomic:
            path = self._steps.begin_atomic(path, action)
        if not path:
            return
        ended, exited = self._run(path, action["primitives"], parameters, is_atomic)
        for path in exited:
            self._send(self._steps.end_atomic(path) if is_atomic else path, None)
        after_hit, after_miss = following(node, action)
        for path in ended:
            if path := self._steps.end_atomic(path) if is_atomic else path:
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
                if step["op"] == "exit":
                    exited.append(path)
                elif step["op"] in ("_jump", "_jump_if_zero"):
                    *tested, target = (evaluate(path, operand, parameters) for operand in step["parameters"])
                    stayed, jumped = path.fork(tested[0] if tested else ZERO)
                    waiting[at + 1].append(stayed)
                    waiting[min(target.low, len(steps))].append(jumped)
                else:
                    waiting[at + 1].append(self._steps.run(path, step, parameters))
        return versions(len(steps)), exited

    def _turn(self, arrived: Path) -> Path | None:
        """From ingress to egress."""
        port = arrived.get(self._standard("egress_spec"))
        path = arrived.require(values.compare("<", port, constant(_DROP_PORT)))
        if path:
            path.note("port", port)
            path.assign(self._standard("egress_port"), port)
            path.assign(self._standard("egress_spec"), ZERO)
            path.assign(self._standard("instance_type"), ZERO)
            path.assign(self._standard("egress_global_timestamp"), _TIMESTAMP)
            length = values.arithmetic("+", values.unsigned("size", 16), constant(path.growth))
            path.assign(self._standard("packet_length"), length)
        return path

    def _finish(self, left: Path) -> None:
        emitted = self._parser.emitted
        headroom = values.unsigned("packet->data_off", 16)
        room = values.compare(">=", headroom, constant(-new_start(left, emitted)))
        kept = values.compare("!=", left.get(self._standard("egress_spec")), constant(_DROP_PORT))
        if path := left.require(ZERO if self._prefetched else values.logical("&&", kept, room)):
            self._steps.checksums(path, "update")
            path.lines += [f"out_ports[i] = {path.get('port').code};", *counting(path)]
            path.lines += [*rewrite(path, emitted), "continue;"]
