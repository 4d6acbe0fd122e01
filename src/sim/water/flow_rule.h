// Flowing water, for one link or one span: virtual pipes between neighbouring spans, with a narrow
// slot above each ceiling to carry pressure (Preissmann's). There are no branches here, so the
// loops that call these vectorise; and only operations that IEEE 754 fixes, so every processor
// gives the same bits.
#pragma once

#include <math.h>

#include "grid/spans.h"
#include "sim/tick.h"

// Volumes and heights are integers in these units. A volume is the depth that it has in its cell.
enum {
    FLOW_UNIT = 1 << 20,
    FLOW_MAX_HEIGHT = 1000, // blocks, so that a head fits in 31 bits
    FLOW_SKY = (FLOW_MAX_HEIGHT + 23) * FLOW_UNIT,
    FLOW_FILM = FLOW_UNIT / 512, // this much stays behind, as wet ground
    FLOW_NEARLY_FULL = FLOW_UNIT / 16,
    SLOT_STIFFNESS = 64, // blocks of head for each block too much
    SLOT_SLACK = FLOW_UNIT / 4096,
};

constexpr float FLOW_GRAVITY = 9.81F;
constexpr float FLOW_BLOCK = 1.0F / FLOW_UNIT;

static inline int32_t flow_height(int32_t span_height) {
    return span_height == SPAN_SKY ? FLOW_SKY : span_height * (FLOW_UNIT / SPAN_UNIT);
}

// What a sub-step's length and the lattice decide.
typedef struct FlowStep {
    float seconds;
    float push;       // gravity × the link's width over the cell's area × seconds
    float most_area;  // the largest cross-section that is stable, with a free surface
    float most_piped; // and in a full span
    float uptake;     // the share of a full span's slot pressure that it holds on to
} FlowStep;

// The stability limit on the sub-step is this over √(g × depth × stiffness), with a tenth to spare.
// The viscosity below makes a free surface 3 stiff.
static inline float flow_stability(Lattice lattice) {
    return lattice == LATTICE_HEX ? 0.73F : 0.63F;
}

// The speed of the current through a link is its flow over this times its cross-section.
static inline float flow_link_width(Lattice lattice) {
    return lattice == LATTICE_HEX ? 2.0F / 3 : 1;
}

static inline FlowStep flow_step_of(Lattice lattice, int steps_a_tick) {
    const float seconds = 1.0F / (float)(TICKS_PER_SECOND * steps_a_tick);
    const float reach = flow_stability(lattice) / seconds;
    const float most_area = reach * reach / FLOW_GRAVITY;
    return (FlowStep){seconds, FLOW_GRAVITY * flow_link_width(lattice) * seconds, most_area / 3,
                      most_area / (2 * SLOT_STIFFNESS), seconds / 3};
}

typedef struct FlowEnd {
    int32_t head, floor, ceiling;
} FlowEnd;

// The flow from a to b after one more sub-step, in blocks a second. Swapping the ends only changes
// its sign.
ALWAYS_INLINE float flow_through(const FlowStep *step, FlowEnd a, FlowEnd b, float flow,
                                 bool is_roofed) {
    const int32_t sill = MAX(a.floor, b.floor);
    const int32_t top =
        is_roofed ? MIN(MAX(a.head, b.head), MIN(a.ceiling, b.ceiling)) : MAX(a.head, b.head);
    const bool is_piped = is_roofed & ((a.head > a.ceiling - FLOW_NEARLY_FULL) |
                                       (b.head > b.ceiling - FLOW_NEARLY_FULL));
    const float area = (float)MAX(top - sill - FLOW_FILM, 1) * FLOW_BLOCK;
    const float narrowness = 1 / area;
    const float drop = (float)(MAX(a.head, sill) - MAX(b.head, sill)) * FLOW_BLOCK;
    const float most = is_piped ? step->most_piped : step->most_area;
    const float push = step->push * (area < most ? area : most);
    const float pushed = flow + push * drop;
    // A little static friction stops it dead in the end, so that still water can sleep.
    const float moving = fabsf(pushed) - push * (0x1p-13F + 0x1p-16F * narrowness);
    const float drag = (is_piped ? 1.0F : 0.06F) + 0.2F * fabsf(pushed) * narrowness * narrowness;
    const float size = moving / (1 + step->seconds * drag);
    return copysignf(size > 0 ? size : 0, pushed);
}

// The volume that a flow asks to move. Any flow at all moves some.
ALWAYS_INLINE int32_t flow_demand(const FlowStep *step, float flow) {
    const float wanted = fabsf(flow) * (step->seconds * FLOW_UNIT);
    return (int32_t)(wanted < 0x1p28F ? wanted : 0x1p28F) + (flow != 0);
}

// The share of its outflows that a span can afford. It errs low, so none is overdrawn.
ALWAYS_INLINE float flow_share(int32_t volume, int32_t demand) {
    const float share = (float)volume / (float)MAX(demand, 1) * (1 - 0x1p-20F);
    return demand > volume ? share : 1;
}

// The volume that goes from a to b.
ALWAYS_INLINE int32_t flow_transfer(const FlowStep *step, float flow, float share_a,
                                    float share_b) {
    const int32_t moved =
        (int32_t)((float)flow_demand(step, flow) * (flow > 0 ? share_a : share_b));
    return flow > 0 ? moved : -moved;
}

ALWAYS_INLINE float flow_afforded(float flow, float share_a, float share_b) {
    return flow * (flow > 0 ? share_a : share_b);
}

// The slot alone would store water. So a full span slowly takes the slot's pressure over as its
// own, and at rest it holds exactly its volume.
ALWAYS_INLINE int32_t flow_held(const FlowStep *step, int32_t held, int32_t excess) {
    const int32_t beyond_slack =
        CLAMP(excess, -FLOW_UNIT, FLOW_UNIT) * (excess > SLOT_SLACK || excess < -SLOT_SLACK);
    return CLAMP(held + (int32_t)((float)beyond_slack * (step->uptake * SLOT_STIFFNESS)), 0,
                 FLOW_SKY / 2);
}

// Counting the sub-step's `gain` twice acts as viscosity: chop dies in seconds, and long waves live
// on.
ALWAYS_INLINE int32_t flow_free_head(int32_t floor, int32_t volume, int32_t gain) {
    return floor + (volume > 0 ? volume + CLAMP(gain, -FLOW_UNIT, FLOW_UNIT) : 0);
}

// In the slot, the gain damps the hammering of a span that has just filled.
ALWAYS_INLINE int32_t flow_head(int32_t floor, int32_t ceiling, int32_t volume, int32_t held,
                                int32_t gain) {
    const int32_t excess = floor + volume - ceiling;
    const int32_t squeeze = excess + (excess > 0 || held > 0 ? gain / 2 : 0);
    const int32_t pressed =
        ceiling + held + SLOT_STIFFNESS * CLAMP(squeeze, -4 * FLOW_UNIT, 4 * FLOW_UNIT);
    const int32_t unpressed = flow_free_head(floor, volume, gain);
    return ((volume > 0) & (excess > -FLOW_UNIT)) ? MAX(unpressed, pressed) : unpressed;
}
