"""From a pushed pipeline to the shared object that the datapath loads."""

import hashlib
from pathlib import Path

from finsy.proto import p4r

from p4softswitch._native import Generated, Sources, build
from p4softswitch._translate import translate

_PACKAGE = Path(__file__).parent
_HEADERS = ("pipeline.h", "lookup.h", "packet.h")
# Packing neighbouring scalars into vectors costs this code more than it saves.
_FLAGS = ("-fno-tree-slp-vectorize",)


def compile_program(config: p4r.ForwardingPipelineConfig) -> Path:
    translator = (path.read_bytes() for path in sorted((_PACKAGE / "_translate").glob("*.py")))
    inputs = (config.p4_device_config, config.p4info.SerializeToString(deterministic=True), *translator)
    digest = "".join(hashlib.sha256(part).hexdigest() for part in inputs)
    sources: Sources = {
        **{name: (_PACKAGE / "_c" / name).read_text() for name in _HEADERS},
        "program.c": Generated(digest, lambda: translate(config.p4_device_config, config.p4info)),
    }
    return build("program", sources, shared=True, flags=_FLAGS)
