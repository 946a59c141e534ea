// The optional stages of p4src/extras/, in the order in which they run at a hook.
//
// This file is read twice: with EXTRA_TYPES before the metadata is declared, and without it for the controls.
// A stage joins a hook by defining STAGE_HOOK as HOOK(code). docs/targets/README.md lists the hooks.

#ifdef EXTRA_TYPES
#define EXTRAS(hook) \
    IF_DEFINED(DEEP_FILTERS_##hook) IF_DEFINED(BLOCKLISTS_##hook) IF_DEFINED(HOST_##hook) \
    IF_DEFINED(LIMITS_##hook) IF_DEFINED(STATE_##hook) IF_DEFINED(COUNTERS_##hook) IF_DEFINED(CAPTURE_##hook)

// HOOK puts a comma before its code. A name that is not defined has none, and so leaves nothing.
#define HOOK(...) , __VA_ARGS__
#define IF_DEFINED(name) AFTER_COMMA(name)
#define AFTER_COMMA(before, ...) __VA_ARGS__
#endif

#ifdef EXTRA_DEEP_FILTERS
#include "../extras/deep-filters.p4"
#endif
#ifdef EXTRA_BLOCKLISTS
#include "../extras/blocklists.p4"
#endif
#ifdef EXTRA_HOST
#include "../extras/host.p4"
#endif
#ifdef EXTRA_LIMITS
#include "../extras/limits.p4"
#endif
#ifdef EXTRA_STATE
#include "../extras/state.p4"
#endif
#ifdef EXTRA_COUNTERS
#include "../extras/counters.p4"
#endif
#ifdef EXTRA_CAPTURE
#include "../extras/capture.p4"
#endif
