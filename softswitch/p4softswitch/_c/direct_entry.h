/* P4Runtime's DirectCounterEntry and DirectMeterEntry, which are numbered alike. */
#pragma once

#include "table_entry.h"

enum direct_kind { DIRECT_COUNTER, DIRECT_METER };
enum { DIRECT_TABLE_ENTRY = 1 };

bool has_direct(const struct table *table, enum direct_kind kind);
struct status direct_entry_write(struct table *table, enum direct_kind kind, struct span entry);
/* Calls `found` with the encoded entry of the row that the request names, or without a match of every row. */
struct status direct_entry_read(const struct table *table, enum direct_kind kind, struct span request,
                                void (*found)(struct span));
