"""Translates the JSON that p4c-bm2-ss writes into C for the runtime in `_c`.

Only numbers pass from the JSON into the C: every identifier is made here. Whatever the translator does not
implement is refused by name. BMv2's simple_switch defines the meaning of everything that it does.
"""

import json

from finsy.proto import p4i

from p4softswitch._translate.pipeline import pipeline_source
from p4softswitch._translate.values import ProgramError

__all__ = ["ProgramError", "translate"]


def translate(device_config: bytes, p4info: p4i.P4Info) -> str:
    try:
        return pipeline_source(json.loads(device_config), p4info)
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError) as error:
        raise ProgramError(f"the device config is not valid BMv2 JSON: {error!r:.200}") from error
