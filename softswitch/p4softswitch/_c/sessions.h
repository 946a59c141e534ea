/* Clone sessions, and P4Runtime's PacketReplicationEngineEntry for them. */
#pragma once

#include "table_entry.h"

struct status session_write(struct shared *shared, enum update_type type, struct span entry);
/* Calls `found` with each encoded entry that the request selects. */
struct status sessions_read(const struct shared *shared, struct span request, void (*found)(struct span));
void sessions_free(struct shared *shared);
