"""Runs in the guest, and answers each line of JSON from the host with another."""

import json
import queue
import subprocess
import tempfile
import time
from typing import Any

import grpc
from finsy.proto import U128, p4r, p4r_grpc

SWITCH = "unix:/run/lwaftr-switch/p4runtime.sock"


def run(script: str, seconds: float) -> dict[str, Any]:
    # A pipe would stay open for as long as any process that the script leaves running.
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        command = ["timeout", str(seconds), "sh", "-ec", script]
        status = subprocess.run(command, stdout=output, stderr=output, check=False).returncode
        output.seek(0)
        return {"status": status, "output": output.read()}


def ports(wishes: dict[str, Any] | None) -> dict[str, Any]:
    """The switch's report, or nothing. For wishes, this becomes its primary controller."""
    bids: queue.Queue[p4r.StreamMessageRequest | None] = queue.Queue()
    request = {}
    try:
        with grpc.insecure_channel(SWITCH) as channel:
            if wishes:
                request = {"election_id": (election_id := time.time_ns() << 64), "ports": wishes}
                bid = p4r.MasterArbitrationUpdate(device_id=1, election_id=U128.encode(election_id))
                bids.put(p4r.StreamMessageRequest(arbitration=bid))
                stream = p4r_grpc.P4RuntimeStub(channel).StreamChannel(iter(bids.get, None))
                next(stream)
            call: Any = channel.unary_unary("/p4softswitch.v1.Switch/Ports")
            return dict(json.loads(call(json.dumps(request).encode(), timeout=30)))
    except grpc.RpcError:
        return {}
    finally:
        bids.put(None)


def main() -> None:
    with open("/dev/virtio-ports/agent", "r+b", buffering=0) as host:
        for line in host:
            request = json.loads(line)
            answer = run(**request) if "script" in request else ports(**request)
            data = json.dumps(answer).encode() + b"\n"
            while data:
                data = data[host.write(data) :]


if __name__ == "__main__":
    main()
