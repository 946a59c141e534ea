#include "table_entry.h"

#include <string.h>

/* Field numbers of TableEntry, and of the messages inside it. */
enum {
    TABLE_ID = 1, MATCH = 2, ACTION = 3, PRIORITY = 4, CONTROLLER_METADATA = 5, METER_CONFIG = 6,
    COUNTER_DATA = 7, IS_DEFAULT = 8, IDLE_TIMEOUT = 9, TIME_SINCE_HIT = 10, METADATA = 11, COLOUR_COUNTS = 12,
    IS_CONST = 13,
};
enum { MATCH_FIELD_ID = 1, MATCH_VALUE = 1, MATCH_MASK = 2, MATCH_PREFIX_LENGTH = 2 };
enum { DIRECT_ACTION = 1, LAST_ACTION_KIND = 4, ACTION_ID = 1, ACTION_PARAM = 4, PARAM_ID = 2, PARAM_VALUE = 3 };

#define INVALID(message) FAILURE(INVALID_ARGUMENT, message)

static u128 ones(unsigned bits)
{
    return bits >= 128 ? ~(u128)0 : ((u128)1 << bits) - 1;
}

static unsigned count_ones(u128 value)
{
    return __builtin_popcountll(value) + __builtin_popcountll(value >> 64);
}

static void key_set(u64 *key, const struct key_field *field, u128 value)
{
    key[field->word] |= (u64)value << field->shift;
    if (field->bits > 64)
        key[field->word + 1] |= value >> 64;
}

static u128 key_get(const u64 *key, const struct key_field *field)
{
    u128 high = field->bits > 64 ? key[field->word + 1] : 0;
    return (high << 64 | key[field->word] >> field->shift) & ones(field->bits);
}

static struct status parse_match(const struct key_field *field, const struct message *match, u128 *value,
                                 u128 *mask)
{
    if (!match->at[field->match].number)
        return INVALID("a field has the wrong kind of match");
    struct message parts;
    decode(match->at[field->match].span, &parts);
    TRY(parse_bitstring(parts.at[MATCH_VALUE].span, field->bits, value));
    *mask = ones(field->bits);
    if (field->match == MATCH_TERNARY) {
        TRY(parse_bitstring(parts.at[MATCH_MASK].span, field->bits, mask));
        if (parts.at[MATCH_VALUE].span.size > parts.at[MATCH_MASK].span.size)
            return INVALID("a value cannot be a longer string than its mask");
    }
    if (field->match == MATCH_LPM) {
        u64 length = parts.at[MATCH_PREFIX_LENGTH].integer;
        if (length > field->bits)
            return INVALID("a prefix length does not fit its field");
        *mask ^= ones(field->bits - length);
    }
    if (!*mask)
        return INVALID("a field that matches everything must be left out");
    return *value & ~*mask ? INVALID("a value has bits outside its mask") : SUCCESS;
}

static struct status parse_key(const struct table *table, struct span entry, int32_t priority, u64 *key)
{
    const struct table_spec *spec = table->spec;
    u64 seen = 0, prefix_length = 0;
    memset(key, 0, 8 * table->rows.words);
    for (struct field item; next_field(&entry, &item);) {
        if (item.number != MATCH)
            continue;
        struct message match;
        decode(item.span, &match);
        unsigned f = 0;
        while (f < spec->n_fields && spec->fields[f].id != match.at[MATCH_FIELD_ID].integer)
            f++;
        if (f == spec->n_fields || seen >> f & 1)
            return INVALID("a match field is unknown or repeated");
        seen |= 1ull << f;
        const struct key_field *field = &spec->fields[f];
        u128 value, mask;
        TRY(parse_match(field, &match, &value, &mask));
        key_set(key, field, value);
        if (has_masks(spec))
            key_set(key + spec->key_words, field, mask);
        if (field->match == MATCH_LPM)
            prefix_length = count_ones(mask);
    }
    for (unsigned f = 0; f < spec->n_fields; f++)
        if (spec->fields[f].match == MATCH_EXACT && !(seen >> f & 1))
            return INVALID("an exact match field is missing");
    if (has_masks(spec))
        key[2 * spec->key_words] = spec->has_priority ? (u64)priority : prefix_length + 1;
    return SUCCESS;
}

static struct status parse_params(const struct action *action, struct span call, u8 *entry)
{
    bool seen[MAX_ENTRY_BYTES];
    unsigned n_seen = 0;
    memset(seen, 0, action->n_params);
    for (struct field item; next_field(&call, &item);) {
        if (item.number != ACTION_PARAM)
            continue;
        struct message given;
        decode(item.span, &given);
        unsigned p = 0;
        while (p < action->n_params && action->params[p].id != given.at[PARAM_ID].integer)
            p++;
        if (p == action->n_params || seen[p])
            return INVALID("an action parameter is unknown or repeated");
        seen[p] = true;
        n_seen++;
        const struct param *param = &action->params[p];
        u128 value;
        TRY(parse_bitstring(given.at[PARAM_VALUE].span, param->bits, &value));
        for (unsigned i = (param->bits + 7) / 8; i--; value >>= 8)
            entry[param->offset + i] = value;
    }
    return n_seen == action->n_params ? SUCCESS : INVALID("an action parameter is missing");
}

/* The Action inside a TableAction, and its place among the table's. */
static struct status find_action(const struct table_spec *spec, struct span choice, struct field *call, unsigned *a)
{
    *call = last_field(choice, DIRECT_ACTION, LAST_ACTION_KIND);
    if (call->number != DIRECT_ACTION)
        return INVALID("the entry needs a direct action");
    u64 id = last_field(call->span, ACTION_ID, ACTION_ID).integer;
    for (*a = 0; id && *a < spec->n_actions; ++*a)
        if (spec->actions[*a].id == id)
            return SUCCESS;
    return INVALID("the table has no such action");
}

static struct status parse_action(const struct table_spec *spec, const struct message *given, u8 *entry)
{
    struct field call;
    unsigned a;
    TRY(find_action(spec, given->at[ACTION].span, &call, &a));
    if (!(given->at[IS_DEFAULT].integer ? spec->actions[a].as_default : spec->actions[a].in_entries))
        return FAILURE(PERMISSION_DENIED, "the action's scope does not allow this use");
    memset(entry, 0, spec->entry_bytes);
    entry[ENTRY_ACTION] = a;
    return parse_params(&spec->actions[a], call.span, entry);
}

/* The fields that are stored only to be read back. The result lasts until the next call. */
static struct span encode_note(const struct message *given)
{
    static struct buffer note;
    note.size = 0;
    put_integer(&note, CONTROLLER_METADATA, given->at[CONTROLLER_METADATA].integer);
    if (given->at[METADATA].span.size)
        put_bytes(&note, METADATA, given->at[METADATA].span);
    return (struct span){note.bytes, note.size};
}

/* Refuses what no entry of this switch has, in a write or in a read. */
static struct status check_features(const struct message *given)
{
    if (given->at[TIME_SINCE_HIT].number || given->at[IDLE_TIMEOUT].integer)
        return INVALID("the table has no idle timeout");
    if (given->at[IS_DEFAULT].integer && (given->at[MATCH].number || given->at[PRIORITY].integer))
        return INVALID("a default entry has no match and no priority");
    return given->at[COLOUR_COUNTS].number ? NO_COLOUR_COUNTS : SUCCESS;
}

static struct status parse_direct(const struct table_spec *spec, const struct message *given,
                                  struct direct_values *values)
{
    const struct field *data = &given->at[COUNTER_DATA], *config = &given->at[METER_CONFIG];
    if ((data->number && !spec->counted) || (config->number && !spec->metered))
        return NO_SUCH_RESOURCE;
    if ((data->number || config->number) && given->at[IS_DEFAULT].integer)
        return NO_DEFAULT_RESOURCE;
    values->has_count = data->number;
    values->count = data->number ? count_parse(data->span) : (struct count){0};
    values->has_meter = spec->metered;
    return meter_parse(config, &values->meter);
}

static struct status write_default(struct table *table, enum update_type type, const struct message *given)
{
    if (type != MODIFY)
        return INVALID("a default entry can only be modified");
    if (table->spec->const_default)
        return FAILURE(PERMISSION_DENIED, "the default action is constant");
    if (!given->at[ACTION].number) {
        table_set_default(table, table->spec->initial_default, (struct span){0});
        return SUCCESS;
    }
    u8 entry[MAX_ENTRY_BYTES];
    TRY(parse_action(table->spec, given, entry));
    table_set_default(table, entry, encode_note(given));
    return SUCCESS;
}

struct status table_entry_write(struct table *table, enum update_type type, struct span entry)
{
    const struct table_spec *spec = table->spec;
    struct message given;
    decode(entry, &given);
    if (given.at[IS_CONST].integer)
        return INVALID("a write cannot set is_const");
    struct direct_values values;
    if (type != DELETE) {
        TRY(check_features(&given));
        TRY(parse_direct(spec, &given, &values));
    }
    if (given.at[IS_DEFAULT].integer)
        return write_default(table, type, &given);
    if (spec->kind == TABLE_KEYLESS)
        return INVALID("a table without a key has only its default entry");

    bool keeps_action = type == MODIFY && !given.at[ACTION].number;
    if (spec->const_entries && !keeps_action)
        return FAILURE(PERMISSION_DENIED, "the table's entries are constant");
    int32_t priority = given.at[PRIORITY].integer;
    if (spec->has_priority ? priority <= 0 : priority != 0)
        return INVALID(spec->has_priority ? "this table needs a positive priority" : "this table has no priorities");
    struct row row;
    TRY(parse_key(table, entry, priority, row.key));
    if (keeps_action) {
        if (!store_find(&table->rows, row.key))
            return FAILURE(NOT_FOUND, "no such entry");
        direct_write(table, row.key, &values);
        return SUCCESS;
    }
    if (type == DELETE)
        return table_delete(table, &row);
    TRY(parse_action(spec, &given, row.entry));
    return (type == INSERT ? table_insert : table_modify)(table, &row, encode_note(&given), &values);
}

bool table_entry_is_default(struct span entry)
{
    return last_field(entry, IS_DEFAULT, IS_DEFAULT).integer;
}

bool table_entry_has_key(struct span entry)
{
    return last_field(entry, MATCH, MATCH).number || last_field(entry, PRIORITY, PRIORITY).integer;
}

struct status table_entry_find(const struct table *table, struct span entry, u64 *key)
{
    TRY(parse_key(table, entry, last_field(entry, PRIORITY, PRIORITY).integer, key));
    return store_find(&table->rows, key) ? SUCCESS : FAILURE(NOT_FOUND, "no such entry");
}

void table_entry_encode_key(struct buffer *out, const struct table_spec *spec, const u64 *key)
{
    put_integer(out, TABLE_ID, spec->id);
    for (const struct key_field *field = spec->fields; field < spec->fields + spec->n_fields; field++) {
        u128 mask = field->match == MATCH_EXACT ? 1 : key_get(key + spec->key_words, field);
        if (!mask)
            continue;
        size_t match = begin_message(out, MATCH);
        put_integer(out, MATCH_FIELD_ID, field->id);
        size_t parts = begin_message(out, field->match);
        put_bitstring(out, MATCH_VALUE, key_get(key, field));
        if (field->match == MATCH_TERNARY)
            put_bitstring(out, MATCH_MASK, mask);
        if (field->match == MATCH_LPM)
            put_integer(out, MATCH_PREFIX_LENGTH, count_ones(mask));
        end_message(out, parts);
        end_message(out, match);
    }
    if (spec->has_priority)
        put_integer(out, PRIORITY, key[2 * spec->key_words]);
}

static void encode_action(struct buffer *out, const struct table_spec *spec, const u8 *entry)
{
    const struct action *action = &spec->actions[entry[ENTRY_ACTION]];
    size_t choice = begin_message(out, ACTION), call = begin_message(out, DIRECT_ACTION);
    put_integer(out, ACTION_ID, action->id);
    for (unsigned p = 0; p < action->n_params; p++) {
        const struct param *param = &action->params[p];
        u128 value = 0;
        parse_bitstring((struct span){entry + param->offset, (param->bits + 7) / 8}, param->bits, &value);
        size_t start = begin_message(out, ACTION_PARAM);
        put_integer(out, PARAM_ID, param->id);
        put_bitstring(out, PARAM_VALUE, value);
        end_message(out, start);
    }
    end_message(out, call);
    end_message(out, choice);
}

/* From here on, a NULL key stands for the default entry. */
static struct span note_of(const struct table *table, const u64 *key)
{
    return key ? table_note(table, key) : (struct span){table->miss_note.bytes, table->miss_note.size};
}

/* The result lasts until the next call. */
static struct span encode_entry(const struct table *table, const struct message *asked, const u64 *key,
                                const u8 *entry)
{
    static struct buffer out;
    out.size = 0;
    if (key)
        table_entry_encode_key(&out, table->spec, key);
    else
        put_integer(&out, TABLE_ID, table->spec->id);
    encode_action(&out, table->spec, entry);
    if (key && table->spec->metered && asked->at[METER_CONFIG].number)
        meter_encode(&out, METER_CONFIG, direct_meter(table, entry));
    if (key && table->spec->counted && asked->at[COUNTER_DATA].number)
        count_encode(&out, COUNTER_DATA, direct_count(table, entry));
    put_integer(&out, IS_DEFAULT, !key);
    put_raw(&out, note_of(table, key));
    put_integer(&out, IS_CONST, key ? table->spec->const_entries : table->spec->const_default);
    return (struct span){out.bytes, out.size};
}

/* What a read asks of an entry. A field with its default value asks nothing. */
struct filter {
    struct message given;
    unsigned action;
    struct row row;
};

static struct status parse_filter(const struct table *table, struct span request, struct filter *filter)
{
    decode(request, &filter->given);
    const struct field *at = filter->given.at;
    TRY(check_features(&filter->given));
    if (!at[TABLE_ID].integer && (at[MATCH].number || at[ACTION].number || at[PRIORITY].integer ||
                                  at[CONTROLLER_METADATA].integer || at[METADATA].span.size))
        return INVALID("a read of every table takes no filter");
    struct field call;
    if (at[ACTION].number)
        TRY(find_action(table->spec, at[ACTION].span, &call, &filter->action));
    return at[MATCH].number ? parse_key(table, request, at[PRIORITY].integer, filter->row.key) : SUCCESS;
}

static bool passes(const struct table *table, const struct filter *filter, const u64 *key, const u8 *entry)
{
    const struct table_spec *spec = table->spec;
    const struct field *at = filter->given.at;
    if (at[ACTION].number && entry[ENTRY_ACTION] != filter->action)
        return false;
    if (at[PRIORITY].integer && (!spec->has_priority || key[2 * spec->key_words] != at[PRIORITY].integer))
        return false;
    if (at[MATCH].number && spec->has_priority && memcmp(key, filter->row.key, 16 * spec->key_words))
        return false;
    u64 cookie = at[CONTROLLER_METADATA].integer;
    struct span metadata = at[METADATA].span;
    if (!cookie && !metadata.size)
        return true;
    struct message note;
    decode(note_of(table, key), &note);
    struct span held = note.at[METADATA].span;
    return (!cookie || cookie == note.at[CONTROLLER_METADATA].integer) &&
           (!metadata.size || (metadata.size == held.size && !memcmp(metadata.bytes, held.bytes, held.size)));
}

static void offer(const struct table *table, const struct filter *filter, const u64 *key, const u8 *entry,
                  void (*found)(struct span))
{
    if (entry && passes(table, filter, key, entry))
        found(encode_entry(table, &filter->given, key, entry));
}

struct status table_entry_read(const struct table *table, struct span request, void (*found)(struct span))
{
    struct filter filter;
    TRY(parse_filter(table, request, &filter));
    const struct field *at = filter.given.at;
    if (at[IS_DEFAULT].integer) {
        offer(table, &filter, NULL, table->spec->view->miss, found);
    } else if (at[MATCH].number && (at[PRIORITY].integer || !table->spec->has_priority)) {
        offer(table, &filter, filter.row.key, store_find(&table->rows, filter.row.key), found);
    } else {
        size_t cursor = 0;
        for (const u64 *key; (key = store_next(&table->rows, &cursor));)
            offer(table, &filter, key, (const u8 *)(key + table->rows.words), found);
    }
    return SUCCESS;
}
