"""A P4Runtime test runs on the softswitch and, as a check on the test, on BMv2."""

import pytest
from softswitch_rig import Bmv2, Client, Softswitch, needs_bmv2


@pytest.fixture(scope="module", params=[Softswitch, pytest.param(Bmv2, marks=needs_bmv2)])
def kind(request):
    return request.param


@pytest.fixture(scope="module")
def switch(kind):
    with kind() as started:
        yield started


@pytest.fixture
def client(switch):
    with Client(switch.address, "tables") as connected:
        yield connected


def pytest_collection_modifyitems(items):
    for item in items:
        for mark in item.iter_markers("bmv2_departs"):
            if item.callspec.params["kind"] is Bmv2:
                item.add_marker(pytest.mark.xfail(reason=f"BMv2 {mark.args[0]}", strict=True))
