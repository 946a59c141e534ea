"""From a pushed pipeline to the shared object that the datapath loads."""

import hashlib
from pathlib import Path

from finsy.proto import p4r

from cached_build import Generated, Sources, build
from p4softswitch._translate import translate

_PACKAGE = Path(__file__).parent
_HEADERS = ("pipeline.h", "frame.h", "lookup.h", "prefix_lookup.h", "externs.h", "packet.h")
# Packing neighbouring scalars into vectors costs this code more than it saves.
# The second lets a prefetch pass lose the lookups that it does not need. Tracking so many variables for a
# debugger takes long.
_FLAGS = ("-fno-tree-slp-vectorize", "-ffinite-loops", "-g1")
# Together a tenth faster on Skylake, which spills to mask registers and swaps bytes on loading only slowly,
# and does not cache a decoded jump that crosses 32 bytes.
_TUNING = ("-mno-avx512f", "-mno-movbe", "-Wa,-mbranches-within-32B-boundaries")
_ON_EVERY_CORE = "-flto=auto"


def compile_program(config: p4r.ForwardingPipelineConfig) -> Path:
    translator = (path.read_bytes() for path in sorted((_PACKAGE / "_translate").glob("*.py")))
    inputs = (config.p4_device_config, config.p4info.SerializeToString(deterministic=True), *translator)
    digest = "".join(hashlib.sha256(part).hexdigest() for part in inputs)
    sources: Sources = {
        **{name: (_PACKAGE / "_c" / name).read_text() for name in _HEADERS},
        "program.c": Generated(digest, lambda: translate(config.p4_device_config, config.p4info)),
    }
    return build("program", sources, shared=True, flags=_FLAGS, tuning=(*_TUNING, _ON_EVERY_CORE))
