"""Switches: starting and supervising one, and the sessions that keep them in step."""

from lwaftr._switches.accounts import Accounts, Usage
from lwaftr._switches.bindings import BindingWriter
from lwaftr._switches.blocklists import Blocklists
from lwaftr._switches.captures import Captures
from lwaftr._switches.fleet import Fleet, Holding, InstanceChoice, Member, patience, probe
from lwaftr._switches.health import Finding, Health, Severity, health_of
from lwaftr._switches.offer import Offer, Routing, dismiss_agent
from lwaftr._switches.processes import BMV2, Scheduling, Switch, Wiring, host_taps, launch
from lwaftr._switches.reconciler import Reconciler
from lwaftr._switches.replay import Outputs, Replay, read_balance, start_replay
from lwaftr._switches.session import Session
from lwaftr._switches.supervisor import Supervisor
from lwaftr._switches.veths import MTU
