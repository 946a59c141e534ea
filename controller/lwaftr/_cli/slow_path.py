"""`lwaftr slow-path`."""

import click

from cached_build import BuildError
from lwaftr._cli._options import cpu_option
from lwaftr._domain import LwaftrError
from lwaftr._slowpath import Punt, losses
from lwaftr._tables import Reason
from lwaftr_slowpath import library
from p4softswitch._cable import run_cable
from p4softswitch._ports import Port, StartError, parse_port

# The longest frame of any target, encapsulated, after the slow path's own header.
_LINK_MTU = 9300


@click.command()
@cpu_option
@click.option("--busy-poll", is_flag=True, help="Never sleep, for the lowest latency.")
@click.option("--wait", is_flag=True, help="Wait for a device that is not there yet.")
@click.argument("device")
def command(cpus: list[int], busy_poll: bool, wait: bool, device: str) -> None:
    """Serve the slow path of a switch that is cabled to DEVICE.

    DEVICE is a Linux interface or a PCI address. Give the switch's port to `lwaftr run --slow-path-port`. All
    settings come from the controller, through the switch.
    """
    if len(cpus) > 1:
        raise click.UsageError("the slow path runs on one CPU")
    try:
        run_cable(
            [parse_port(f"0={device}"), Port(1, "plugin", str(library()))],
            cpus[0] if cpus else None,
            mtu=_LINK_MTU,
            wait=wait,
            busy_poll=busy_poll,
            ready=lambda: click.echo(f"the slow path is on {device}"),
            tell_of_losses=lambda frames: Punt(losses(frames), Reason.TO_SLOW_PATH).pack(),
        )
    except (StartError, BuildError) as error:
        raise LwaftrError(str(error)) from None
