/* One step: offer a rate for a time, wait for the stragglers, and report.
 *
 * Each stream keeps the time at which its next packet is due. When this process has been held up,
 * it makes good at most SLACK of the arrears and forgoes the rest. So a stall shows as a missed
 * rate, and never as a burst that overflows the device's queue and passes for the device's loss. */
#include "generator.h"

#include <inttypes.h>
#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <rte_common.h>
#include <rte_cycles.h>

/* Seconds. */
#define SLACK 250e-6
#define BATCH_TIME 16e-6 /* packets due within this time leave together, as a NIC would deliver them */
#define PROBE_GAP 200e-6
#define WATCH_GAP 0.05
#define QUIET 0.25  /* the wait for stragglers ends after this much silence, */
#define PATIENCE 2. /* and what comes later than this is lost (RFC 2544, section 23) */
#define FLUSH 10.

#define SLACK_PACKETS 8 /* at low rates, where SLACK is less */
#define READ_AHEAD 4
#define MAX_LATENCIES (1 << 18)

struct pace {
    double due, gap; /* cycles since the start of the step */
    unsigned batch;
    uint64_t next_probe, probe_gap;
};

static double hz;

static inline void prefetch(struct packet packet)
{
    for (unsigned at = 0; at < packet.length; at += 64)
        __builtin_prefetch(packet.bytes + at);
}

static void check(unsigned port, const struct packet *burst, unsigned count)
{
    uint64_t now = rte_rdtsc(), sent_at;
    for (unsigned i = 0, fetched = 0; i < count; i++) {
        while (fetched < RTE_MIN(count, i + READ_AHEAD))
            prefetch(burst[fetched++]);
        const struct frame *frame = answers_claim(burst[i], port, &sent_at);
        if (!frame) {
            /* What goes to a group is the device's own ARP, NDP or MLD. */
            ports[port].strays += !(burst[i].length && burst[i].bytes[0] & 1);
            continue;
        }
        struct stream *stream = &streams[frame->stream];
        stream->tally.rx_packets++;
        stream->tally.rx_bytes += burst[i].length;
        if (sent_at && stream->tally.latencies < MAX_LATENCIES)
            stream->latency_cycles[stream->tally.latencies++] = now - sent_at;
    }
}

/* Takes more than one round of sending can cause, so that our own queue cannot be what overflows. */
static unsigned receive(void)
{
    unsigned total = 0;
    for (unsigned p = 0; p < port_count; p++)
        for (unsigned round = 0, count = BURST; count == BURST && round <= stream_count; round++) {
            struct packet burst[BURST];
            total += count = ports[p].receive(&ports[p], burst);
            if (count)
                check(p, burst, count);
        }
    return total;
}

static void transmit(struct stream *stream, struct pace *pace, unsigned count)
{
    static uint8_t probe[MAX_FRAME];
    struct port *port = &ports[stream->port];
    struct packet burst[BURST];
    struct frame *frames[BURST];
    uint64_t now = rte_rdtsc();
    for (unsigned i = 0; i < count; i++) {
        struct frame *frame = frames[i] = &stream->frames[stream->cursor];
        if (++stream->cursor == stream->frame_count)
            stream->cursor = 0;
        burst[i] = (struct packet){frame->bytes, frame->record.length};
        if (now >= pace->next_probe) {
            burst[i].bytes = memcpy(probe, frame->bytes, frame->record.length);
            answers_mark_probe(frame, probe, now);
            pace->next_probe = now + pace->probe_gap;
        }
    }
    unsigned taken = count ? port->send(port, burst, count) : 0;
    /* A memif ring is the device's own receive queue: what finds it full was offered, and is lost. */
    unsigned offered = port->kind == PORT_MEMIF ? count : taken;
    for (unsigned i = 0; i < offered; i++) {
        frames[i]->twin->owed += i < taken;
        stream->tally.tx_bytes += burst[i].length;
    }
    stream->tally.tx_packets += offered;
}

/* Sends what is due, and says whether anything was. */
static bool keep_pace(struct stream *stream, struct pace *pace, double now, double end)
{
    double earliest = now - fmax(SLACK * hz, SLACK_PACKETS * pace->gap);
    if (pace->due < earliest)
        pace->due = earliest;
    double arrears = floor((RTE_MIN(now, end) - pace->due) / pace->gap) + 1;
    if (arrears < (now < end ? pace->batch : 1))
        return false;
    unsigned count = RTE_MIN(arrears, (double)BURST);
    transmit(stream, pace, count);
    pace->due += count * pace->gap;
    return true;
}

/* Leaves if the device or the driver has gone. */
static void watch(uint64_t now)
{
    static uint64_t next;
    if (now < next)
        return;
    next = now + WATCH_GAP * hz;
    for (unsigned p = 0; p < port_count; p++)
        if (!ports[p].has_link(&ports[p]))
            fail("%s: the link went down, so the device has stopped", ports[p].label);
    struct pollfd driver = {.fd = 0};
    if (poll(&driver, 1, 0) > 0)
        finish();
}

/* A device behind kernel interfaces may need this core, and the kernel queues for us meanwhile. */
static void idle(void)
{
    for (unsigned p = 0; p < port_count; p++)
        if (ports[p].kind != PORT_KERNEL)
            return;
    nanosleep(&(struct timespec){.tv_nsec = 20000}, NULL);
}

static bool all_answered(void)
{
    for (unsigned s = 0; s < stream_count; s++)
        if (streams[s].tally.rx_packets < streams[s].tally.tx_packets)
            return false;
    return true;
}

static void drain(double limit)
{
    uint64_t start = rte_rdtsc(), heard = start;
    for (uint64_t now = start; !all_answered() && now - start < limit * hz; now = rte_rdtsc()) {
        if (receive())
            heard = now;
        else if (now - heard > QUIET * hz)
            return;
        else
            idle();
        watch(now);
    }
    if (!all_answered() && limit == PATIENCE) {
        answers_forget(); /* a backlog must not be credited to the next step */
        drain(FLUSH);
    }
}

static int ascending(const void *a, const void *b)
{
    uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
    return (x > y) - (x < y);
}

static void print_stream(struct stream *stream)
{
    static const struct {
        const char *name;
        double share;
    } percentiles[] = {{"p50", .5}, {"p90", .9}, {"p99", .99}, {"p99.9", .999}, {"max", 1}};
    const struct tally *tally = &stream->tally;
    printf("{\"tx_packets\":%" PRIu64 ",\"tx_bytes\":%" PRIu64 ",\"rx_packets\":%" PRIu64
           ",\"rx_bytes\":%" PRIu64 ",\"latency_us\":{",
           tally->tx_packets, tally->tx_bytes, tally->rx_packets, tally->rx_bytes);
    qsort(stream->latency_cycles, tally->latencies, sizeof(uint64_t), ascending);
    for (unsigned i = 0; tally->latencies && i < RTE_DIM(percentiles); i++) {
        size_t rank = ceil(percentiles[i].share * tally->latencies);
        printf("%s\"%s\":%.1f", i ? "," : "", percentiles[i].name, stream->latency_cycles[rank - 1] * 1e6 / hz);
    }
    printf("}}");
}

static uint64_t port_missed(struct port *port)
{
    return port->missed ? port->missed(port) : 0;
}

void step_run(double seconds, const double *pps)
{
    struct pace paces[MAX_STREAMS];
    uint64_t missed[MAX_STREAMS];
    hz = rte_get_tsc_hz();
    answers_forget();
    for (unsigned s = 0; s < stream_count; s++) {
        if (!streams[s].latency_cycles)
            streams[s].latency_cycles = allocate(MAX_LATENCIES, sizeof(uint64_t));
        streams[s].tally = (struct tally){0};
        paces[s] = (struct pace){
            .gap = hz / pps[s],
            .due = hz / pps[s] / 2,
            .batch = fmax(1, fmin(BURST, pps[s] * BATCH_TIME)),
            .probe_gap = fmax(PROBE_GAP, seconds / MAX_LATENCIES) * hz,
        };
    }
    for (unsigned p = 0; p < port_count; p++) {
        ports[p].strays = 0;
        missed[p] = port_missed(&ports[p]);
    }

    double end = seconds * hz;
    for (uint64_t start = rte_rdtsc();;) {
        bool busy = receive(), sent = false;
        uint64_t now = rte_rdtsc();
        for (unsigned s = 0; s < stream_count; s++)
            sent |= keep_pace(&streams[s], &paces[s], now - start, end);
        if (!sent && now - start >= end)
            break;
        if (!sent && !busy)
            idle();
        watch(now);
    }
    drain(PATIENCE);

    printf("{\"streams\":[");
    for (unsigned s = 0; s < stream_count; s++) {
        fputs(s ? "," : "", stdout);
        print_stream(&streams[s]);
    }
    printf("],\"ports\":[");
    for (unsigned p = 0; p < port_count; p++)
        printf("%s{\"strays\":%" PRIu64 ",\"missed\":%" PRIu64 "}", p ? "," : "", ports[p].strays,
               port_missed(&ports[p]) - missed[p]);
    printf("]}\n");
}
