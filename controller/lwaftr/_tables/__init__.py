"""What the P4 program means: a typed module for each of its tables, its verdicts and its counters."""

from lwaftr._tables import (
    accounts,
    acl,
    addresses,
    arrival,
    blocked,
    brs,
    captures,
    departure,
    dispatch,
    host,
    limits,
    record,
    settings,
    softwires,
    state,
)
from lwaftr._tables.acl import filter_capacity
from lwaftr._tables.arrival import conclusion
from lwaftr._tables.counters import (
    ALWAYS_REPORTED,
    HEARTBEAT_CELL,
    Balance,
    Tally,
    balance,
    name_counters,
    tallies,
)
from lwaftr._tables.dispatch import NextHops, punted_reasons
from lwaftr._tables.intent import (
    Intent,
    check_capacity,
    compile_for,
    make_intent,
    packet_in_frame,
    with_effective_mtus,
)
from lwaftr._tables.pipeline import SETTING_TABLES, checked_schema, load_pipeline
from lwaftr._tables.plan import BINDS, AddressRows, address_rows, is_to_blame, plan_writes
from lwaftr._tables.settings import max_mss
from lwaftr._tables.verdicts import REENTRY_BYTES, REENTRY_ETHER_TYPE, Origin, Outcome, Reason, Side, Step
