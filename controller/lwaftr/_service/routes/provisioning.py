"""Pools, allocation, MAP-E rules and DHCPv6 reservations."""

import asyncio
import json
import re
import tempfile

from aiohttp import web

from lwaftr._domain import (
    DEFAULT_MAP_OFFSET,
    MAX_EA_BITS,
    BindingTable,
    ConflictError,
    InputError,
    MapRule,
    Pool,
    PortLayout,
    Records,
    Step,
)
from lwaftr._formats import (
    PORT_RULE_WARNING,
    kea,
    parse_b4,
    parse_clients,
    parse_ipv4_prefix,
    parse_ipv6,
    parse_ipv6_prefix,
    quote,
    within,
)
from lwaftr._service import documents, edits, guards, pools, references
from lwaftr._service.allocator import Allocator, Wish
from lwaftr._service.routes.common import (
    JSON,
    Query,
    Routes,
    body,
    head_of,
    large_outcome,
    receive,
    status_of,
    stream,
)
from lwaftr._service.transactions import Transactions


class ProvisioningRoutes(Routes):
    def __init__(self, transactions: Transactions, quota: guards.Quota) -> None:
        super().__init__(transactions, quota)
        self._allocator = Allocator(transactions)

    def table(self) -> list[web.RouteDef]:
        return [
            web.route("GET", "/v1/pools", self._list_pools),
            web.route("PUT", "/v1/pools/{name}", self._add_pool),
            web.route("DELETE", "/v1/pools/{name}", self._remove_pool),
            web.route("POST", "/v1/bindings/allocate", self._allocate),
            web.route("POST", "/v1/bindings/map-e", self._map_rule),
            web.route("POST", "/v1/bindings/kea", self._reservations),
        ]

    async def _list_pools(self, request: web.Request) -> web.Response:
        Query(request)
        async with self._quota.taken(request):
            survey = await self._allocator.survey()
        return web.json_response({"pools": [pools.describe(p) | counts._asdict() for p, counts in survey]})

    async def _add_pool(self, request: web.Request) -> web.Response:
        dry_run, name = Query(request, "dry_run").flag("dry_run"), _pool_name(request.match_info["name"])
        keys = ("prefix", "psid_length", "psid_offset", "br", "rest", "overwrite")
        fields = documents.Fields(await body(request), "the body", keys)
        length, rest = fields.number("psid_length", 16), fields.number("rest", pools.MAX_REST)
        pool = Pool(
            name,
            fields.required("prefix", fields.parsed("prefix", parse_ipv4_prefix)),
            PortLayout(
                pools.DEFAULT_PSID_LENGTH if length is None else length, fields.number("psid_offset", 16) or 0
            ),
            edits.chosen_br(self._transactions.table, fields.parsed("br", parse_ipv6)),
            pools.DEFAULT_REST if rest is None else rest,
        )
        intent, overwrite = self._transactions.intent, bool(fields.get("overwrite", bool))
        for instance in intent.settings.instances:
            for own in (instance.ipv4.ip, instance.ipv4.next_hop_ip):
                if own is not None and own in pool.prefix:
                    raise ConflictError(f"{pool.prefix} holds {own}, the lwAFTR's or its next hop's address")
        outcome = await self._transactions.edit(
            lambda _, records: pools.add(records, pool, intent.rfc_port_exclusion, overwrite), dry_run
        )
        document = head_of(outcome, dry_run) | {"pool": pools.describe(pool)}
        return web.json_response(document, status=status_of(outcome))

    async def _remove_pool(self, request: web.Request) -> web.Response:
        dry_run, name = Query(request, "dry_run").flag("dry_run"), _pool_name(request.match_info["name"])
        outcome = await self._transactions.edit(lambda _, records: pools.remove(records, name), dry_run)
        document = head_of(outcome, dry_run) | {"pool": json.loads(outcome.step.edits[0].before or "")}
        return web.json_response(document, status=status_of(outcome))

    async def _allocate(self, request: web.Request) -> web.Response:
        dry_run = Query(request, "dry_run").flag("dry_run")
        fields = documents.Fields(await body(request), "the body", ("b4", "pool", "reference"))
        b4 = fields.required("b4", fields.parsed("b4", parse_b4))
        if b4.is_multicast or not int(b4.network_address):
            raise InputError(f"no B4 can be at {b4.network_address}")
        wish = Wish(b4, fields.parsed("pool", _pool_name), fields.reference() or None)
        softwire, outcome = await self._allocator.allocate(wish, dry_run)
        records, rule = outcome.intent.records, outcome.intent.rfc_port_exclusion
        document = head_of(outcome, dry_run) | {
            "new": bool(outcome.change),
            "binding": json.loads(documents.softwire_json(softwire, references.of(records, softwire))),
            "ports": documents.port_ranges(softwire, rule),
        }
        return web.json_response(document, status=status_of(outcome))

    async def _map_rule(self, request: web.Request) -> web.StreamResponse:
        def plan(table: BindingTable, _: Records) -> Step:
            if remove:
                return Step(edits.without_rule(table, rule))
            return Step(edits.with_rule(table, rule, edits.chosen_br(table, br), overwrite))

        dry_run = Query(request, "dry_run").flag("dry_run")
        keys = ("ipv4_prefix", "ipv6_prefix", "ea_bits", "psid_offset", "br", "overwrite", "remove")
        fields = documents.Fields(await body(request), "the body", keys)
        offset, br = fields.number("psid_offset", 16), fields.parsed("br", parse_ipv6)
        overwrite, remove = bool(fields.get("overwrite", bool)), fields.get("remove", bool)
        rule = MapRule(
            fields.required("ipv4_prefix", fields.parsed("ipv4_prefix", parse_ipv4_prefix)),
            fields.required("ipv6_prefix", fields.parsed("ipv6_prefix", parse_ipv6_prefix)),
            fields.required("ea_bits", fields.number("ea_bits", MAX_EA_BITS)),
            DEFAULT_MAP_OFFSET if offset is None else offset,
        )
        edits.check_room(edits.Usage(rule.size, rule.ipv4.num_addresses, 1), self._transactions.room)
        async with self._quota.taken(request):
            outcome = await self._transactions.edit_large(plan, dry_run)
            if rule.layout.offset and not remove and not outcome.intent.rfc_port_exclusion:
                outcome.warnings.append(PORT_RULE_WARNING)
            return await large_outcome(request, outcome, head_of(outcome, dry_run), every=False)

    async def _reservations(self, request: web.Request) -> web.StreamResponse:
        def plan() -> tuple[list[kea.Reservation], list[str]]:
            file.seek(0)
            clients = parse_clients(file.read(), query.get("name", str) or "the upload")
            reference_of = references.lookup(intent.records) or (lambda _: None)
            return kea.plan_reservations(intent.bindings, reference_of, clients, length)

        query, store = Query(request, "prefix_length", "name"), self._transactions.store.path
        length = query.get("prefix_length", within((1, 64))) or kea.DEFAULT_PREFIX_LENGTH
        async with self._quota.taken(request):
            with tempfile.TemporaryFile(dir=store and store.parent, buffering=0) as file:
                await receive(request, file)
                intent = self._transactions.intent
                reservations, warnings = await asyncio.to_thread(plan)
            head = {"count": len(reservations), "warnings": warnings}
            lines = documents.with_list(head, "reservations", map(kea.reservation_json, reservations))
            headers = {"Content-Type": JSON, "X-Total-Count": str(len(reservations))}
            return await stream(request, web.StreamResponse(headers=headers), lines)


def _pool_name(text: str) -> str:
    if not re.fullmatch(r"\w[\w.-]{0,63}", text, re.ASCII):
        raise InputError(f"{quote(text)} is not a pool's name: use up to 64 of A-Z, a-z, 0-9, _ . and -")
    return text
