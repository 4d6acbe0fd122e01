// Scenes whose hashes pin their results on every machine and compiler. One changes only with its
// rule.
#pragma once

#include "support/support.h"

enum { PINNED_TICKS = 40 };

typedef struct Pinned {
    const char *source, *options;
    uint64_t hash; // after PINNED_TICKS
} Pinned;

// On any number of threads. It prints a hash that is wrong.
bool has_pinned_hash(const Pinned *pinned);
// Restoring a state and going on is like never stopping.
void check_restoring(const Pinned *pinned);
void check_cancelled_load(const Pinned *pinned);
