"""The routes that a node offers to BIRD or FRR, and the agent that holds them in the kernel."""

from lwaftr._routes.agent import serve
from lwaftr._routes.messages import DISMISSAL, MAIN_TABLE, Order, Report, SwitchCheck, read_report
from lwaftr._routes.prefixes import Pool, Prefix
