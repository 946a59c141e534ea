"""What the tests of `lwaftr config` share: a file in Snabb's format, and commands for its controller."""

import json
import subprocess
import sys

from service_support import PATIENCE, lwaftr

V3, IETF = "snabb-softwire-v3", "ietf-softwire-br"
INSIDE, OUTSIDE = "/softwire-config/internal-interface", "/softwire-config/external-interface"
QUEUE = "/softwire-config/instance[device=wire]/queue[id=0]"
SOFTWIRES = "/softwire-config/binding-table/softwire"
INSTANCE = "/br-instances/binding/bind-instance[name=unnamed]"
ENTRIES = f"{INSTANCE}/binding-table/binding-entry"


def softwire(ipv4, psid, b4, length=6):
    ends = f"b4-ipv6 {b4}; br-address 2001:db8:ffff::1;"
    return f"{{ ipv4 {ipv4}; psid {psid}; {ends} port-set {{ psid-length {length}; }} }}"


def entry(ipv4, psid, b4, length=6):
    ends = f"binding-ipv6info {b4}; br-ipv6-addr 2001:db8:ffff::1;"
    return f"{{ binding-ipv4-addr {ipv4}; {ends} port-set {{ psid {psid}; psid-len {length}; }} }}"


CONFIGURATION = f"""
softwire-config {{
  binding-table {{
    softwire {softwire("192.0.2.1", 0, "2001:db8:b4::1", 0)}
    softwire {softwire("192.0.2.2", 2, "2001:db8:b4::22")}
    softwire {softwire("192.0.2.2", 5, "2001:db8:b4::25")}
  }}
  external-interface {{ mtu 1400; }}
  internal-interface {{ hairpinning false; }}
  instance {{
    device wire;
    queue {{
      id 0;
      external-interface {{ ip 203.0.113.1; mac 02:00:00:00:04:01; next-hop {{ mac 02:00:00:00:04:02; }} }}
      internal-interface {{ ip 2001:db8:e::1; mac 02:00:00:00:06:01; next-hop {{ mac 02:00:00:00:06:02; }} }}
    }}
  }}
}}
"""


def configure(lab):
    lab.conf = lab.folder / "lwaftr.conf"
    lab.conf.write_text(CONFIGURATION)


class Config:
    """`lwaftr config` for one controller. The path tells the schema."""

    def __init__(self, run):
        self.run, self.place = run, (f"--api-socket={run.socket}", "unnamed")

    def attempt(self, verb, path, *more):
        schema = [] if str(path).startswith("/br-instances") or verb == "unset" else [f"--schema={V3}"]
        return lwaftr("config", verb, *schema, *self.place, path, *more)

    def __call__(self, *arguments):
        result = self.attempt(*arguments)
        if result.code == 4:
            self.run.in_step()
        assert result.code in (0, 4), result
        return result.out.strip()

    def refusal(self, *arguments):
        result = self.attempt(*arguments)
        assert result.code == 1, result
        return result.err

    def stored(self):
        settings = json.loads(lwaftr("config", "stored", "--json", *self.place).out)["settings"]
        return {each["path"]: (each["value"], each["in_file"]) for each in settings}

    def listener(self, lab, *options):
        command = [
            sys.executable,
            "-m",
            "lwaftr",
            "config",
            "listen",
            f"--schema={V3}",
            *options,
            *self.place,
        ]
        pipe = subprocess.PIPE
        return lab.spawn(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True)

    def converse(self, lab, text):
        """The exit code, the replies and standard error of a `listen` that is given `text`."""
        out, err = (listener := self.listener(lab)).communicate(text, PATIENCE)
        return listener.returncode, [json.loads(line) for line in out.splitlines()], err
