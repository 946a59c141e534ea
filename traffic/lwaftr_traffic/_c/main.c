/* generator EAL-OPTIONS -- LONGEST-FRAME {port KIND NAME ID LABEL | stream PORT PLAN}...
 *
 * Prints the ports' line rates once the links are up. Each line "SECONDS PPS..." on standard input
 * then runs one step and is answered by one line. The end of the input ends the program. */
#include "generator.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>

#include <rte_eal.h>
#include <rte_errno.h>

int main(int argc, char **argv)
{
    int used = rte_eal_init(argc, argv);
    if (used < 0)
        fail("DPDK does not start: %s. A NIC needs root and huge pages", rte_strerror(rte_errno));
    signal(SIGPIPE, SIG_IGN);
    prctl(PR_SET_TIMERSLACK, 1);
    on_exit_call(ports_stop);
    streams_init();
    for (int i = used + 2; i < argc;) {
        if (!strcmp(argv[i], "port") && i + 4 < argc && port_count < MAX_STREAMS) {
            port_add(argv[i + 1], argv[i + 2], atoi(argv[i + 3]), argv[i + 4], atoi(argv[used + 1]));
            i += 5;
        } else if (!strcmp(argv[i], "stream") && i + 2 < argc && stream_count < MAX_STREAMS) {
            stream_add(atoi(argv[i + 1]), argv[i + 2]);
            i += 3;
        } else {
            fail("unexpected argument %s", argv[i]);
        }
    }
    answers_index();
    ports_await_links();

    printf("{\"line_rates\":[");
    for (unsigned p = 0; p < port_count; p++)
        printf("%s%" PRIu64, p ? "," : "", ports[p].line_rate);
    printf("]}\n");
    for (double seconds, pps[MAX_STREAMS]; !fflush(stdout) && scanf("%lf", &seconds) == 1;) {
        for (unsigned s = 0; s < stream_count; s++)
            if (scanf("%lf", &pps[s]) != 1 || !(pps[s] > 0))
                fail("a step needs a rate for each stream");
        step_run(seconds, pps);
    }
    finish();
}
