/* DPDK's SWX pipeline, built and driven by commands on standard input. It knows nothing of lwAFTRs.
 *
 * A command is a line of words separated by tabs, and gets one line back: its results and "ok", or
 * "error" and a cause, after which the process ends. One frame is in the pipeline at a time.
 */

#define ALLOW_EXPERIMENTAL_API

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <rte_eal.h>
#include <rte_errno.h>
#include <rte_log.h>
#include <rte_mbuf.h>
#include <rte_ring.h>
#include <rte_swx_ctl.h>
#include <rte_swx_pipeline.h>
#include <rte_swx_port_ring.h>

enum { PORTS = 4, DROP_PORT = PORTS, MAX_WORDS = 16384, MAX_FRAME = 16384, MAX_STEPS = 10000 };

static struct rte_swx_pipeline *pipeline;
static struct rte_swx_ctl_pipeline *control;
static struct rte_mempool *pool;
static struct rte_ring *inputs[PORTS], *outputs[PORTS];

static void need(int condition, const char *cause)
{
    if (!condition) {
        printf("error\t%s\n", cause);
        exit(1);
    }
}

static void check(int status)
{
    need(status == 0, strerror(abs(status)));
}

static uint32_t number(const char *word)
{
    return strtoul(word, NULL, 0);
}

/* Cuts a word at its first space, and returns the rest. */
static char *cut(char *word)
{
    char *space = strchr(word, ' ');
    need(space != NULL, "a word needs two parts");
    *space = 0;
    return space + 1;
}

/* PATH: has DPDK's own reader of spec files check one. */
static void do_verify(char **words, int count __rte_unused)
{
    FILE *spec = fopen(words[0], "r"), *code = fopen("/dev/null", "w");
    uint32_t line = 0;
    const char *cause = "";
    char message[256];
    need(spec && code, "cannot open the spec");
    int status = rte_swx_pipeline_codegen(spec, code, &line, &cause);
    snprintf(message, sizeof message, "line %u: %s", line, cause);
    need(status == 0, message);
    fclose(spec);
    fclose(code);
}

/* NAME "FIELD BITS"... */
static void do_struct(char **words, int count)
{
    struct rte_swx_field_params fields[count];
    for (int i = 1; i < count; i++)
        fields[i - 1] = (struct rte_swx_field_params){.name = words[i], .n_bits = number(cut(words[i]))};
    check(rte_swx_pipeline_struct_type_register(pipeline, words[0], fields, count - 1, 0));
}

/* NAME STRUCT */
static void do_header(char **words, int count __rte_unused)
{
    check(rte_swx_pipeline_packet_header_register(pipeline, words[0], words[1]));
}

/* STRUCT */
static void do_metadata(char **words, int count __rte_unused)
{
    check(rte_swx_pipeline_packet_metadata_register(pipeline, words[0]));
}

/* NAME SIZE VALUE */
static void do_regarray(char **words, int count __rte_unused)
{
    check(rte_swx_pipeline_regarray_config(pipeline, words[0], number(words[1]), number(words[2])));
}

/* NAME SIZE */
static void do_metarray(char **words, int count __rte_unused)
{
    check(rte_swx_pipeline_metarray_config(pipeline, words[0], number(words[1])));
}

/* NAME STRUCT-OR-EMPTY INSTRUCTION... */
static void do_action(char **words, int count)
{
    const char *arguments = *words[1] ? words[1] : NULL;
    check(rte_swx_pipeline_action_config(pipeline, words[0], arguments, (const char **)words + 2, count - 2));
}

/* NAME SIZE DEFAULT-ACTION ITS-ARGUMENTS KEYS "FIELD KIND"... "ACTION USE"... */
static void do_table(char **words, int count)
{
    int keys = number(words[4]), actions = count - 5 - keys;
    need(keys >= 0 && actions > 0, "a table needs actions");
    struct rte_swx_match_field_params fields[keys + 1];
    for (int i = 0; i < keys; i++) {
        fields[i].name = words[5 + i];
        int exact = !strcmp(cut(words[5 + i]), "exact");
        fields[i].match_type = exact ? RTE_SWX_TABLE_MATCH_EXACT : RTE_SWX_TABLE_MATCH_WILDCARD;
    }
    char **names = words + 5 + keys;
    int for_entries[actions], for_default[actions];
    for (int i = 0; i < actions; i++) {
        const char *use = cut(names[i]);
        for_entries[i] = strcmp(use, "@defaultonly") != 0;
        for_default[i] = strcmp(use, "@tableonly") != 0;
    }
    struct rte_swx_pipeline_table_params table = {
        .fields = keys ? fields : NULL,
        .n_fields = keys,
        .action_names = (const char **)names,
        .action_is_for_table_entries = for_entries,
        .action_is_for_default_entry = for_default,
        .n_actions = actions,
        .default_action_name = words[2],
        .default_action_args = *words[3] ? words[3] : NULL,
        .default_action_is_const = 1,
    };
    check(rte_swx_pipeline_table_config(pipeline, words[0], &table, NULL, NULL, number(words[1])));
}

/* INSTRUCTION...: the last part of a spec. */
static void do_apply(char **words, int count)
{
    check(rte_swx_pipeline_instructions_config(pipeline, (const char **)words, count));
    check(rte_swx_pipeline_build(pipeline));
    control = rte_swx_ctl_pipeline_create(pipeline);
    need(control != NULL, "cannot make the tables");
}

/* TABLE ENTRY, in the syntax of DPDK's table files. */
static struct rte_swx_table_entry *read_entry(char **words)
{
    struct rte_swx_table_entry *entry = rte_swx_ctl_pipeline_table_entry_read(control, words[0], words[1], NULL);
    need(entry != NULL, "the entry does not fit the table");
    return entry;
}

static void free_entry(struct rte_swx_table_entry *entry)
{
    free(entry->key);
    free(entry->key_mask);
    free(entry->action_data);
    free(entry);
}

static void change(char **words, typeof(rte_swx_ctl_pipeline_table_entry_add) *how)
{
    struct rte_swx_table_entry *entry = read_entry(words);
    check(how(control, words[0], entry));
    free_entry(entry);
}

static void do_add(char **words, int count __rte_unused)
{
    change(words, rte_swx_ctl_pipeline_table_entry_add);
}

static void do_delete(char **words, int count __rte_unused)
{
    change(words, rte_swx_ctl_pipeline_table_entry_delete);
}

static void do_commit(char **words __rte_unused, int count __rte_unused)
{
    check(rte_swx_ctl_pipeline_commit(control, 1));
}

/* REGARRAY: answers "INDEX VALUE" for each cell that is not zero. */
static void do_read(char **words, int count __rte_unused)
{
    uint64_t value;
    uint32_t index = 0;
    for (; !rte_swx_ctl_pipeline_regarray_read(pipeline, words[0], index, &value); index++)
        if (value)
            printf("\t%u %" PRIu64, index, value);
    need(index > 0, "there is no such register array");
}

/* REGARRAY INDEX */
static void do_clear(char **words, int count __rte_unused)
{
    check(rte_swx_ctl_pipeline_regarray_write(pipeline, words[0], number(words[1]), 0));
}

/* CIR CBS PIR PBS */
static const char *add_profile(char **words)
{
    static unsigned profiles;
    static char name[32];
    snprintf(name, sizeof name, "profile%u", profiles++);
    struct rte_meter_trtcm_params rates = {
        .cir = number(words[0]), .cbs = number(words[1]), .pir = number(words[2]), .pbs = number(words[3])};
    check(rte_swx_ctl_meter_profile_add(pipeline, name, &rates));
    return name;
}

/* METARRAY INDEX CIR CBS PIR PBS */
static void do_meter(char **words, int count __rte_unused)
{
    check(rte_swx_ctl_meter_set(pipeline, words[0], number(words[1]), add_profile(words + 2)));
}

/* METARRAY TABLE ENTRY CIR CBS PIR PBS, once the entry is committed. */
static void do_police(char **words, int count __rte_unused)
{
    struct rte_swx_table_entry *entry = read_entry(words + 1);
    check(rte_swx_ctl_meter_set_with_key(pipeline, words[0], words[1], entry->key, add_profile(words + 3)));
    free_entry(entry);
}

static uint64_t drops(void)
{
    struct rte_swx_port_out_stats stats;
    check(rte_swx_ctl_pipeline_port_out_stats_read(pipeline, DROP_PORT, &stats));
    return stats.n_pkts + stats.n_pkts_drop;
}

static int print_output(void)
{
    for (int port = 0; port < PORTS; port++) {
        void *object;
        if (rte_ring_dequeue(outputs[port], &object))
            continue;
        struct rte_mbuf *frame = object;
        printf("\t%d\t", port);
        for (unsigned i = 0; i < frame->data_len; i++)
            printf("%02x", rte_pktmbuf_mtod(frame, uint8_t *)[i]);
        rte_pktmbuf_free(frame);
        return 1;
    }
    return 0;
}

/* PORT HEX: answers the port and the frame that came out, or nothing for a drop. */
static void do_frame(char **words, int count __rte_unused)
{
    size_t length = strlen(words[1]) / 2;
    need(number(words[0]) < PORTS, "there is no such port");
    need(length <= MAX_FRAME, "the frame is too long");
    struct rte_mbuf *frame = rte_pktmbuf_alloc(pool);
    need(frame != NULL, "the pipeline has kept every buffer");
    char *bytes = rte_pktmbuf_append(frame, length);
    for (size_t i = 0; i < length; i++)
        bytes[i] = strtoul((char[]){words[1][2 * i], words[1][2 * i + 1], 0}, NULL, 16);
    uint64_t dropped = drops();
    check(rte_ring_enqueue(inputs[number(words[0])], frame));
    for (int step = 0; !print_output() && drops() == dropped; step++) {
        need(step < MAX_STEPS, "the frame never left the pipeline");
        rte_swx_pipeline_run(pipeline, 1000);
    }
}

static const struct command {
    const char *name;
    int words; /* at least */
    void (*run)(char **words, int count);
} commands[] = {
    {"verify", 1, do_verify},     {"struct", 2, do_struct},     {"header", 2, do_header},
    {"metadata", 1, do_metadata}, {"regarray", 3, do_regarray}, {"metarray", 2, do_metarray},
    {"action", 3, do_action},     {"table", 6, do_table},       {"apply", 1, do_apply},
    {"add", 2, do_add},           {"delete", 2, do_delete},     {"commit", 0, do_commit},
    {"read", 1, do_read},         {"clear", 2, do_clear},       {"meter", 6, do_meter},
    {"police", 7, do_police},     {"frame", 2, do_frame},
};

static void run_line(char *line)
{
    static char *words[MAX_WORDS];
    int count = 0;
    for (line[strcspn(line, "\n")] = 0; line; count++) {
        need(count < MAX_WORDS, "the command is too long");
        words[count] = strsep(&line, "\t");
    }
    for (const struct command *each = commands; each < commands + RTE_DIM(commands); each++) {
        if (!strcmp(each->name, words[0]) && count > each->words) {
            each->run(words + 1, count - 1);
            printf("\tok\n");
            fflush(stdout);
            return;
        }
    }
    need(0, "there is no such command");
}

static struct rte_ring *make_ring(const char *direction, int port)
{
    char name[RTE_RING_NAMESIZE];
    snprintf(name, sizeof name, "%s%d", direction, port);
    struct rte_ring *ring = rte_ring_create(name, 4, SOCKET_ID_ANY, RING_F_SP_ENQ | RING_F_SC_DEQ);
    need(ring != NULL, rte_strerror(rte_errno));
    return ring;
}

int main(int argc, char **argv)
{
    rte_openlog_stream(stderr);
    int started = rte_eal_init(argc, argv);
    need(started >= 0, rte_strerror(rte_errno));
    /* Few buffers, so that what one frame leaves in them soon meets another. */
    pool = rte_pktmbuf_pool_create("frames", 7, 0, 0, RTE_PKTMBUF_HEADROOM + MAX_FRAME + 256, SOCKET_ID_ANY);
    need(pool != NULL, rte_strerror(rte_errno));
    check(rte_swx_pipeline_config(&pipeline, "replay", 0));
    for (int port = 0; port < PORTS; port++) {
        inputs[port] = make_ring("in", port);
        outputs[port] = make_ring("out", port);
        struct rte_swx_port_ring_reader_params reader = {.name = inputs[port]->name, .burst_size = 1};
        struct rte_swx_port_ring_writer_params writer = {.name = outputs[port]->name, .burst_size = 1};
        check(rte_swx_pipeline_port_in_config(pipeline, port, "ring", &reader));
        check(rte_swx_pipeline_port_out_config(pipeline, port, "ring", &writer));
    }
    char *line = NULL;
    size_t size = 0;
    while (getline(&line, &size, stdin) > 0)
        run_line(line);
    free(line);
    return 0;
}
