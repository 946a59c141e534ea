"""Makes a switch that knows nothing of it the one owner of its interfaces, as the softswitch makes itself.

python claim.py INTERFACE... -- COMMAND...
"""

import os
import sys

from p4softswitch._ownership import claim_devices
from p4softswitch._ports import StartError, parse_port

if __name__ == "__main__":
    split = sys.argv.index("--")
    try:
        claims = claim_devices([parse_port(f"0={name}") for name in sys.argv[1:split]])
    except StartError as error:
        sys.exit(str(error))
    for claim in claims:
        claim.set_inheritable(True)
    os.execvp(sys.argv[split + 1], sys.argv[split + 1 :])
