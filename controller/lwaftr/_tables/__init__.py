"""What the P4 program means: its verdicts, its counters, and the rows that express a configuration."""

from lwaftr._tables import rows
from lwaftr._tables.counters import (
    ALWAYS_REPORTED,
    DROP_NAMES,
    Tally,
    is_punted,
    leaves_by_wire,
    name_counters,
    tallies,
)
from lwaftr._tables.intent import (
    Intent,
    check_capacity,
    compile_for,
    filter_capacity,
    make_intent,
    with_effective_mtus,
)
from lwaftr._tables.pipeline import load_pipeline
from lwaftr._tables.rows import (
    PUNT_BURST,
    NextHops,
    address_parameters,
    dispatch_rows,
    filter_control,
    filter_rows,
    next_hops_in,
    punt_rates,
    softwire_key,
)
from lwaftr._tables.verdicts import REENTRY_ETHER_TYPE, Injection, Outcome, Reason, Side, Step
