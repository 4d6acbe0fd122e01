// Lets one thread watch and cancel a long job on another. Jobs accept null for "nobody watches".
#pragma once

#include <stdatomic.h>

#include "base/error.h"

typedef struct Progress {
    atomic_bool cancelled;
    _Atomic float fraction;
} Progress;

// Records how far the job is. False means that it should stop.
static inline bool progress_report(Progress *progress, size_t done, size_t total) {
    if (!progress) {
        return true;
    }
    progress->fraction = (float)done / (float)MAX(total, 1);
    return !progress->cancelled;
}

static inline bool progress_check(Progress *progress, size_t done, size_t total, Error *error) {
    return progress_report(progress, done, total) || FAIL(error, "interrupted");
}
