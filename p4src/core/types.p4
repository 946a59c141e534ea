// What an architecture's files need to know of the core.

#include "headers.p4"
#include "verdicts.p4"
#include "metadata.p4"
