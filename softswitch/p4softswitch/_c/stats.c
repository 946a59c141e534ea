#include "stats.h"

#include <inttypes.h>
#include <stdio.h>

#include "monitor.h"
#include "worker.h"

static const char *const loss_names[N_LOSSES] = {
    [RX_OVERLOAD] = "rx_overload",   [RX_TOO_LONG] = "rx_too_long", [RX_DAMAGED] = "rx_damaged",
    [RX_MERGED] = "rx_merged",       [NO_PROGRAM] = "no_program",   [NO_SUCH_PORT] = "no_such_port",
    [TX_LINK_DOWN] = "tx_link_down", [TX_TOO_LONG] = "tx_too_long", [TX_QUEUE_FULL] = "tx_queue_full",
    [TX_ERROR] = "tx_error",
};

static const char *truth(bool value)
{
    return value ? "true" : "false";
}

static void put_text(FILE *out, const char *key, const char *text)
{
    fprintf(out, "\"%s\":\"", key);
    for (; *text; text++)
        fprintf(out, (u8)*text < ' ' || *text == '"' || *text == '\\' ? "\\u%04x" : "%c", (u8)*text);
    fputs("\",", out);
}

static void put_port(FILE *out, const struct port *port, const struct finding *finding)
{
    const struct port_state *state = &finding->state;
    struct port_stats totals = port_totals(port);
    fprintf(out, "{\"link\":%s,\"mtu\":%u,\"wishes_pending\":%s,\"unchecked_seconds\":%.3f,", truth(state->link),
            state->mtu, truth(finding->wishes_pending), (monotonic_ns() - finding->checked_ns) / 1e9);
    fprintf(out, "\"uses_xdp\":%s,", truth(state->uses_xdp));
    put_text(out, "troubles", state->troubles);
    put_text(out, "notes", state->notes);
    fprintf(out, "\"rx_packets\":%" PRIu64 ",\"rx_bytes\":%" PRIu64 ",", totals.rx_packets, totals.rx_bytes);
    fprintf(out, "\"tx_packets\":%" PRIu64 ",\"tx_bytes\":%" PRIu64 ",", totals.tx_packets, totals.tx_bytes);
    fprintf(out, "\"kernel_rx_dropped\":%" PRIu64 ",\"lost\":{", state->kernel_rx_dropped);
    for (unsigned cause = 0; cause < N_LOSSES; cause++)
        fprintf(out, "%s\"%s\":%" PRIu64, cause ? "," : "", loss_names[cause], totals.lost[cause] + state->lost[cause]);
    fputs("}}", out);
}

char *stats_json(struct port **ports, unsigned n_ports, unsigned n_workers, bool replaying)
{
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        fatal("out of memory");
    fprintf(out, "{\"time\":%.9f,\"replaying\":%s,\"ports\":[", monotonic_ns() / 1e9, truth(replaying));
    for (unsigned p = 0; p < n_ports; p++) {
        struct finding finding = monitor_finding(p);
        fputs(p ? "," : "", out);
        put_port(out, ports[p], &finding);
    }
    fputs("],\"stalled_seconds\":[", out);
    for (unsigned w = 0; w < n_workers; w++)
        fprintf(out, "%s%.3f", w ? "," : "", worker_probe(w) / 1e9);
    fputs("]}", out);
    if (fclose(out))
        fatal("out of memory");
    return text;
}
