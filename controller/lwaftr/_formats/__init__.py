"""Configuration and binding files, read into `Settings` and a `BindingTable` and written from them.

`text` turns bytes into text and `read` recognises the format. Each format's module parses its syntax into the
nodes of `tree`, which checks keys and gives every fault a line. Softwires bypass the tree, to stay fast.
"""

from lwaftr._formats import kea, limits, references, snabb, text, values, yang, yang_entries, yang_json
from lwaftr._formats.blocklists import (
    format_prefix,
    parse_blocklist,
    parse_expiry,
    parse_list_name,
    parse_prefix,
)
from lwaftr._formats.device_config import PACKERS, PROGRAM, read_output
from lwaftr._formats.dhcp_clients import parse_clients
from lwaftr._formats.doubts import doubts
from lwaftr._formats.faults import Faults
from lwaftr._formats.generate import generate_softwires
from lwaftr._formats.limits import MAX_BINDINGS, MAX_FILE_BYTES
from lwaftr._formats.map_rules import PORT_RULE_WARNING
from lwaftr._formats.prefixes import parse_b4, parse_ipv4_prefix, parse_ipv6_prefix
from lwaftr._formats.read import load, parse_bindings, read_bindings, read_configuration, read_either
from lwaftr._formats.references import parse_reference
from lwaftr._formats.subscribers import checked_rate, parse_rate, parse_selector
from lwaftr._formats.target import DIGEST, HOST_PORTS, SLOW_PATH_PORT, load_target
from lwaftr._formats.tree import Configuration, Node
from lwaftr._formats.values import (
    format_ipv4,
    format_ipv6,
    parse_ipv4,
    parse_ipv6,
    parse_seconds,
    quote,
    unknown,
    within,
)
from lwaftr._formats.write import (
    configuration_files,
    format_bindings,
    format_settings,
    format_with_references,
    write_configuration,
    write_files,
)
