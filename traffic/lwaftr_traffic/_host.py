"""Drives the host generator, the DPDK program in _c/."""

import os
import struct
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from cached_build import BuildError, build, read_sources
from lwaftr._domain import InputError, LwaftrError
from lwaftr_traffic._child import Child
from lwaftr_traffic._devices import interface_line_rate, require_interface
from lwaftr_traffic._plan import Plan, Stream
from lwaftr_traffic._steps import Counts, PortTally, Tally
from p4softswitch import pci_obstacle

_RECORD = struct.Struct("=HHHBB?x32s")
_LINK_HEADER = 18
_KERNEL_RING_BYTES = 16 << 20


class HostGenerator:
    name = "host"

    def __init__(self, plan: Plan, child: Child) -> None:
        self.plan, self._child = plan, child
        self.line_rates: Sequence[float | None] = [
            interface_line_rate(device.address) if device.kind == "kernel" else rate or None
            for device, rate in zip(plan.devices, child.read_json(120)["line_rates"], strict=True)
        ]

    def offer(self, seconds: float, pps: Sequence[float]) -> Counts:
        reply = self._child.ask(" ".join(map(str, (seconds, *pps))), seconds + 60)
        return Counts([Tally(**s) for s in reply["streams"]], [PortTally(**p) for p in reply["ports"]])


def executable() -> Path:
    try:
        return build("generator", read_sources(Path(__file__).with_name("_c")), flags=["-lm"])
    except BuildError as error:
        raise LwaftrError(f"cannot build the generator: {error}") from None


@contextmanager
def host_generator(plan: Plan, cpu: int | None = None) -> Iterator[HostGenerator]:
    allowed = sorted(os.sched_getaffinity(0))
    if cpu is not None and cpu not in allowed:
        raise InputError(f"CPU {cpu} is not one of this process's: {', '.join(map(str, allowed))}")
    longest = [plan.longest_packet(port) for port in range(len(plan.devices))]
    for device, length in zip(plan.devices, longest, strict=True):
        if device.kind == "kernel":
            require_interface(device.address, length)
        if device.kind == "nic" and (obstacle := pci_obstacle(device.address)):
            raise InputError(obstacle)
        if device.kind == "memif" and not Path(device.address).is_socket():
            raise LwaftrError(f"{device}: no such socket; start the device first")
    frame_length = max(longest) + _LINK_HEADER

    cpus = ",".join(map(str, allowed if cpu is None else [cpu]))
    eal = [f"--lcores=0@({cpus})", "--no-telemetry", "--log-level=error"]
    if any(device.kind == "nic" for device in plan.devices):
        eal += ["--in-memory"]
    else:
        eal += ["--no-huge", "--no-pci", "--no-shconf", "-m", "128"]
    arguments = [str(frame_length)]
    for port, device in enumerate(plan.devices):
        name = device.address
        if device.kind == "nic":
            eal.append(f"--allow={name}")
        elif device.kind == "kernel":
            name = f"net_af_packet{port}"
            eal.append(f"--vdev={name},iface={device.address},{_kernel_ring(frame_length)}")
        arguments += ["port", device.kind, name, str(device.index), str(device)]

    with tempfile.TemporaryDirectory(prefix="lwaftr-plan-") as folder:
        for n, stream in enumerate(plan.streams):
            _write_plan(Path(folder, str(n)), stream)
            arguments += ["stream", str(stream.port), f"{folder}/{n}"]
        command = [str(executable()), *eal, "--", *arguments]
        with Child("the generator", command, env={"RUNTIME_DIRECTORY": folder}) as child:
            try:
                yield HostGenerator(plan, child)
            finally:
                child.hang_up()


def _kernel_ring(frame_length: int) -> str:
    # A slot starts with the kernel's own header, and four make whole pages.
    slot = -(-(frame_length + 128) // 1024) * 1024
    return f"framesz={slot},blocksz={4 * slot},framecnt={_KERNEL_RING_BYTES // (4 * slot) * 4}"


def _write_plan(path: Path, stream: Stream) -> None:
    with path.open("wb") as file:
        file.write(struct.pack("=I", len(stream.frames)))
        for frame, (offset, length, version, port, ends) in zip(stream.frames, stream.answers, strict=True):
            file.write(
                _RECORD.pack(len(frame), offset, length, version, port, bool(ends), ends or b"") + frame
            )
