"""A target's compiled pipeline, as it is pushed to a switch."""

import json
from typing import Any

from finsy.proto import p4i
from google.protobuf import text_format

from lwaftr._domain import InputError, Target, Tofino
from lwaftr._formats import DIGEST, PACKERS, read_output
from lwaftr._p4runtime import Pipeline, Schema, Table
from lwaftr._tables import (
    accounts,
    acl,
    addresses,
    arrival,
    blocked,
    brs,
    departure,
    dispatch,
    limits,
    settings,
    softwires,
    state,
)

_Tables = list[Table[Any, Any]]
SETTING_TABLES: _Tables = [arrival.TABLE, settings.TABLE, departure.TABLE, *acl.TABLES.values()]
_OTHER_TABLES: _Tables = [dispatch.TABLE, softwires.TABLE, *addresses.TABLES, brs.ADDRESSES, brs.INDICES]


def checked_schema(p4info: p4i.P4Info) -> Schema:
    """Refuse a P4Info whose tables differ from their modules here, before anything is written."""
    schema = Schema(p4info)
    for table in (*SETTING_TABLES, *_OTHER_TABLES):
        schema.codec(table)
    return schema


def load_pipeline(target: Target) -> Pipeline:
    try:
        device_config = _packed(target, target.tofino) if target.tofino else target.device_config.read_bytes()
        p4info = read_p4info(target)
    except OSError as error:
        raise InputError(f"cannot read the compiled pipeline: {error.strerror}", error.filename) from None
    if target.architecture == "v1model":
        return _resized(p4info, device_config, target)
    return Pipeline(p4info, device_config)


def read_p4info(target: Target) -> p4i.P4Info:
    try:
        return text_format.Parse(target.p4info.read_text(), p4i.P4Info(), allow_unknown_field=True)
    except (text_format.ParseError, UnicodeDecodeError) as error:
        raise InputError(f"not a P4Info in text format: {error}", target.p4info) from None


def _packed(target: Target, tofino: Tofino) -> bytes:
    """The P4Info is committed and the binary is not, so the binary may be of older sources."""
    output = read_output(target.device_config, tofino.chip)
    built, committed = target.device_config / DIGEST, target.p4info.with_name(DIGEST)
    if built.exists() and committed.exists() and built.read_bytes() != committed.read_bytes():
        cause = f"this was compiled from other sources than {target.p4info}: run `make tofino`"
        raise InputError(cause, target.device_config)
    return PACKERS[tofino.server](output)


def _resized(p4info: p4i.P4Info, device_config: bytes, target: Target) -> Pipeline:
    """On v1model the size of a table or an array is only a number, so it needs no compiler."""
    sizes = {
        "softwires": target.sizes.softwires,
        "sources": target.sizes.addresses,
        "destinations": target.sizes.addresses,
        **{table.name: target.blocklist_rows for table in blocked.PREFIXES},
        limits.TABLE.name: target.limit_rows,
        accounts.COUNTER: accounts.cells(accounts.capacity(target.sizes)).start,
        accounts.REGISTER: accounts.capacity(target.sizes),
        **state.register_sizes(target),
    }
    sized: list[p4i.Table | p4i.Counter | p4i.Register] = [
        *p4info.tables,
        *p4info.counters,
        *p4info.registers,
    ]
    stale = [each for each in sized if sizes.get(each.preamble.name, each.size) != each.size]
    if not stale:
        return Pipeline(p4info, device_config)
    for each in stale:
        each.size = sizes[each.preamble.name]
    try:
        program = json.loads(device_config)
        for control in program["pipelines"]:
            for entry in control["tables"]:
                entry["max_size"] = sizes.get(entry["name"], entry["max_size"])
        for entry in (*program["counter_arrays"], *program["register_arrays"], *program["meter_arrays"]):
            if size := sizes.get(entry.get("binding") or entry["name"]):
                entry["size"] = size
    except (ValueError, KeyError, TypeError):
        raise InputError("not a pipeline that p4c-bm2-ss wrote", target.device_config) from None
    return Pipeline(p4info, json.dumps(program).encode())
