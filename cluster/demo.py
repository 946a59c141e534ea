"""`make cluster`: start a site, pass traffic, kill one node and freeze another, and show what was lost."""

import signal
import time

from cluster_load import PACKETS_A_SECOND, Traffic
from cluster_site import Site


def _show_routes(site: Site) -> None:
    for side, name in enumerate(("border", "access")):
        for prefix, hops in site.routes(side).items():
            print(f"  {name}: {prefix} via {', '.join(sorted(hops))}")


def _show_loss(traffic: Traffic) -> None:
    sent, lost, seconds = traffic.loss()
    print(f"  {lost:,} of {sent:,} packets were lost" + (f", all within {seconds:.1f} s" if lost else ""))


def main() -> None:
    with Site() as site:
        print("Starting PostgreSQL, three nodes and two BIRD routers, in network namespaces", flush=True)
        site.start()
        _show_routes(site)
        traffic = Traffic(site)
        print(f"Passing up to {PACKETS_A_SECOND} packets a second each way", flush=True)
        with traffic.flowing():
            time.sleep(3)
        _show_loss(traffic)
        for node, number, words in (
            (site.nodes[1], signal.SIGKILL, "Killing every process of {}, which closes its BGP sessions"),
            (site.nodes[2], signal.SIGSTOP, "Freezing {}, which only BFD can notice, as after a power cut"),
        ):
            print(words.format(node.name), flush=True)
            with traffic.flowing():
                time.sleep(1)
                node.signal(number)
                print(f"  it was out of the routes after {site.wait_until_unrouted(node):.1f} s")
                time.sleep(2)
            _show_routes(site)
            _show_loss(traffic)
    print("Everything has been removed.")


if __name__ == "__main__":
    main()
