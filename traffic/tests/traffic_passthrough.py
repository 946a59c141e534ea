"""Compiles the pass-through pipeline. Run as a script, it renews the committed JSON."""

import json
import subprocess
import tempfile
from pathlib import Path

from lwaftr_traffic import _passthrough

COMMITTED = Path(_passthrough.__file__).with_name("passthrough.json")


def compiled():
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, COMMITTED.name)
        subprocess.run(["p4c-bm2-ss", "-o", output, "passthrough.p4"], cwd=COMMITTED.parent, check=True)
        unwanted = ("source_info", "program", "compiler")
        tree = json.loads(
            output.read_text(), object_hook=lambda node: {k: v for k, v in node.items() if k not in unwanted}
        )
    return json.dumps(tree, indent=1) + "\n"


if __name__ == "__main__":
    COMMITTED.write_text(compiled())
