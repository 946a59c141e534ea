"""Ingress and egress, each a graph of tables and conditions, and their general C."""

from p4softswitch._translate.actions import action_body
from p4softswitch._translate.expressions import condition
from p4softswitch._translate.hints import Hints
from p4softswitch._translate.primitives import CLONING
from p4softswitch._translate.program import Program, in_flow_order
from p4softswitch._translate.state import Json, Without, write
from p4softswitch._translate.tables import Table, unshared
from p4softswitch._translate.values import unsigned, unsupported


class Control:
    def __init__(self, program: Program, name: str, first_table: int) -> None:
        json = {pipeline["name"]: pipeline for pipeline in program.json["pipelines"]}[name]
        if json.get("action_calls"):
            raise unsupported("action_calls")
        self._program = program
        self.nodes = {node["name"]: node for node in (*json["tables"], *json["conditionals"])}
        self.tables = {t["name"]: Table(program, t, n) for n, t in enumerate(json["tables"], first_table)}
        self.order = in_flow_order(json["init_table"], self._successors, "table or condition")
        self._labels: dict[str | None, str] = {node: f"{name}{n}" for n, node in enumerate(self.order)}
        self._labels[None] = f"{name}_done"
        actions = (action for table in self.tables.values() for action in table.actions)
        self.clones = any(step["op"] in CLONING for action in actions for step in action["primitives"])

    def _successors(self, name: str) -> list[str | None]:
        node = self.nodes[name]
        if name not in self.tables:
            return [node["false_next"], node["true_next"]]
        return [*node["next_tables"].values(), node["base_default_next"]]

    def code(self, hints: Hints) -> list[str]:
        """Where the constant `plain` is true, it leaves out what the hints say is usually not in use."""
        lines = []
        for name in self.order:
            node, table = self.nodes[name], self.tables.get(name)
            if table is None:
                yes, no = self._labels[node["true_next"]], self._labels[node["false_next"]]
                body = [f"if ({condition(self._program.state, node['expression'])}) goto {yes}; goto {no};"]
            else:
                body = self._apply(node, table, hints)
            lines += [f"{self._labels[name]}: {{", *body, "}"]
        return [*lines, f"{self._labels[None]}:;"]

    def _apply(self, node: Json, table: Table, hints: Hints) -> list[str]:
        label, state = self._labels[node["name"]], self._program.state
        lookup = table.lookup(state, unshared)
        if table.name in hints.usually_empty:
            lookup = f"plain ? {table.default_entry()} : {lookup}"
        elif table.looks_at(hints.usually_ignored):
            lookup = f"plain ? {table.lookup(Without(state, hints.usually_ignored), unshared)} : {lookup}"
        lines = [f"const u8 *entry = {lookup};"]
        lines += _direct_resources(table)
        for number, action in enumerate(table.actions):
            lines.append(
                f"if (entry[ENTRY_ACTION] == {number}) {{" if number + 1 < len(table.actions) else "{"
            )
            lines += action_body(self._program, action, f"{label}_{number}", self._labels[None])
            hit, miss = (self._labels[name] for name in following(node, action))
            if hit != miss:
                lines.append(f"if (entry[ENTRY_STATE] == SLOT_EMPTY) goto {miss};")
            lines += [f"goto {hit};", "}"]
        return lines


def _direct_resources(table: Table) -> list[str]:
    direct, lines = table.direct, []
    if direct.has_tally:
        lines.append(direct.count_in_slot("entry", table.is_large))
    elif direct.counter:
        lines.append(direct.count_in_cell("entry"))
    if direct.colour:
        colour = f"colour_once(burst, {direct.meter('entry')}, {direct.amount})"
        lines.append(write(direct.colour, unsigned(f"{direct.is_metered('entry')} ? {colour} : GREEN", 2)))
    return ["if (entry[ENTRY_STATE] != SLOT_EMPTY) {", *lines, "}"] if lines else []


def following(table: Json, action: Json) -> tuple[str | None, str | None]:
    """Where a packet goes once a table has run that action: after a hit, and after a miss."""
    choices = table["next_tables"]
    if "__HIT__" in choices:
        return choices["__HIT__"], choices["__MISS__"]
    node = choices.get(action["name"], table["base_default_next"])
    return node, node
