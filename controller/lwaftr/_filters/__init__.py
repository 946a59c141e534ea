"""Compiles pflang, the language of tcpdump, to the rows of the pipeline's ACL tables.

text -> `lexer` -> `dialect`, `clauses` -> `libpcap` (a BPF program a clause)
     -> `flow` (a formula of comparisons) -> `symbolic` (a decision list a comparison)
     -> `evaluation` (one list) -> `compiler` -> rows
"""

from lwaftr._filters.clauses import parse
from lwaftr._filters.compiled import CompiledFilter, Row
from lwaftr._filters.compiler import compile_filter
from lwaftr._filters.frames import Kind, kind_of, untagged
from lwaftr._filters.key import ARP, ARP_FOR_IPV4, DEEP_FIELDS, IPV4, IPV6, TCP, is_ipv6, key_of
