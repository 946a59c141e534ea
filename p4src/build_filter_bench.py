"""Compile the program of `lwaftr filter bench`, and write it beside the code that loads it.

    python p4src/build_filter_bench.py [--stale]

It takes the softswitch target's sizes. With --stale it only compares a digest, which needs no p4c.
"""

import hashlib
import json
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from build import SOURCES, _without_sources, defines, run_compiler

from lwaftr._domain import LwaftrError
from lwaftr_traffic._filter_bench.measure import FOLDER, bench_target

# What decides the parser and the two tables.
_SOURCES = (
    "filter_bench/main.p4",
    "core/headers.p4",
    "core/ipv4_parser.p4",
    "core/parser.p4",
    "core/filters.p4",
    "extras/deep-filters.p4",
)
DIGEST = FOLDER / "acl.digest"


def digest() -> str:
    sizes = [define for define in defines(bench_target()) if "FILTER" in define]
    text = "\0".join([*sizes, *((SOURCES / name).read_text() for name in _SOURCES)])
    return hashlib.sha256(text.encode()).hexdigest() + "\n"


def main() -> None:
    if sys.argv[1:] == ["--stale"]:
        if DIGEST.read_text() != digest():
            sys.exit(f"{DIGEST} is stale: run `make p4`")
        return
    target = replace(bench_target(), name="filter bench", architecture="filter_bench")
    with tempfile.TemporaryDirectory() as scratch:
        program, p4info = Path(scratch, target.device_config.name), Path(scratch, target.p4info.name)
        try:
            run_compiler(
                "p4c-bm2-ss", target, "--Wdisable=unused", "-o", program, "--p4runtime-files", p4info
            )
        except LwaftrError as error:
            sys.exit(str(error))
        tree = json.loads(program.read_text(), object_hook=_without_sources) | {"program": "filter_bench"}
        tree["__meta__"].pop("compiler", None)
        target.device_config.write_text(json.dumps(tree, separators=(",", ":")) + "\n")
        target.p4info.write_text(p4info.read_text())
    DIGEST.write_text(digest())


if __name__ == "__main__":
    main()
