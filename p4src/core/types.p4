// What an architecture's files need to know of the core.

#define EXTRA_TYPES
#include "extras.p4"
#undef EXTRA_TYPES

#include "headers.p4"
#include "verdicts.p4"
#include "metadata.p4"
