"""The hash table behind exact matches, on its own."""

import subprocess
from pathlib import Path

import pytest

import p4softswitch
from cached_build import build, read_sources

_CHURN = Path(__file__).with_name("store_churn.c")
_NEEDED = ("store.c", "store.h", "support.c", "support.h", "lookup.h", "pipeline.h")


@pytest.mark.parametrize("changes_per_commit", [1, 3000])
@pytest.mark.parametrize("n_keys", [5, 1000, 120_000])
def test_lookups_do_not_age(n_keys, changes_per_commit):
    runtime = read_sources(Path(p4softswitch.__file__).with_name("_c"))
    sources = {name: runtime[name] for name in _NEEDED} | {"main.c": _CHURN.read_text()}
    command = [build("store-churn", sources), *map(str, (n_keys, 60_000, changes_per_commit))]
    aged, fresh = subprocess.run(command, check=True, capture_output=True).stdout.splitlines()
    assert aged == fresh
