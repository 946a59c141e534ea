"""A QEMU guest with four NICs of one model, joined in pairs by two cables that lead nowhere else."""

import contextlib
import json
import logging
import socket
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from lab_image import FOLDER, Image

MODELS = {
    "e1000e": "e1000e",
    "vmxnet3": "vmxnet3",
    "virtio": "virtio-net-pci,disable-legacy=on,iommu_platform=on,ats=on",
}
PATIENCE = 600
_KERNEL_OPTIONS = (
    "root=/dev/vda rw console=ttyS0 quiet intel_iommu=on hugepages=400 no_timer_check mitigations=off "
    "net.ifnames=0 systemd.unit=lab-agent.service systemd.default_timeout_start_sec=600"
)

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Nic:
    """Each is on a bus of its own, so that it has an IOMMU group of its own."""

    bus: int
    cable: int

    @property
    def address(self) -> str:
        return f"0000:{self.bus:02x}:00.0"

    @property
    def mac(self) -> str:
        return f"52:54:00:00:00:{self.bus:02x}"


NICS = V4, V6, FAR_V4, FAR_V6 = Nic(1, 4), Nic(2, 6), Nic(3, 4), Nic(4, 6)


class _JsonLines:
    def __init__(self, connection: socket.socket) -> None:
        connection.settimeout(2 * PATIENCE)
        self._connection, self._lines = connection, connection.makefile("rb")

    def send(self, **message: object) -> None:
        self._connection.sendall(json.dumps(message).encode() + b"\n")

    def receive(self) -> dict[str, Any]:
        if not (line := self._lines.readline()):
            raise RuntimeError(f"QEMU has ended; the guest's console is in {FOLDER}")
        return dict(json.loads(line))


class Guest:
    def __init__(self, model: str, agent: socket.socket, monitor: socket.socket) -> None:
        self.model, self._agent, self._monitor = model, _JsonLines(agent), _JsonLines(monitor)
        self._unanswered = 0
        self._command_qemu("qmp_capabilities")

    def attempt(self, script: str) -> tuple[int, str]:
        answer = self._ask_agent(script=script, seconds=PATIENCE)
        _log.info("%s\n%s(status %d)", script, answer["output"], answer["status"])
        return answer["status"], answer["output"]

    def run(self, script: str) -> str:
        status, output = self.attempt(script)
        if status:
            raise AssertionError(f"status {status} from: {script}\n{output}")
        return output

    def report(self, wishes: dict[str, Any] | None = None) -> dict[str, Any]:
        """What the switch of lwaftr-switch.service reports, or nothing."""
        return self._ask_agent(wishes=wishes)

    def set_link(self, nic: Nic, up: bool) -> None:
        self._command_qemu("set_link", name=f"nic{nic.bus}", up=up)

    def _ask_agent(self, **request: object) -> dict[str, Any]:
        """An interrupted request's answer is still to come."""
        self._agent.send(**request)
        self._unanswered += 1
        while self._unanswered:
            answer = self._agent.receive()
            self._unanswered -= 1
        return answer

    def _command_qemu(self, name: str, /, **arguments: object) -> None:
        self._monitor.send(execute=name, arguments=arguments)
        while "return" not in (answer := self._monitor.receive()):
            if "error" in answer:
                raise RuntimeError(answer["error"]["desc"])


@contextlib.contextmanager
def boot(image: Image, model: str) -> Iterator[Guest]:
    """Without KVM. Nothing that the guest writes is kept."""
    (agent, far_agent), (monitor, far_monitor) = socket.socketpair(), socket.socketpair()
    options = [
        *("-M", "q35,kernel-irqchip=split", "-accel", "tcg", "-cpu", "max", "-smp", "2", "-m", "3G"),
        *("-nodefaults", "-nic", "none", "-display", "none", "-no-reboot"),
        *("-device", "intel-iommu,intremap=on,caching-mode=on"),
        *("-kernel", str(image.kernel), "-initrd", str(image.initrd), "-append", _KERNEL_OPTIONS),
        *("-drive", f"file={image.disk.name},format=raw,if=virtio,snapshot=on"),
        *("-serial", f"file:console-{model}.log"),
        *("-chardev", f"socket,id=monitor,fd={far_monitor.fileno()}", "-mon", "monitor,mode=control"),
        *("-chardev", f"socket,id=agent,fd={far_agent.fileno()}"),
        *("-device", "virtio-serial", "-device", "virtserialport,chardev=agent,name=agent"),
    ]
    for nic in NICS:
        n = nic.bus
        options += ["-device", f"pcie-root-port,id=bus{n},chassis={n},addr={n + 8:x}"]
        options += ["-netdev", f"hubport,id=end{n},hubid={nic.cable}"]
        options += ["-device", f"{MODELS[model]},id=nic{n},bus=bus{n},netdev=end{n},mac={nic.mac},romfile="]
    command = ["unshare", "--net", "setpriv", "--pdeathsig", "KILL", "qemu-system-x86_64", *options]
    with far_agent, far_monitor:
        descriptors = [far_agent.fileno(), far_monitor.fileno()]
        qemu = subprocess.Popen(command, cwd=FOLDER, stdin=subprocess.DEVNULL, pass_fds=descriptors)
    with agent, monitor, qemu:
        try:
            yield Guest(model, agent, monitor)
        finally:
            qemu.kill()
