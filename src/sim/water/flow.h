// Flowing water over spans, on any ground. Only tiles where something moves cost any time.
#pragma once

#include "base/error.h"
#include "base/stream.h"
#include "sim/water/flow_rule.h"

enum { FLOW_TILE = 32, FLOW_MAX_SPAN_LAYERS = 1 << 26 }; // cells × the most spans in a wet column

typedef struct Flow Flow;

// Borrows the map, whose ground is at most FLOW_MAX_HEIGHT high.
Flow *flow_create(SpanMap *spans);
void flow_destroy(Flow *flow);

// Adds to a span, or takes away what it can. Returns how much that was.
int32_t flow_pour(Flow *flow, Cell span, int64_t volume);

// Call when a column's spans have changed, before anything else. Its water goes to the new spans
// that lie where it was, and what has no room there is displaced.
void flow_follow_edit(Flow *flow, int32_t x, int32_t y);

// Loads the ground near a column, as pouring there would.
void flow_make_room(Flow *flow, int32_t x, int32_t y);

// False once the ground that was loaded is past the limit above.
bool flow_check_limit(const Flow *flow, Error *error);

// False, with nothing moved, past that limit.
bool flow_tick(Flow *flow, Error *error);

int64_t flow_volume(const Flow *flow);

// How many sub-steps the last tick took.
int flow_steps(const Flow *flow);

// The wet spans with a current, and at least one for each tile that is not yet at rest. It follows
// from what is written, so a save gives the same count.
int64_t flow_count_moving(const Flow *flow);

// In blocks. All are 0 for a span that has never been near water.
typedef struct FlowSample {
    float depth, earlier_depth; // now and a tick ago, up to the ceiling
    float pressure;             // the head over the floor
} FlowSample;

// These two only read, and may be called on several threads.
FlowSample flow_sample(const Flow *flow, Cell span);
void flow_outflows(const Flow *flow, Cell span, float outflows[MAX_SIDES]); // in blocks a second

// Whether more than a film of water stands in a block. It too only reads.
bool flow_is_in_block(const Flow *flow, Cell block);

// In flow units.
int32_t flow_volume_at(const Flow *flow, Cell span);

// Grows when a tile's water changes. 0 for one that has never been near water.
uint64_t flow_tile_revision(const Flow *flow, int32_t tile_x, int32_t tile_y);

bool flow_tile_is_moving(const Flow *flow, int32_t tile_x, int32_t tile_y);

// Wakes all the water, after a change of the rules.
void flow_stir_all(Flow *flow);

// Reading needs a new flow on the same ground.
void flow_write(Flow *flow, Sink sink);
bool flow_read(Flow *flow, Reader *reader, Error *error);
