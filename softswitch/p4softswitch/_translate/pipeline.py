"""The whole C file: the common paths, the general code for any packet, and what the runtime must know.

A table too large for the caches would stall every packet. So each table that may grow that large gets a pass
of its own, which follows the common paths as far as that table and prefetches each packet's slot. While the
table is large, that pass runs over the whole burst first. A large bank of registers gets one too, which runs
if the last burst from the same queue read the bank.
"""

from dataclasses import replace

from finsy.proto import p4i

from p4softswitch._translate.common import CommonPaths, Variant
from p4softswitch._translate.controls import Control
from p4softswitch._translate.general import GeneralCode
from p4softswitch._translate.hashes import crc_tables
from p4softswitch._translate.hints import Hints
from p4softswitch._translate.parser import Parser
from p4softswitch._translate.program import Array, Program
from p4softswitch._translate.state import Header, Json
from p4softswitch._translate.tables import c_array
from p4softswitch._translate.values import ProgramError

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


_ARGUMENTS = (
    "struct rte_mbuf **packets, unsigned n, u16 *out_ports, struct count *counts, "
    "struct forecast forecast, struct burst *burst"
)
_SECOND_ROUND = (
    "struct rte_mbuf *returning[n];",
    "u16 ports[n];",
    "unsigned n_returning = 0;",
    "for (unsigned i = 0; i < n; i++)",
    "if (out_ports[i] == RECIRCULATE) frame_complete(returning[n_returning++] = packets[i]);",
    "if (!n_returning) return;",
    "second(returning, n_returning, ports, counts, (struct forecast){0}, burst);",
    "for (unsigned i = 0, taken = 0; i < n; i++)",
    "if (out_ports[i] == RECIRCULATE) out_ports[i] = ports[taken++];",
)


class _Pipeline:
    def __init__(self, program: Program) -> None:
        self._program = program
        known = {table["name"] for control in program.json["pipelines"] for table in control["tables"]}
        for name in (table.preamble.name for table in program.p4info.tables):
            if name not in known:
                raise ProgramError(f"P4Info has the table {name!r:.100}, which the device config lacks")
        self._parser, self._hints = Parser(program), Hints(program)
        self._ingress = Control(program, "ingress", 0)
        self._egress = Control(program, "egress", len(self._ingress.tables))
        self._tables = [*self._ingress.tables.values(), *self._egress.tables.values()]

    def source(self) -> str:
        program = self._program
        self._general = GeneralCode(program, self._parser, self._ingress, self._egress, self._hints)
        lines = [_PROLOGUE, *crc_tables(program.json), *(table.view() for table in self._tables)]
        lines.append(f"static struct meter meter_cells[{program.meter_cells + 1}];")
        lines += [*program.registers.declarations(), *self._general.functions()]
        first, recirculated = self._round("first", frozenset())
        lines += first
        if recirculated:
            lines += self._round("second", recirculated)[0]
        lines += [
            f"static void run({_ARGUMENTS})",
            "{",
            "if (LIKELY(!first(packets, n, out_ports, counts, forecast, burst))) return;",
            *(_SECOND_ROUND if recirculated else ()),
            "}",
            *self._description(),
        ]
        return "\n".join(filter(None, lines)) + "\n"

    def _round(
        self, name: str, returning: frozenset[frozenset[Header]]
    ) -> tuple[list[str], frozenset[frozenset[Header]]]:
        """A function that takes a burst through one pass, and the headers with which packets return."""
        lines, made = [], []

        def call(suffix: str, variant: Variant) -> str:
            made.append(CommonPaths(self._program, self._parser, self._ingress, self._egress, variant))
            lines.extend(made[-1].function(f"{name}_{suffix}"))
            return f"{name}_{suffix}(packets, n, in_port, out_ports, counts, forecast, burst)"

        prefetches = [
            f"if ({table.is_large}) {call(f'prefetch{number}', Variant(table, returning))};"
            for number, table in enumerate(self._tables)
            if table.can_need_prefetch
        ]
        empty, ignored = self._hints.usually_empty, self._hints.usually_ignored
        filled = " || ".join(table.has_rows for table in self._tables if table.name in empty)
        looked_at = " || ".join(filter(None, (table.looks_at(ignored) for table in self._tables)))
        whole = Variant(None, returning)
        plain = replace(whole, empty=empty, ignored=ignored)
        versions = []
        if filled or looked_at:
            versions.append(f"plain ? {call('plain', plain)}")
        if filled and looked_at and not returning:
            versions.append(f"!looked_at ? {call('narrow', replace(whole, ignored=ignored))}")
        versions.append(call("common", whole))
        prefetches += [
            f"if (burst->banks_read_before & {bank.bit}) "
            f"{call(f'prefetch_{bank.name}', Variant(bank, returning, ignored=ignored))};"
            for bank in list(made[-1].banks_read)
        ]
        kinds = [
            f"if (plain && left && start_afresh(burst, out_ports)) "
            f"left = {call(f'kind{number}', replace(plain, kind=kind))};"
            for number, kind in enumerate(() if returning else self._hints.kinds)
        ]
        lines += [
            f"INLINE bool {name}({_ARGUMENTS})",
            "{",
            f"u16 in_port = {'RECIRCULATE' if returning else 'burst->in_port'};",
            f"struct effect effects[n * {max(each.most_effects for each in made)} + 1];",
            "burst->effects = burst->effects_end = effects;",
            *prefetches,
            f"bool looked_at = {looked_at or 0};",
            f"bool plain = !looked_at && !({filled or 0});",
            f"bool unfinished = {' : '.join(versions)}, left = unfinished;",
            *kinds,
            "for (unsigned i = 0; left && i < n; i++)",
            "if (out_ports[i] == RARE) {",
            *self._general.call("i"),
            "}",
            "count_later(burst, NULL, 0);",
            "burst->effects = burst->effects_end = NULL;",
            "return unfinished;",
            "}",
        ]
        return lines, frozenset().union(*(each.recirculated for each in made))

    def _description(self) -> list[str]:
        program, registers = self._program, self._program.registers
        arrays = [f"{{{register.id}, 0, {register.size}}}" for register in registers.by_name.values()]
        return [
            "const struct pipeline pipeline = {",
            f"{len(self._tables)}, {len(program.counters)}, {len(program.meters)},",
            f"{len(arrays)}, {len(registers.banks)}, {program.counter_cells},",
            c_array("struct table_spec", [f"\n{table.spec()}" for table in self._tables]) + ",",
            f"{_array_specs(program.counters)}, {_array_specs(program.meters)},",
            f"{c_array('struct array_spec', arrays)}, {c_array('struct register_spec', registers.specs())},",
            f"{c_array('struct bank', registers.bank_specs())}, meter_cells, &shared, run}};",
        ]


def _array_specs(arrays: dict[str, Array]) -> str:
    return c_array("struct array_spec", [f"{{{a.id}, {a.first}, {a.size}}}" for a in arrays.values()])


def pipeline_source(json: Json, p4info: p4i.P4Info) -> str:
    return _Pipeline(Program(json, p4info)).source()
