"""`lwaftr run`."""

import contextlib
import math
import os
import sys
from pathlib import Path

import click

from lwaftr._cli._log import logged_progress, start_log
from lwaftr._cli._options import FILE, behaviour_option, cpu_option, target_option
from lwaftr._cli._remote import progress_bar
from lwaftr._cli._snabb_flags import snabb_flags
from lwaftr._cli.route_agent import RouteTable
from lwaftr._client import socket_path

_NODE_CHARACTERS = 200


def _node_name(place: Path) -> str:
    return ascii(f"{os.uname().nodename}:{place.absolute()}")[1:-1][-_NODE_CHARACTERS:]


def _together(**options: object) -> bool:
    """Whether these options are given. Some without the others is an error."""
    if any(options.values()) and not all(options.values()):
        raise click.UsageError(f"{', '.join('--' + name.replace('_', '-') for name in options)} go together")
    return all(options.values())


@click.command()
@target_option
@behaviour_option
@click.option("-c", "--conf", "conf_option", type=FILE, help="The configuration, in place of CONF.")
@click.option("-n", "--name", help="The name by which `lwaftr config` finds it, in place of the file's.")
@click.option("--v4", "--v4-pci", metavar="DEV", help="The IPv4 side: a Linux interface or a PCI address.")
@click.option("--v6", "--v6-pci", metavar="DEV", help="The IPv6 side.")
@click.option(
    "--on-a-stick",
    "stick",
    metavar="[DEV]",
    is_flag=False,
    flag_value="",
    help="Use one port for both sides. DEV is left out with --switch or --veths.",
)
@click.option("--veths", is_flag=True, help="Make veths, whatever devices the configuration names.")
@click.option("--host-interface", metavar="NAME", help="Share the ports with Linux, by NAME-v4 and NAME-v6.")
@click.option("--mirror", metavar="TAP", help="Copy to this interface the frames that `monitor` chooses.")
@cpu_option
@click.option("--busy-poll", is_flag=True, help="Never let the softswitch sleep, for the lowest latency.")
@click.option("--xdp", is_flag=True, help="Drive Linux interfaces by AF_XDP, where they can be.")
@click.option("--state", type=FILE, metavar="DIR", help="Keep bindings, filters and history in this folder.")
@click.option(
    "--store", metavar="URL", envvar="LWAFTR_STORE", help="Share the store with other nodes, in PostgreSQL."
)
@click.option("--node", metavar="NAME", help="This node's name among them, in place of HOST:STATE.")
@click.option(
    "--withdraw-after",
    type=click.FloatRange(min=0),
    metavar="SECONDS",
    help="Withdraw the routes once --store has not been reached for this long.",
)
@click.option("--accept-store", is_flag=True, help="Go on from a store that lacks changes made earlier.")
@click.option("--socket", type=FILE, help="Serve the API on this Unix socket.")
@click.option("--instance", "instances", multiple=True, metavar="NAME", help="One for all, or one a switch.")
@click.option("--switch", "switches", multiple=True, metavar="ADDR", help="A running switch. Repeatable.")
@click.option("--device-id", type=click.IntRange(0, 2**64 - 1), metavar="N", help="In place of the target's.")
@click.option(
    "--slow-path-port",
    type=click.IntRange(min=0),
    metavar="N",
    help="The port of each --switch that is cabled to `lwaftr slow-path`.",
)
@click.option("--wait", is_flag=True, help="Start even if no --switch can be reached yet.")
@click.option("--standby", is_flag=True, help="Wait while a --switch has a controller, then take over.")
@click.option(
    "--routes",
    type=RouteTable(),
    help="Offer the pool and the BR addresses to BIRD or FRR in this kernel table: 1 to 252, or main.",
)
@click.option("--route-agent", type=FILE, metavar="SOCKET", help="A running `lwaftr route-agent`.")
@click.option("--tls-cert", type=FILE, help="The controller's certificate, for --switch.")
@click.option("--tls-key", type=FILE, help="Its private key.")
@click.option("--tls-ca", type=FILE, help="The authority that signs the switches' certificates.")
@click.option("--listen", metavar="HOST:PORT", help="Serve the API over TLS too.")
@click.option("--api-cert", type=FILE, help="The certificate for --listen.")
@click.option("--api-key", type=FILE, help="Its private key.")
@click.option("--api-token-file", type=FILE, help="The tokens for --listen: lines of NAME TOKEN [read-only].")
@click.option(
    "--max-removal",
    type=click.IntRange(0, 100),
    metavar="PERCENT",
    help="Refuse a change that removes more of the softwires.",
)
@click.option("--metrics-listen", metavar="HOST:PORT", help="Serve /metrics and /healthz, without a token.")
@click.option("-D", "--duration", type=float, metavar="SECONDS", help="Stop after forwarding this long.")
@snabb_flags
@click.argument("conf", type=FILE, required=False)
def command(
    target_name: str,
    behaviour: str | None,
    conf_option: Path | None,
    name: str | None,
    v4: str | None,
    v6: str | None,
    stick: str | None,
    veths: bool,
    host_interface: str | None,
    mirror: str | None,
    cpus: list[int],
    busy_poll: bool,
    xdp: bool,
    state: Path | None,
    store: str | None,
    node: str | None,
    withdraw_after: float | None,
    accept_store: bool,
    socket: Path | None,
    instances: tuple[str, ...],
    switches: tuple[str, ...],
    device_id: int | None,
    slow_path_port: int | None,
    wait: bool,
    standby: bool,
    routes: int | None,
    route_agent: Path | None,
    tls_cert: Path | None,
    tls_key: Path | None,
    tls_ca: Path | None,
    listen: str | None,
    api_cert: Path | None,
    api_key: Path | None,
    api_token_file: Path | None,
    max_removal: int | None,
    metrics_listen: str | None,
    duration: float | None,
    conf: Path | None,
) -> None:
    """Run the lwAFTR until it is stopped.

    It starts a switch on the devices given, or else on the configuration's, or else on veths of its own.
    With --switch (HOST:PORT or unix:PATH) it drives switches that are running already. Without --state,
    changes made while it runs are gone when it stops.
    """
    if stick and not (conf or conf_option) and Path(stick).is_file():
        stick, conf = "", Path(stick)
    path = conf or conf_option
    if path is None or (conf and conf_option):
        raise click.UsageError("give one configuration file")
    devices = [each for each in (v4, v6, stick) if each]
    if _together(v4=v4, v6=v6) and stick is not None:
        raise click.UsageError("give either --v4 and --v6, or --on-a-stick")
    if veths and devices:
        raise click.UsageError("give either devices or --veths")
    if switches and (devices or veths or cpus or busy_poll or xdp):
        raise click.UsageError("a running switch has its devices and CPUs already: leave them out")
    if not switches and (wait or tls_cert or device_id not in (None, 1) or slow_path_port is not None):
        raise click.UsageError("--wait, --device-id, --slow-path-port and the --tls options are for --switch")
    if not store and (node or withdraw_after is not None):
        raise click.UsageError("--node and --withdraw-after are for --store")
    if node and not (node.isprintable() and len(node) <= _NODE_CHARACTERS):
        raise click.UsageError(f"a node's name has up to {_NODE_CHARACTERS} printable characters")
    if standby and not switches:
        raise click.UsageError("--standby is for a --switch that another controller drives")
    if routes and len(switches) > 1:
        raise click.UsageError("--routes is for a node with one switch")
    if route_agent and not routes:
        raise click.UsageError("--route-agent needs --routes")
    if len(set(switches)) < len(switches):
        raise click.UsageError("a --switch is given twice")
    if duration is not None and not 0 <= duration < math.inf:
        raise click.UsageError("the duration must be a number of seconds")
    _together(tls_cert=tls_cert, tls_key=tls_key, tls_ca=tls_ca)
    _together(listen=listen, api_cert=api_cert, api_key=api_key, api_token_file=api_token_file)

    from lwaftr._formats import load_target
    from lwaftr._p4runtime import Endpoint
    from lwaftr._service import (
        ConfigurationFile,
        Membership,
        Options,
        listen_on,
        open_remote,
        open_tap,
        read_tls,
        run,
    )
    from lwaftr._switches import Scheduling, host_taps

    tls = read_tls(tls_ca, tls_cert, tls_key) if tls_ca and tls_cert and tls_key else None
    host = [] if host_interface is None else host_taps(host_interface)
    target = load_target(target_name, slow_path_port, bool(host))
    if xdp and target.launcher != "softswitch":
        raise click.UsageError("--xdp is for the softswitch")
    device_id = target.device_id if device_id is None else device_id
    context = click.get_current_context()
    options = Options(
        source=ConfigurationFile(path, behaviour, target, name, max_removal),
        socket=socket_path(socket, state, name),
        state=state,
        remote=open_remote(listen, api_cert, api_key, api_token_file)
        if listen and api_cert and api_key and api_token_file
        else None,
        monitoring=listen_on(metrics_listen) if metrics_listen else None,
        instances=instances,
        switches=[Endpoint(address, device_id, tls) for address in switches],
        wait=wait,
        devices=devices,
        veths=veths,
        host=host,
        stick=stick is not None,
        scheduling=Scheduling(cpus, len(cpus) or 1, busy_poll, xdp),
        duration=duration,
        accept_store=accept_store,
        shared=Membership(store, node or _node_name(state or socket_path(socket, state)), withdraw_after)
        if store
        else None,
        standby=standby,
        route_table=routes,
        route_agent=route_agent,
        mirror_tap=None if mirror is None else context.with_resource(open_tap(mirror, target)),
    )
    start_log()
    with contextlib.ExitStack() as starting:
        show = starting.enter_context(progress_bar()) if sys.stderr.isatty() else logged_progress()

        def announce(line: str) -> None:
            starting.close()
            # The output may be a file on a full disk.
            with contextlib.suppress(OSError):
                os.write(1, f"{line}\n".encode(errors="surrogateescape"))

        run(options, show, announce)
