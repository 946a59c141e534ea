"""The service's log on standard error, and the progress of its start where no terminal shows a bar."""

import contextlib
import logging
import sys
import time

from lwaftr._cli._remote import Progress

_REPEAT_SECONDS = 5


class _Handler(logging.Handler):
    """Looks up standard error each time, as a progress bar stands in for it while it shows."""

    def emit(self, record: logging.LogRecord) -> None:
        with contextlib.suppress(OSError):
            print(self.format(record), file=sys.stderr, flush=True)


def start_log() -> None:
    logging.basicConfig(
        format="%(asctime)s %(levelname)s %(message)s", datefmt="%Y-%m-%dT%H:%M:%S%z", handlers=[_Handler()]
    )
    for name in ("lwaftr", "cached_build"):
        logging.getLogger(name).setLevel(logging.INFO)


def logged_progress() -> Progress:
    """Logs each stage as it begins, and now and then how far it has come."""
    said: dict[str, float] = {}

    def show(stage: str, done: int, total: int | None) -> None:
        if stage not in said or time.monotonic() - said[stage] > _REPEAT_SECONDS:
            said[stage] = time.monotonic()
            logging.getLogger("lwaftr").info("%s%s", stage, f": {done:,} of {total:,}" if total else "")

    return show
