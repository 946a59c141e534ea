"""The whole C file: simple_switch's path for one packet as one function, run over a burst.

A table too large for the caches would stall every packet. So each table that may grow that large gets a
second function, which follows the same path without side effects and stops to prefetch the packet's slot.
While the table is large, that runs over the whole burst first.
"""

from finsy.proto import p4i

from p4softswitch._translate.actions import action_body
from p4softswitch._translate.expressions import condition
from p4softswitch._translate.hashes import crc_tables
from p4softswitch._translate.parser import Parser
from p4softswitch._translate.program import Array, Program, in_flow_order
from p4softswitch._translate.state import Json, read, write
from p4softswitch._translate.tables import Table, c_array
from p4softswitch._translate.values import ProgramError, natural, unsigned, unsupported

_INSTANCE_RECIRCULATED = 4

_PROLOGUE = """\
#include "packet.h"

/* A mechanical translation has plenty of what these point out. */
#pragma GCC diagnostic ignored "-Wpragmas"
#pragma GCC diagnostic ignored "-Wunknown-warning-option"
""" + "".join(
    f'#pragma GCC diagnostic ignored "-W{warning}"\n'
    for warning in (
        "unused-label",
        "unused-variable",
        "unused-but-set-variable",
        "unused-parameter",
        "type-limits",
        "tautological-compare",
        "misleading-indentation",
        "empty-body",
    )
)


class _Control:
    """Ingress or egress: a graph of tables and conditions."""

    def __init__(self, program: Program, name: str, first_table: int) -> None:
        json = {pipeline["name"]: pipeline for pipeline in program.json["pipelines"]}[name]
        if json.get("action_calls"):
            raise unsupported("action_calls")
        self._program = program
        self._nodes = {node["name"]: node for node in (*json["tables"], *json["conditionals"])}
        self.tables = {t["name"]: Table(program, t, n) for n, t in enumerate(json["tables"], first_table)}
        self._order = in_flow_order(json["init_table"], self._successors, "table or condition")
        self._labels: dict[str | None, str] = {node: f"{name}{n}" for n, node in enumerate(self._order)}
        self._labels[None] = f"{name}_done"

    def _successors(self, name: str) -> list[str | None]:
        node = self._nodes[name]
        if name not in self.tables:
            return [node["false_next"], node["true_next"]]
        return [*node["next_tables"].values(), node["base_default_next"]]

    def code(self, prefetched: Table | None) -> list[str]:
        """With `prefetched`, only as much as can lead to that table."""
        wanted = set(self._order)
        if prefetched in self.tables.values():
            wanted.clear()
            for name in reversed(self._order):
                if self.tables.get(name) is prefetched or wanted.intersection(self._successors(name)):
                    wanted.add(name)
        lines = []
        for name in self._order:
            node, table = self._nodes[name], self.tables.get(name)
            if name not in wanted:
                body = ["return 0;"]
            elif table is None:
                yes, no = self._labels[node["true_next"]], self._labels[node["false_next"]]
                body = [
                    f"if ({condition(self._program.state, node['expression'])}) goto {yes};",
                    f"goto {no};",
                ]
            elif table is prefetched:
                body = [*table.prefetch(), "return 0;"]
            else:
                body = self._apply(node, table, is_hint=prefetched is not None)
            lines += [f"{self._labels[name]}: {{", *body, "}"]
        return [*lines, f"{self._labels[None]}:;"]

    def _apply(self, node: Json, table: Table, is_hint: bool) -> list[str]:
        label, following = self._labels[node["name"]], node["next_tables"]
        lines = table.lookup(is_hint)
        for number, action in enumerate(table.actions):
            lines.append(
                f"if (entry[ENTRY_ACTION] == {number}) {{" if number + 1 < len(table.actions) else "{"
            )
            lines += action_body(self._program, action, f"{label}_{number}", self._labels[None], is_hint)
            if "__HIT__" in following:
                hit, miss = self._labels[following["__HIT__"]], self._labels[following["__MISS__"]]
                lines.append(f"if (entry[ENTRY_STATE] != SLOT_EMPTY) goto {hit}; else goto {miss};")
            else:
                lines.append(
                    f"goto {self._labels[following.get(action['name'], node['base_default_next'])]};"
                )
            lines.append("}")
        return lines


class _Pipeline:
    def __init__(self, program: Program) -> None:
        self._program, self._state = program, program.state
        self._parser = Parser(program)
        self._ingress = _Control(program, "ingress", 0)
        self._egress = _Control(program, "egress", len(self._ingress.tables))
        self._tables = [*self._ingress.tables.values(), *self._egress.tables.values()]
        for table in program.p4info.tables:
            if table.preamble.name not in self._ingress.tables | self._egress.tables:
                raise ProgramError(
                    f"P4Info has the table {table.preamble.name!r}, which the device config lacks"
                )
        self._field_lists = {
            natural(group["id"]): [self._state.field(element["value"]) for element in group["elements"]]
            for group in program.json["field_lists"]
        }
        self._carried = list(dict.fromkeys(f for group in self._field_lists.values() for f in group))
        if any(not member.header.is_metadata for member in self._carried):
            raise unsupported("header fields in a field list")

    def _packet_function(self, name: str, prefetched: Table | None = None) -> list[str]:
        """One pass, which returns the egress port or RECIRCULATE."""
        standard, is_hint = self._state.standard, prefetched is not None
        return [
            f"INLINE u16 {name}(struct rte_mbuf *packet, u16 in_port, struct count *counts, u128 *carried)",
            "{",
            "u32 size = packet->data_len, length_now = size, recirculate = 0;",
            "u8 *data = (u8 *)packet->buf_addr + packet->data_off;",
            "u8 *payload = data, *unmoved = data, *end = data + size;",
            *self._state.declarations(),
            "if (UNLIKELY(in_port == RECIRCULATE)) {",
            *(write(member, unsigned(f"carried[{n}]", 128)) for n, member in enumerate(self._carried)),
            f"{standard('instance_type')} = {_INSTANCE_RECIRCULATED};",
            f"}} else {standard('ingress_port')} = in_port;",
            f"{standard('packet_length')} = size;",
            *self._parser.parse(is_hint),
            *self._ingress.code(prefetched),
            f"u16 out_port = {standard('egress_spec')};",
            "if (out_port >= DROP_PORT) return DROP_PORT;",
            *(["return 0;"] if prefetched in self._ingress.tables.values() else self._leave(prefetched)),
            "}",
        ]

    def _leave(self, prefetched: Table | None) -> list[str]:
        standard = self._state.standard
        lines = [
            f"{standard('instance_type')} = {standard('egress_spec')} = 0;",
            f"{standard('egress_port')} = out_port;",
            f"{standard('packet_length')} = length_now;",
            *self._egress.code(prefetched),
        ]
        if prefetched:
            return [*lines, "return 0;"]
        lines += [
            f"if ({standard('egress_spec')} == DROP_PORT) return DROP_PORT;",
            *self._parser.deparse(),
            "packet->data_off = data - (u8 *)packet->buf_addr;",
            "packet->pkt_len = packet->data_len = end - data;",
            "if (LIKELY(!recirculate)) return out_port;",
        ]
        for number, member in enumerate(self._carried):
            lists = " || ".join(
                f"recirculate == {i}" for i, group in self._field_lists.items() if member in group
            )
            lines.append(f"carried[{number}] = {lists} ? {read(member).code} : 0;")
        return [*lines, "return RECIRCULATE;"]

    def source(self) -> str:
        program = self._program
        lines = [_PROLOGUE, *crc_tables(program.json), *(table.view() for table in self._tables)]
        lines.append(f"static struct meter meter_cells[{_cells(program.meters) + 1}];")
        lines += self._packet_function("forward")
        passes = []
        for number, table in enumerate(self._tables):
            if table.can_be_large:
                lines += self._packet_function(f"prefetch{number}", table)
                passes.append(f"if ({table.is_large}) for (unsigned i = 0; i < n; i++)")
                passes.append(f"prefetch{number}(packets[i], in_port, NULL, NULL);")
        lines += [
            "static void run(struct rte_mbuf **packets, unsigned n, u16 in_port, u16 *out_ports,",
            "struct count *counts)",
            "{",
            *passes,
            f"u128 carried[{len(self._carried) + 1}] = {{0}};",
            "for (unsigned i = 0; i < n; i++) {",
            "u16 port = in_port, passes = 0;",
            "do port = forward(packets[i], port, counts, carried);",
            "while (UNLIKELY(port == RECIRCULATE) && ++passes < MAX_PASSES);",
            "out_ports[i] = port == RECIRCULATE ? DROP_PORT : port;",
            "}",
            "}",
            "const struct pipeline pipeline = {",
            f"{len(self._tables)}, {len(program.counters)}, {len(program.meters)},",
            f"{_cells(program.counters)},",
            c_array("struct table_spec", [f"\n{table.spec()}" for table in self._tables]) + ",",
            f"{_array_specs(program.counters)}, {_array_specs(program.meters)}, meter_cells, run}};",
        ]
        return "\n".join(filter(None, lines)) + "\n"


def _cells(arrays: dict[str, Array]) -> int:
    return max((array.first + array.size for array in arrays.values()), default=0)


def _array_specs(arrays: dict[str, Array]) -> str:
    return c_array("struct array_spec", [f"{{{a.id}, {a.first}, {a.size}}}" for a in arrays.values()])


def pipeline_source(json: Json, p4info: p4i.P4Info) -> str:
    return _Pipeline(Program(json, p4info)).source()
