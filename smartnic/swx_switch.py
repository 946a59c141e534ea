"""DPDK's SWX pipeline in the place of a P4Runtime switch.

The controller's own reconciler and slow path run against it. Each P4Runtime update that the reconciler
writes becomes a line in the syntax of DPDK's table files.
"""

import contextlib
import os
import re
import subprocess
import tempfile
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path

from finsy.proto import p4i, p4r
from swx_spec import commands

from cached_build import build, read_sources
from lwaftr._domain import SwitchError, Target
from lwaftr._p4runtime import DELETE, Schema, Tables
from lwaftr._slowpath import Config, Punt
from lwaftr._switches import BindingWriter, Reconciler
from lwaftr._tables import (
    Intent,
    Reason,
    Side,
    Tally,
    dispatch,
    load_pipeline,
    tallies,
)
from lwaftr_slowpath import Hosted

_EAL = ("--no-huge", "--no-pci", "--no-shconf", "--no-telemetry", "-m1024", "--log-level=*:error")
# In P4Runtime the highest priority wins, and in DPDK the lowest.
_TOP_PRIORITY = 1 << 20


class Swx:
    """The process that swx.c describes."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process = process

    def ask(self, *words: object) -> list[str]:
        assert self._process.stdin and self._process.stdout
        with contextlib.suppress(BrokenPipeError):
            print(*words, sep="\t", file=self._process.stdin, flush=True)
        *results, last = self._process.stdout.readline().strip().split("\t")
        if last != "ok":
            subject = " ".join(map(str, words[:3]))[:200]
            raise SwitchError(f"DPDK's pipeline failed on `{subject}`: {last or 'it stopped'}")
        return results


@contextlib.contextmanager
def _running(spec: str) -> Iterator[Swx]:
    command = [str(build("swx", read_sources(Path(__file__).parent))), *_EAL]
    command.append(f"--lcores=0@({','.join(map(str, os.sched_getaffinity(0)))})")
    # DPDK makes a runtime folder that it will not use.
    with tempfile.TemporaryDirectory(prefix="lwaftr-") as folder:
        environment = os.environ | {"RUNTIME_DIRECTORY": folder}
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment) as process:
            try:
                swx, path = Swx(process), Path(folder, "lwaftr.spec")
                path.write_text(spec)
                for each in commands(spec):
                    swx.ask(*each)
                swx.ask("verify", path)
                yield swx
            finally:
                process.kill()


class SwxTables(Tables):
    def __init__(self, swx: Swx, p4info: p4i.P4Info, spec: str) -> None:
        super().__init__(self, Schema(p4info))  # type: ignore[arg-type]
        self._swx = swx
        self._tables = {table.preamble.id: table for table in p4info.tables}
        self._actions = {action.preamble.id: action for action in p4info.actions}
        self._names = {each.preamble.id: each.preamble.name for each in p4info.counters}
        self._names |= {each.preamble.id: each.preamble.name for each in p4info.meters}
        self._row_meters = {each.direct_table_id: each.preamble.name for each in p4info.direct_meters}
        self._with_bytes = {c.preamble.name for c in p4info.counters if c.spec.unit == p4i.CounterSpec.BOTH}
        self._spec_names: dict[str, list[str]] = {}
        for kind, name, *rest in commands(spec):
            self._spec_names.setdefault(kind, []).append(name)
            if kind == "table":
                self._spec_names[f"action of {name}"] = [word.split()[0] for word in rest[4 + int(rest[3]) :]]

    def _name(self, kind: str, name: str, ending: str = "") -> str:
        """p4c-dpdk joins the parts of a name with underscores, and may number it."""
        pattern = re.compile(rf"_?{name.replace('.', '_')}(_\d+)*{ending}")
        found = [each for each in self._spec_names.get(kind, ()) if pattern.fullmatch(each)]
        if len(found) != 1:
            raise SwitchError(f"the spec does not have exactly one {kind} for {name}")
        return found[0]

    def _cells(self, counter: str) -> list[str]:
        endings = ("_packets", "_bytes") if counter in self._with_bytes else ("",)
        return [self._name("regarray", counter, ending) for ending in endings]

    async def write(self, updates: Iterable[bytes]) -> None:
        parsed = p4r.WriteRequest.FromString(b"".join(updates)).updates
        for update in parsed:
            entity = update.entity
            if entity.HasField("table_entry"):
                self._swx.ask("delete" if update.type == DELETE else "add", *self._entry(entity.table_entry))
            elif entity.HasField("counter_entry"):
                for cells in self._cells(self._names[entity.counter_entry.counter_id]):
                    self._swx.ask("clear", cells, entity.counter_entry.index.index)
            else:
                meter = entity.meter_entry
                name = self._name("metarray", self._names[meter.meter_id])
                self._swx.ask("meter", name, meter.index.index, *_rates(meter.config))
        self._swx.ask("commit")
        for entry in (update.entity.table_entry for update in parsed):
            if entry.HasField("meter_config"):
                name = self._name("metarray", self._row_meters[entry.table_id])
                self._swx.ask("police", name, *self._entry(entry), *_rates(entry.meter_config))

    def _entry(self, entry: p4r.TableEntry) -> tuple[str, str]:
        info = self._tables[entry.table_id]
        table = self._name("table", info.preamble.name)
        given = {match.field_id: match for match in entry.match}
        words, priority = ["match"], entry.priority
        for field in info.match_fields:
            match = given.get(field.id, p4r.FieldMatch())
            if field.match_type == p4i.MatchField.EXACT:
                words.append(_hex(match.exact.value, field.bitwidth))
            elif field.match_type == p4i.MatchField.LPM:
                priority = 1 + match.lpm.prefix_len
                mask = ((1 << field.bitwidth) - (1 << field.bitwidth - match.lpm.prefix_len)).to_bytes(16)
                words.append(f"{_hex(match.lpm.value, field.bitwidth)}/{_hex(mask, field.bitwidth)}")
            else:
                ternary = match.ternary
                words.append(f"{_hex(ternary.value, field.bitwidth)}/{_hex(ternary.mask, field.bitwidth)}")
        if priority:
            words += ["priority", str(_TOP_PRIORITY - priority)]
        if entry.HasField("action"):
            action = self._actions[entry.action.action.action_id]
            words += ["action", self._name(f"action of {table}", action.preamble.name)]
            for declared, param in zip(action.params, entry.action.action.params, strict=True):
                words += [declared.name, _hex(param.value, declared.bitwidth)]
        return table, " ".join(words)

    async def read_counter(self, name: str, only: object = None) -> dict[int, tuple[int, int]]:
        arrays = [dict(map(_cell, self._swx.ask("read", cells))) for cells in self._cells(name)]
        packets, octets, *_ = *arrays, {}
        return {cell: (count, octets.get(cell, 0)) for cell, count in packets.items()}


def _hex(value: bytes, bits: int) -> str:
    """DPDK wants every digit of a field that is wider than 64 bits."""
    return f"0x{int.from_bytes(value):0{(bits + 3) // 4}x}"


def _rates(config: p4r.MeterConfig) -> tuple[int, int, int, int]:
    return config.cir, config.cburst, config.pir, config.pburst


def _cell(answer: str) -> tuple[int, int]:
    index, value = answer.split()
    return int(index), int(value)


class SwxSwitch:
    """A pipeline with its controller. As in `lwaftr check`, the slow path's clock stands still."""

    def __init__(self, swx: Swx, tables: SwxTables, target: Target) -> None:
        self._swx, self._tables, self._ports = swx, tables, target.ports
        self.reconciler = Reconciler(tables, target)
        self._writer = BindingWriter(tables, target.sizes)
        self._slow_path, self._max_frame = Hosted(), target.limits.max_frame

    async def hold_bindings(self, intent: Intent) -> None:
        self._writer.want(intent, None)
        await self._writer.write_all()

    async def hold(self, intent: Intent) -> None:
        """Write everything but the softwires."""
        settings, instance = intent.settings, intent.settings.instances[0]
        config = Config(settings, instance, intent.bindings.br_addresses, self._max_frame, replay=1)
        next_hops = instance.ipv4.next_hop_mac, instance.ipv6.next_hop_mac
        for message in config.messages(next_hops):
            self._slow_path.frame(Punt(message, Reason.TO_SLOW_PATH).pack(), 0)
        await self.reconciler.hold_stages(intent, instance)
        await self.reconciler.hold_settings(intent, instance)
        wanted = dispatch.rows(settings, instance, self._ports, self._ports.cpu, next_hops)
        await self._tables.hold(dispatch.TABLE, wanted)

    async def meter_punts(self, rate: int) -> None:
        await self._tables.set_meter("punt_meter", dispatch.punt_rates(rate), dispatch.PUNT_BURST)

    def send(self, side: Side, frame: bytes) -> tuple[list[bytes], list[bytes]]:
        """What the IPv4 and IPv6 sides put out for one frame."""
        wires = self._ports.ipv4, self._ports.ipv6
        outputs: tuple[list[bytes], list[bytes]] = [], []
        waiting = deque([(wires[side], frame)])
        while waiting:
            port, frame = waiting.popleft()
            if answer := self._swx.ask("frame", port, frame.hex()):
                port, frame = int(answer[0]), bytes.fromhex(answer[1])
                if port == self._ports.cpu:
                    waiting += ((port, made) for made in self._slow_path.frame(frame, 0))
                else:
                    outputs[wires.index(port)].append(frame)
        return outputs

    async def tallies(self) -> list[Tally]:
        read = self._tables.read_counter
        return list(tallies(await read("verdicts"), await read("egress_denials")))


@contextlib.contextmanager
def start(target: Target) -> Iterator[SwxSwitch]:
    """A pipeline with empty tables."""
    pipeline = load_pipeline(target)
    spec = pipeline.device_config.decode()
    with _running(spec) as swx:
        yield SwxSwitch(swx, SwxTables(swx, pipeline.p4info, spec), target)
