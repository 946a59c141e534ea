"""Bindings, settings, targets, times and errors: the values that every other layer speaks of."""

from lwaftr._domain import blocklists
from lwaftr._domain.bindings import BindingTable, Change, Revision
from lwaftr._domain.blocklists import Blocklist, Match
from lwaftr._domain.errors import (
    EXIT_NOT_EVERYWHERE,
    EXIT_NOT_FOUND,
    EXIT_UNHEALTHY,
    BusyError,
    ConflictError,
    InputError,
    LwaftrError,
    NotFoundError,
    OutOfMemoryError,
    RolledBackError,
    StoreError,
    SwitchError,
    UnavailableError,
    UnconfirmedError,
)
from lwaftr._domain.mapping import DEFAULT_MAP_OFFSET, MAX_EA_BITS, MapRule, b4_in, derived_from
from lwaftr._domain.packed import (
    RECORD,
    RECORD_BYTES,
    Packed,
    br_runs,
    by_address,
    columns,
    from_fields,
    pack,
    psids_in,
    unpack,
)
from lwaftr._domain.pools import SYSTEM_PORTS, Pool, usable_psids
from lwaftr._domain.prefixes import IPV6_PREFIX, last_within, make_prefix, shorter_than, split_prefix
from lwaftr._domain.records import ATTACHED, FILTER, Author, Edit, Records, Step, attached_key, attached_place
from lwaftr._domain.settings import (
    PRESETS,
    Behaviour,
    FilterSlot,
    FilterSource,
    FilterTexts,
    Instance,
    Interface,
    Policy,
    Settings,
    StateLimits,
)
from lwaftr._domain.softwire import PortLayout, Softwire
from lwaftr._domain.subscribers import (
    LIMIT,
    SUSPENSION,
    Restriction,
    Selector,
    Traffic,
    counting_edit,
    format_rate,
    is_counting,
    restricted_keys,
)
from lwaftr._domain.target import Extra, Limits, Ports, Sizes, Target, Tofino, on_a_stick
from lwaftr._domain.times import format_time, parse_time, read_time
