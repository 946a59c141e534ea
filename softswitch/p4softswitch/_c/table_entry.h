/* P4Runtime's TableEntry: checked and turned into rows, and back. */
#pragma once

#include "table.h"

enum update_type { INSERT = 1, MODIFY = 2, DELETE = 3 };

struct status table_entry_write(struct table *table, enum update_type type, struct span entry);

/* Calls `found` with each encoded TableEntry that the request selects. */
struct status table_entry_read(const struct table *table, struct span request, void (*found)(struct span));
