"""Configuration and binding files, read into `Settings` and a `BindingTable` and written from them.

`text` turns bytes into text and `read` recognises the format. Each format's module parses its syntax into the
nodes of `tree`, which checks keys and gives every fault a line. Softwires bypass the tree, to stay fast.
"""

from lwaftr._config.read import load, parse_bindings, read_bindings
from lwaftr._config.tree import Configuration
from lwaftr._config.values import format_ipv4, format_ipv6, parse_ipv4, parse_ipv6
from lwaftr._config.write import format_bindings, write_configuration

__all__ = [
    "Configuration",
    "format_bindings",
    "format_ipv4",
    "format_ipv6",
    "load",
    "parse_bindings",
    "parse_ipv4",
    "parse_ipv6",
    "read_bindings",
    "write_configuration",
]
