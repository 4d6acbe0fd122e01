// Moves along a timeline that must succeed.
#pragma once

#include "runner/timeline.h"
#include "support/support.h"

static inline void seek(Timeline *timeline, int64_t tick) {
    Error error;
    assert_true(timeline_seek(timeline, tick, nullptr, &error));
}

static inline void travel(Timeline *timeline, Travel way) {
    Error error;
    assert_true(timeline_travel(timeline, way, nullptr, &error));
}

static inline void give(Timeline *timeline, Command command) {
    timeline_submit(timeline, &command);
}
