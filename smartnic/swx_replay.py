"""Replays frames through the PNA build on DPDK's SWX pipeline and through BMv2, and compares them.

Frame by frame, both must put out the same bytes and count the same verdicts. The functions `_comparable_*`
hold every allowance that is made, and docs/targets/smartnic.md gives the reasons.
"""

import argparse
import asyncio
import contextlib
import shutil
import sys
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import replace

import swx_cases
from swx_cases import Case
from swx_switch import SwxSwitch, start

from cached_build import BuildError
from lwaftr._domain import PRESETS, FilterSlot, LwaftrError, Records, Settings, Target
from lwaftr._filters import CompiledFilter
from lwaftr._formats import load_target
from lwaftr._switches import BMV2, Replay, start_replay
from lwaftr._switches.blocklists import Blocklists
from lwaftr._tables import Outcome, Reason, Tally, make_intent

_FLOOD, _BATCH = 256, 32
# These may end before a length is read, or read one that is not the frame's.
_UNPARSED = {Reason.MALFORMED, Reason.MISPLACED, Reason.WRONG_VLAN}


class Pair:
    """The two switches under one configuration, and the differences between them so far."""

    def __init__(
        self, reference: Replay, swx: SwxSwitch, targets: Sequence[Target], settings: Settings
    ) -> None:
        self.reference, self.swx, self._targets, self._settings = reference, swx, targets, settings
        self.faults: list[str] = []
        self.reasons: set[Reason] = set()
        self._before: list[list[Tally]] = [[], []]
        self._filters: Mapping[FilterSlot, CompiledFilter] = {}
        self._labels: dict[bytes, bytes] = {}

    async def change(self, settings: Settings, records: Records) -> None:
        self._settings = settings
        intents = (make_intent(target, settings, swx_cases.bindings()) for target in self._targets)
        theirs, ours = (replace(intent, records=records) for intent in intents)
        self.reference.session.change_intent(theirs, settings.instances[0])
        await self.reference.session.flush()
        await self.swx.hold(ours)
        self._filters = ours.filters

    def on_the_wire(self, case: Case) -> bytes:
        instance = self._settings.instances[0]
        return swx_cases.tagged(case.frame, (instance.ipv4, instance.ipv6)[case.side].vlan)

    async def tally(self) -> list[list[Tally]]:
        """What the reference and SWX have counted since the last call."""
        before, self._before = (
            self._before,
            [await self.reference.session.tallies(), await self.swx.tallies()],
        )
        return [_added(*each) for each in zip(before, self._before, strict=True)]

    async def compare(self, case: Case) -> None:
        frame = self.on_the_wire(case)
        theirs, ours = await self.reference.send([(case.side, frame)]), self.swx.send(case.side, frame)
        added = await self.tally()
        self.reasons |= {tally.reason for tally in added[1]}
        self._expect(f"{case.name}: verdicts", *self._comparable_counts(case, added))
        for side, expected, found in zip(("IPv4", "IPv6"), theirs, ours, strict=True):
            self._expect(f"{case.name}: {side} output", *self._comparable_frames(expected, found))

    async def finish(self) -> None:
        """Compare what only many frames show."""
        for slot, compiled in self._filters.items():
            hits = await self.reference.session.filter_hits(slot), await self.swx.reconciler.filter_hits(slot)
            self._expect(
                f"denials by row of the {slot} filter", *(_comparable_hits(compiled, h) for h in hits)
            )
        lists = await self.reference.session.blocklist_hits()
        self._expect("hits of blocklists", lists, await self.swx.reconciler.stage(Blocklists).hits())
        self._expect("distinct flow labels", len(self._labels), len(set(self._labels.values())))

    def _expect(self, what: str, expected: object, found: object) -> None:
        if expected != found:
            self.faults.append(f"{what}\n    {self._targets[0].name}: {expected}\n    SWX: {found}")

    def _comparable_counts(self, case: Case, added: list[list[Tally]]) -> list[list[object]]:
        theirs, ours = ({tally.reason for tally in each} for each in added)
        if self._settings.behaviour.verify_icmp_checksum and Reason.INSPECT_ICMP in ours - theirs:
            # PNA cannot sum a payload, so the controller does, and the packet comes from there.
            ends = ((t.reason, t.outcome, t.denied) for t in added[0])
            detoured = ((t.reason, t.outcome, t.denied) for t in added[1] if t.reason != Reason.INSPECT_ICMP)
            return [[*sorted(ends)], [*sorted(detoured)]]
        if swx_cases.claimed_length(case.frame) != len(case.frame) or theirs & _UNPARSED:
            return [[tally._replace(octets=0) for tally in each] for each in added]
        return [[*each] for each in added]

    def _comparable_frames(self, theirs: list[bytes], ours: list[bytes]) -> list[list[str]]:
        """A hashed flow label may differ, always in the same way. A fragment's identification is random."""
        theirs, ours = theirs.copy(), ours.copy()
        for index, (expected, found) in enumerate(zip(theirs, ours, strict=False)):
            start = 18 if expected[12:14] == b"\x81\x00" else 14
            if expected[start - 2 : start] != b"\x86\xdd" or len(expected) != len(found):
                continue
            label, identification = slice(start + 1, start + 4), slice(start + 44, start + 48)
            mended, next_header = bytearray(found), expected[start + 6]
            if next_header == 44:
                mended[identification] = expected[identification]
            if self._settings.behaviour.hash_flow_label and next_header in (4, 44):
                their_label, our_label = _low_20_bits(expected[label]), _low_20_bits(found[label])
                if self._labels.setdefault(their_label, our_label) == our_label:
                    mended[label] = bytes((found[start + 1] & 0xF0 | their_label[0],)) + their_label[1:]
            ours[index] = bytes(mended)
        return [[frame.hex() for frame in frames] for frames in (theirs, ours)]


def _comparable_hits(compiled: CompiledFilter, hits: list[int]) -> dict[int, int]:
    """A row that permits may test a header that is absent, where a miss would pass the frame too."""
    rows = enumerate(zip(compiled.rows, hits, strict=True))
    return {index: count for index, (row, count) in rows if count and not row.permit}


def _low_20_bits(three: bytes) -> bytes:
    return bytes((three[0] & 0x0F,)) + three[1:]


def _added(before: list[Tally], after: list[Tally]) -> list[Tally]:
    old = {tally._replace(packets=0, octets=0): tally for tally in before}
    added = []
    for tally in after:
        kind = tally._replace(packets=0, octets=0)
        was = old.get(kind, kind)
        if tally != was:
            added.append(kind._replace(packets=tally.packets - was.packets, octets=tally.octets - was.octets))
    return sorted(added)


@contextlib.asynccontextmanager
async def loaded(targets: Sequence[Target], settings: Settings, metered: bool = False) -> AsyncIterator[Pair]:
    theirs, ours = (make_intent(target, settings, swx_cases.bindings()) for target in targets)
    with start(targets[1]) as swx:
        if metered:
            await swx.meter_punts(targets[1].limits.punt_rate)
        await swx.hold_bindings(ours)
        await swx.hold(ours)
        async with start_replay(targets[0], theirs, metered=metered) as reference:
            yield Pair(reference, swx, targets, settings)


def _report(what: str, pair: Pair) -> None:
    print(f"{'FAILED' if pair.faults else 'same':<7}{what}", *pair.faults, sep="\n  ", flush=True)
    if pair.faults:
        raise LwaftrError("the PNA build differs from the reference")


async def compare_preset(targets: Sequence[Target], preset: str, mutants: int) -> None:
    """The changes of configuration swap the filters and the optional stages in and out of live tables."""
    cases = swx_cases.cases()
    plain, filtered = swx_cases.plain(preset), swx_cases.filtered(preset)
    mutated = [*cases, *swx_cases.mutants(cases, mutants, seed=1)]
    rounds = (
        ("no filters", plain, Records(), cases),
        ("filters, VLANs and MSS clamping", filtered, Records(), mutated),
        ("blocklists and a suspension", plain, swx_cases.restricted(), cases),
        ("all removed, no hairpinning", replace(plain, hairpinning=False), Records(), cases),
    )
    async with loaded(targets, plain) as pair:
        for name, settings, records, frames in rounds:
            await pair.change(settings, records)
            pair.reasons.clear()
            for case in frames:
                await pair.compare(case)
            await pair.finish()
            _report(f"{preset}, {name}: {len(frames)} frames, {len(pair.reasons)} reasons", pair)


async def compare_meters(targets: Sequence[Target]) -> None:
    """At one punt a second, a flood gets its class's burst and little more, and another class is unharmed."""
    slowest = [replace(each, limits=replace(each.limits, punt_rate=1, slow_path_rate=1)) for each in targets]
    cases = {case.name: case for case in swx_cases.cases()}
    _, side, frame = cases["to nobody"]
    async with loaded(slowest, swx_cases.plain("rfc"), metered=True) as pair:
        started = time.monotonic()
        for _ in range(_FLOOD // _BATCH):
            await pair.reference.send([(side, frame)] * _BATCH)
        for _ in range(_FLOOD):
            pair.swx.send(side, frame)
        refill = time.monotonic() - started + 1
        counted = await pair.tally()
        flood = [
            {t.outcome: t.packets for t in each if t.reason == Reason.NO_DESTINATION} for each in counted
        ]
        passed = [each.get(Outcome.SENT, 0) for each in flood]
        metered = [each.get(Outcome.METERED, 0) for each in flood]
        if not all(metered) or abs(passed[0] - passed[1]) > refill or passed[1] + metered[1] != _FLOOD:
            pair.faults.append(f"the flood ended as {flood[0]}, and on SWX as {flood[1]}")
        for name in ("ping to the lwAFTR", "to port 1024 of a shared address"):
            await pair.compare(cases[name])
        _report(f"meters: of {_FLOOD} punts {passed[0]} passed, and {passed[1]} on SWX", pair)


async def compare_limits(targets: Sequence[Target]) -> None:
    """A flood gets its subscriber's burst and little more, and the neighbour is unharmed."""
    cases, settings = {case.name: case for case in swx_cases.cases()}, swx_cases.plain("rfc")
    _, side, frame = cases["1432 bytes in, flags DF"]
    async with loaded(targets, settings) as pair:
        started = time.monotonic()
        await pair.change(settings, swx_cases.limited())
        theirs = len((await pair.reference.send([(side, frame)] * _BATCH))[1])
        ours = sum(len(pair.swx.send(side, frame)[1]) for _ in range(_BATCH))
        over = [sum(t.packets for t in each if t.reason == Reason.OVER_LIMIT) for each in await pair.tally()]
        refill = time.monotonic() - started + 1
        if not all(over) or abs(theirs - ours) > refill or over != [_BATCH - theirs, _BATCH - ours]:
            pair.faults.append(f"the limit dropped {over[0]}, and on SWX {over[1]}")
        await pair.compare(cases["to port 1024 of a shared address"])
        _report(f"limits: of {_BATCH} frames {theirs} passed, and {ours} on SWX", pair)


async def compare_all(targets: Sequence[Target], mutants: int) -> None:
    for preset in PRESETS:
        await compare_preset(targets, preset, mutants)
    await compare_meters(targets)
    await compare_limits(targets)


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare the PNA build on DPDK's SWX pipeline with BMv2.")
    parser.add_argument("--target", default="smartnic", help="the PNA target (default: %(default)s)")
    parser.add_argument(
        "--reference", choices=("bmv2", "softswitch"), help="default: BMv2 if it is installed"
    )
    parser.add_argument("--mutants", type=int, default=200, help="frames with a changed bit (default: 200)")
    arguments = parser.parse_args()
    reference = arguments.reference or ("bmv2" if shutil.which(BMV2) else "softswitch")
    absent = "" if arguments.reference or reference == "bmv2" else f", as {BMV2} is not installed"
    try:
        targets = load_target(reference), load_target(arguments.target)
        if targets[1].architecture != "pna":
            raise LwaftrError(f"the {targets[1].name} target is not a PNA target")
        print(f"Comparing DPDK's SWX pipeline with the {reference} target{absent}.", flush=True)
        asyncio.run(compare_all(targets, max(0, arguments.mutants)))
    except (LwaftrError, BuildError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
