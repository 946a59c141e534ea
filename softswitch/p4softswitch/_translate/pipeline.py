"""The whole C file: the common paths, the general code for any packet, and what the runtime must know.

A table too large for the caches would stall every packet. So each table that may grow that large gets a pass
of its own, which follows the common paths as far as that table and prefetches each packet's slot. While the
table is large, that pass runs over the whole burst first.
"""

from finsy.proto import p4i

from p4softswitch._translate.common import CommonPaths
from p4softswitch._translate.controls import Control
from p4softswitch._translate.hashes import crc_tables
from p4softswitch._translate.parser import Parser
from p4softswitch._translate.program import Array, Program
from p4softswitch._translate.state import Json, read, write
from p4softswitch._translate.tables import c_array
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


class _Pipeline:
    def __init__(self, program: Program) -> None:
        self._program, self._state = program, program.state
        known = {table["name"] for control in program.json["pipelines"] for table in control["tables"]}
        for name in (table.preamble.name for table in program.p4info.tables):
            if name not in known:
                raise ProgramError(f"P4Info has the table {name!r:.100}, which the device config lacks")
        self._parser = Parser(program)
        self._ingress = Control(program, "ingress", 0)
        self._egress = Control(program, "egress", len(self._ingress.tables))
        self._tables = [*self._ingress.tables.values(), *self._egress.tables.values()]
        self._field_lists = {
            natural(group["id"]): [self._state.field(element["value"]) for element in group["elements"]]
            for group in program.json["field_lists"]
        }
        self._carried = list(dict.fromkeys(f for group in self._field_lists.values() for f in group))
        if any(not member.header.is_metadata for member in self._carried):
            raise unsupported("header fields in a field list")

    def _general_pass(self) -> list[str]:
        """simple_switch's path for one packet, which returns the egress port or RECIRCULATE."""
        standard = self._state.standard
        return [
            "INLINE u16 pass(struct rte_mbuf *packet, u16 in_port, struct count *counts, u128 *carried)",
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
            *self._parser.parse(),
            *self._ingress.code(),
            f"u16 out_port = {standard('egress_spec')};",
            "if (out_port >= DROP_PORT) return DROP_PORT;",
            *self._leave(),
            "}",
        ]

    def _leave(self) -> list[str]:
        standard = self._state.standard
        lines = [
            f"{standard('instance_type')} = {standard('egress_spec')} = 0;",
            f"{standard('egress_port')} = out_port;",
            f"{standard('packet_length')} = length_now;",
            *self._egress.code(),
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
        lines += [
            *self._general_pass(),
            "static __attribute__((noinline)) u16 general(struct rte_mbuf *packet, u16 port,",
            "struct count *counts)",
            "{",
            f"u128 carried[{len(self._carried) + 1}] = {{0}};",
            "frame_complete(packet);",
            "for (unsigned passes = 0; passes < MAX_PASSES; passes++)",
            "if (LIKELY((port = pass(packet, port, counts, carried)) != RECIRCULATE)) return port;",
            "return DROP_PORT;",
            "}",
        ]
        parts = program, self._parser, self._ingress, self._egress
        lines += CommonPaths(*parts).function("common")
        passes = []
        for number, table in enumerate(self._tables):
            if table.can_be_large:
                lines += CommonPaths(*parts, prefetched=table).function(f"prefetch{number}")
                call = f"prefetch{number}(packets, n, in_port, NULL, NULL, forecast);"
                passes.append(f"if ({table.is_large}) {call}")
        lines += [
            "static void run(struct rte_mbuf **packets, unsigned n, u16 in_port, u16 *out_ports,",
            "struct count *counts, struct forecast forecast)",
            "{",
            *passes,
            "if (common(packets, n, in_port, out_ports, counts, forecast))",
            "for (unsigned i = 0; i < n; i++)",
            "if (out_ports[i] == RARE) out_ports[i] = general(packets[i], in_port, counts);",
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
