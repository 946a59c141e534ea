"""The general code: simple_switch's path for any one packet, with recirculation and clones.

A clone is made where BMv2 makes it, at the end of ingress or egress, and each copy is taken through egress
and sent before its original goes on. So a copy can point into the variables of the pass that made it.
"""

from p4softswitch._translate.controls import Control
from p4softswitch._translate.hints import Hints
from p4softswitch._translate.parser import Parser
from p4softswitch._translate.program import Program
from p4softswitch._translate.state import Field, Header, read, write
from p4softswitch._translate.values import constant, natural, unsigned, unsupported

_INSTANCE_INGRESS_CLONE, _INSTANCE_EGRESS_CLONE, INSTANCE_RECIRCULATED = 1, 2, 4
_CONTEXT = "struct count *counts, struct burst *burst"
_MAKE_COPIES = f"static void make_copies(const struct original *from, u32 id, {_CONTEXT})"


class GeneralCode:
    def __init__(
        self, program: Program, parser: Parser, ingress: Control, egress: Control, hints: Hints
    ) -> None:
        self._hints = hints
        self._state, self._parser, self._ingress, self._egress = program.state, parser, ingress, egress
        self._field_lists = {
            natural(group["id"]): [self._state.field(element["value"]) for element in group["elements"]]
            for group in program.json["field_lists"]
        }
        self._carried = list(dict.fromkeys(f for group in self._field_lists.values() for f in group))
        if any(not member.header.is_metadata for member in self._carried):
            raise unsupported("header fields in a field list")
        self._carried_array = f"carried[{len(self._carried) + 1}]"
        self._headers = [header for header in self._state.headers.values() if not header.is_metadata]

    def functions(self) -> list[str]:
        """Among them `general` and `general_plain`, which is for the same time as the plain common paths."""
        clones = self._ingress.clones or self._egress.clones
        return [
            *(self._original() if clones else ()),
            *self._pass(),
            *self._passes("general", plain=False),
            *self._passes("general_plain", plain=True),
            *([*self._pass_of_copy(), *self._make_copies()] if clones else ()),
        ]

    def _passes(self, name: str, plain: bool) -> list[str]:
        """Returns the egress port. `carried` matters only for RECIRCULATE."""
        return [
            f"static UNUSED __attribute__((noinline)) u16 {name}(struct rte_mbuf *packet, u16 port,",
            f"u128 *carried, {_CONTEXT})",
            "{",
            "frame_complete(packet);",
            "for (unsigned passes = 0; passes < MAX_PASSES; passes++)",
            f"if (LIKELY((port = pass(packet, port, {int(plain)}, carried, counts, burst)) != RECIRCULATE))",
            "return port;",
            "return DROP_PORT;",
            "}",
        ]

    def call(self, packet: str) -> list[str]:
        """Statements that run a packet of the burst, by its number. They need `plain`."""
        return [
            f"u128 {self._carried_array} = {{0}};",
            f"start_over(burst, {packet});",
            f"out_ports[{packet}] = (plain ? general_plain : general)(",
            f"packets[{packet}], in_port, carried, counts, burst);",
        ]

    def _variables(self) -> list[str]:
        return [
            "u32 size = packet->data_len, length_now = size, longest = UINT32_MAX;",
            "u32 recirculate = 0, clone = 0, clone_list = 0;",
            "bool *held = NULL;",
            "u8 *data = (u8 *)packet->buf_addr + packet->data_off;",
            "u8 *payload = data, *unmoved = data, *end = data + size;",
            *self._state.declarations(),
        ]

    def _stamp(self, member: str) -> str:
        return f"{self._state.standard(member)} = timestamp(burst);" if self._state.uses(member) else ""

    def _pass(self) -> list[str]:
        """Returns the egress port or RECIRCULATE."""
        standard = self._state.standard
        return [
            f"INLINE u16 pass(struct rte_mbuf *packet, u16 in_port, bool plain, u128 *carried, {_CONTEXT})",
            "{",
            *self._variables(),
            "if (UNLIKELY(in_port == RECIRCULATE)) {",
            *self._take_carried("carried"),
            f"{standard('instance_type')} = {INSTANCE_RECIRCULATED};",
            f"}} else {{ {standard('ingress_port')} = in_port; {self._stamp('ingress_global_timestamp')} }}",
            f"{standard('packet_length')} = size;",
            *(self._keep_head() if self._ingress.clones else ()),
            *self._parser.parse(),
            *self._ingress.code(self._hints),
            *(self._clone_at_ingress() if self._ingress.clones else ()),
            f"u16 out_port = {standard('egress_spec')};",
            "if (out_port >= DROP_PORT) return DROP_PORT;",
            f"{standard('instance_type')} = 0;",
            *self._leave(),
            "}",
        ]

    def _leave(self) -> list[str]:
        standard = self._state.standard
        return [
            f"{standard('egress_spec')} = 0;",
            f"{standard('egress_port')} = out_port;",
            f"{standard('packet_length')} = length_now;",
            self._stamp("egress_global_timestamp"),
            *self._egress.code(self._hints),
            *(self._clone_at_egress() if self._egress.clones else ()),
            f"if ({standard('egress_spec')} == DROP_PORT) return DROP_PORT;",
            *self._parser.deparse(),
            "packet->data_off = data - (u8 *)packet->buf_addr;",
            "packet->pkt_len = packet->data_len = end - data;",
            "if (LIKELY(!recirculate)) {",
            "if (longest < packet->pkt_len) packet->pkt_len = packet->data_len = longest;",
            "return longest ? out_port : DROP_PORT;",
            "}",
            *self._give_carried("carried", "recirculate"),
            "return RECIRCULATE;",
        ]

    def _give_carried(self, array: str, field_list: str) -> list[str]:
        lines = []
        for number, member in enumerate(self._carried):
            lists = (f"{field_list} == {i}" for i, group in self._field_lists.items() if member in group)
            lines.append(f"{array}[{number}] = {' || '.join(lists)} ? {read(member).code} : 0;")
        return lines

    def _take_carried(self, array: str) -> list[str]:
        return [write(member, unsigned(f"{array}[{n}]", 128)) for n, member in enumerate(self._carried)]

    def _header_variables(self) -> list[tuple[str, str]]:
        """The types and names of all that says which headers a packet has, but for the pointers."""
        flags = [("bool", header.valid) for header in self._headers if header.has_flag]
        apart = (header for header in self._headers if not header.in_memory)
        return flags + [("u128", member.variable) for header in apart for member in header.fields.values()]

    def _in_memory(self) -> list[Header]:
        return [header for header in self._headers if header.in_memory]

    def _original(self) -> list[str]:
        return [
            "struct original {",
            "const struct rte_mbuf *packet;",
            "const u8 *head; /* Its first bytes as they came, for a clone at ingress. */",
            "u32 head_bytes, size, length_now, payload, unmoved;",
            f"u128 {self._carried_array};",
            *(f"const u8 *{header.pointer};" for header in self._in_memory()),
            *(f"{c_type} {name};" for c_type, name in self._header_variables()),
            "};",
            f"{_MAKE_COPIES};",
        ]

    def _keep_head(self) -> list[str]:
        """Actions write into the frame, and an ingress clone is of the frame as it came."""
        most = sum(header.size for header in self._headers if header.extracted) or 1
        return [
            f"u8 head[{most}];",
            "bool has_head = ACQUIRE(shared.n_sessions);",
            f"u32 head_bytes = size < {most} ? size : {most};",
            "if (has_head) memcpy(head, data, head_bytes);",
        ]

    def _clone(self, condition: str, members: list[str]) -> list[str]:
        return [
            f"if (UNLIKELY({condition})) {{",
            f"struct original original = {{.packet = packet, .size = size, {', '.join(members)}}};",
            *self._give_carried("original.carried", "clone_list"),
            "make_copies(&original, clone - 1, counts, burst);",
            "}",
            "clone = 0;",
        ]

    def _clone_at_ingress(self) -> list[str]:
        return self._clone(
            "clone && has_head", [".head = head", ".head_bytes = head_bytes", ".length_now = size"]
        )

    def _clone_at_egress(self) -> list[str]:
        names = ["length_now", *(h.pointer for h in self._in_memory())]
        names += [name for _, name in self._header_variables()]
        places = [".payload = payload - data", ".unmoved = unmoved - data"]
        return self._clone("clone", [*places, *(f".{name} = {name}" for name in names)])

    def _metadata(self) -> list[Field]:
        return [m for h in self._state.headers.values() if h.is_metadata for m in h.fields.values()]

    def _parse_again(self) -> list[str]:
        return [
            "if (from->head) {",
            "memcpy(data, from->head, from->head_bytes);",
            f"{self._state.standard('ingress_port')} = burst->in_port;",
            *self._parser.parse(),
            *(write(member, constant(0)) for member in self._metadata()),
            f"{self._state.standard('instance_type')} = {_INSTANCE_INGRESS_CLONE};",
            "}",
        ]

    def _take_headers(self) -> list[str]:
        lines = ["if (!from->head) {", "payload += from->payload; unmoved += from->unmoved;"]
        for header in self._in_memory():
            name, scratch = header.pointer, f"scratch{header.number}"
            moved = f"header_of_copy(from->{name}, from->packet, packet, {scratch}, {header.size})"
            if not header.added:
                moved = f"data + (from->{name} - (u8 *)from->packet->buf_addr - from->packet->data_off)"
            lines.append(f"if (from->{name} != ABSENT) {name} = {moved};")
        lines += [f"{name} = from->{name};" for _, name in self._header_variables()]
        return [*lines, f"{self._state.standard('instance_type')} = {_INSTANCE_EGRESS_CLONE};", "}"]

    def _pass_of_copy(self) -> list[str]:
        """A session's length cuts a copy before egress, but never inside the headers that were parsed."""
        return [
            "static u16 pass_of_copy(struct rte_mbuf *packet, const struct original *from, u32 cut,",
            f"struct replica replica, u128 *carried, {_CONTEXT})",
            "{",
            "const bool plain = false;",
            *self._variables(),
            *(self._parse_again() if self._ingress.clones else ()),
            *(self._take_headers() if self._egress.clones else ()),
            "if (cut && cut < size) end = data + cut > payload ? data + cut : payload;",
            "packet->data_len = end - data;",
            "size = from->size; length_now = from->length_now;",
            *self._take_carried("from->carried"),
            f"{self._state.standard('egress_rid')} = replica.instance;",
            "u16 out_port = replica.port;",
            *self._leave(),
            "}",
        ]

    def _make_copies(self) -> list[str]:
        return [
            _MAKE_COPIES,
            "{",
            "const struct clone_session *session = ACQUIRE(shared.sessions[id]);",
            "for (u32 n = 0; session && n < session->n_replicas && burst->copies_left; n++) {",
            "struct replica replica = session->replicas[n];",
            "struct rte_mbuf *copy = burst_copy(burst, from->packet, replica.port);",
            "burst->copies_left--;",
            "if (!copy) continue;",
            f"u128 {self._carried_array};",
            "u16 port = pass_of_copy(copy, from, session->longest, replica, carried, counts, burst);",
            "if (port == RECIRCULATE) port = general(copy, port, carried, counts, burst);",
            "burst_send(burst, copy, port);",
            "}",
            "}",
        ]
