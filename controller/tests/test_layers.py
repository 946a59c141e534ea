"""import-linter holds the order of the layers. It cannot tell a package's own imports from others'."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_a_package_is_imported_only_through_its_init():
    files = [*ROOT.glob("controller/lwaftr/**/*.py"), *ROOT.glob("traffic/lwaftr_traffic/**/*.py")]
    reaches = [
        f"{path.relative_to(ROOT)}: {line}"
        for path in files
        for line, package in re.findall(r"^ *((?:from|import) lwaftr\.(\w+)\..*)", path.read_text(), re.M)
        if ROOT / "controller/lwaftr" / package not in path.parents
    ]
    assert files and not reaches
