import contextlib

import pytest
from _postgres import Postgres


@pytest.fixture(scope="session")
def postgres():
    with contextlib.closing(Postgres(["--fsync=off"])) as server:
        yield server.start()


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def store(request):
    """`Lab(store)` runs its controllers on that kind of store. On PostgreSQL they are one cluster."""
    return request.getfixturevalue("postgres") if request.param == "postgresql" else None
