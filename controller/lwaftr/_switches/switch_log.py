"""The log file of the service's own switch. It is no pipe, as the switch may outlive its reader."""

import asyncio
import logging
import os
import re
from pathlib import Path

_log = logging.getLogger(__name__)
_POLL_SECONDS = 0.25
_STAMPED = re.compile(r"\d{4}-\S+ (INFO|WARNING) (.*)")
# The health model says these itself.
_ABOUT_HEALTH = ("port ", "worker ", "the forwarding process ", "no longer so: ")


async def relay(path: Path, offset: int) -> None:
    """Repeat the switch's messages from `offset` on. Lines without a stamp are DPDK's, or last words."""
    with path.open("rb") as file:
        file.seek(offset)
        unfinished = b""
        while True:
            *lines, unfinished = (unfinished + file.read()).split(b"\n")
            for line in (each.decode(errors="replace") for each in lines):
                if stamped := _STAMPED.fullmatch(line):
                    if not stamped[2].startswith(_ABOUT_HEALTH):
                        _log.log(logging.getLevelNamesMapping()[stamped[1]], "switch: %s", stamped[2])
                elif line and "LWAFTR_DPDK_LOG" in os.environ:
                    _log.info("switch: %s", line)
            await asyncio.sleep(_POLL_SECONDS)


def last_words(path: Path) -> str:
    lines = path.read_text(errors="replace").strip().splitlines() if path.exists() else []
    return " ".join(line for line in lines[-3:] if not _STAMPED.fullmatch(line))
