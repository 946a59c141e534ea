/* P4Runtime's TableEntry: checked and turned into rows, and back. */
#pragma once

#include "table.h"

enum update_type { INSERT = 1, MODIFY = 2, DELETE = 3 };

struct status table_entry_write(struct table *table, enum update_type type, struct span entry);

/* Calls `found` with each encoded TableEntry that the request selects. */
struct status table_entry_read(const struct table *table, struct span request, void (*found)(struct span));

/* For the messages that name a row by a TableEntry. */
bool table_entry_is_default(struct span entry);
bool table_entry_has_key(struct span entry);
/* Gives the key of a row that exists. */
struct status table_entry_find(const struct table *table, struct span entry, u64 *key);
void table_entry_encode_key(struct buffer *out, const struct table_spec *spec, const u64 *key);

#define NO_SUCH_RESOURCE FAILURE(INVALID_ARGUMENT, "the table has no such direct counter or meter")
#define NO_DEFAULT_RESOURCE FAILURE(UNIMPLEMENTED, "a default entry has no direct counter or meter")
