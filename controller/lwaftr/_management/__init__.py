"""The lwAFTR as YANG data, which is how `snabb config` sees it. Nothing here touches a store or a switch.

A *tree* holds a schema's data. Snabb's own schema is the native one: `settings` makes its tree from the
settings and lays the stored leaves over it, and `ietf` translates that tree to RFC 8676's and back. The
softwires are never copied into a tree: `softwires` lets the table stand in one.
"""

from lwaftr._management.alarms import Alarms, Condition
from lwaftr._management.amendments import Amendment, Verb, read_amendment
from lwaftr._management.ietf import export_ietf
from lwaftr._management.paths import Path, parse_path
from lwaftr._management.printing import FORMATS, render
from lwaftr._management.schemas import ALARMS, DEFAULT_SCHEMA, IETF, SNABB, Schema, schema_named
from lwaftr._management.settings import (
    SETTING,
    laid_over,
    overlaid,
    overruled,
    stored_settings,
    unplayed,
)
from lwaftr._management.softwires import Finder
from lwaftr._management.views import Switch, configuration_at, state_at
