"""Which writes a change of filter comes to."""

import asyncio
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

from lwaftr._domain import FilterSlot, FilterSource
from lwaftr._filters import CompiledFilter, Row
from lwaftr._formats import load, load_target
from lwaftr._p4runtime import Tables
from lwaftr._switches import Reconciler
from lwaftr._tables import acl, checked_schema, load_pipeline, make_intent


def test_a_filter_that_differs_only_in_its_verdicts_is_written_to_the_other_bank():
    target, slot = load_target("softswitch"), FilterSlot.IPV4_INGRESS
    example = load(Path(__file__).parents[2] / "examples/lwaftr.toml")
    intent = make_intent(target, example.settings, example.bindings)
    client = SimpleNamespace(write=lambda updates: asyncio.sleep(0))
    tables = Tables(client, checked_schema(load_pipeline(target).p4info))
    reconciler, held = Reconciler(tables, target), []
    for permit in (False, True):
        filters = {slot: CompiledFilter(FilterSource(""), slot, (Row((("protocol", 6, 255),), permit),))}
        asyncio.run(reconciler.hold_settings(replace(intent, filters=filters), intent.settings.instances[0]))
        held += [(key.bank, type(action)) for key, action in tables.held(acl.TABLES[slot]).items()]
    assert held == [(1, acl.Deny), (0, acl.Permit)]
