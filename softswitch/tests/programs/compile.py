"""Recompiles the test programs beside this file. It needs p4c-bm2-ss."""

import json
import subprocess
from pathlib import Path

for source in sorted(Path(__file__).parent.glob("*.p4")):
    output = source.with_suffix(".json")
    files = ["--p4runtime-files", f"{source.stem}.p4info.txtpb", "-o", output.name, source.name]
    subprocess.run(["p4c-bm2-ss", *files], cwd=source.parent, check=True)
    program = json.loads(output.read_text(), object_hook=lambda o: {k: o[k] for k in o if k != "source_info"})
    output.write_text(json.dumps(program, separators=(",", ":")) + "\n")
