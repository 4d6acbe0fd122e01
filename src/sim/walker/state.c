// Writes the walkers' state, and reads it back.
#include "grid/cell_stream.h"
#include "sim/walker/parts.h"

enum { MOST_TICKS = 1 << 20 };

static void write_walker(const Walker *walker, Sink sink) {
    body_write(&walker->body, sink);
    const uint8_t flags[] = {walker->state,   walker->plan,        walker->setbacks,
                             walker->is_bold, walker->is_escaping, walker->sees_target};
    sink_bytes(sink, flags, sizeof flags);
    sink_cell(sink, (Cell){walker->idle_ticks, walker->numb_ticks, walker->stalled_ticks});
    sink_f64(sink, walker->heading);
    sink_f64(sink, walker->stride);
    sink_f64(sink, walker->pace);
    sink_f64(sink, walker->nearest);
    for (int axis = 0; axis < 3; axis++) {
        sink_f64(sink, walker->home[axis]);
        sink_f64(sink, walker->destination[axis]);
    }
    sink_u32(sink, (uint32_t)arrlen(walker->route));
    for (ptrdiff_t i = 0; i < arrlen(walker->route); i++) {
        sink_cell(sink, walker->route[i]);
    }
}

void walkers_write(const Walkers *walkers, Sink sink) {
    sink_i32(sink, walkers->count);
    sink_i32(sink, walkers->next_planner);
    sink_i32(sink, (int32_t)walkers->search_credit);
    sink_cell(sink, walkers->changed_low);
    sink_cell(sink, walkers->changed_high);
    sink_u64(sink, (uint64_t)walkers->arrivals[BRAIN_NAVIGATE]);
    sink_u64(sink, (uint64_t)walkers->arrivals[BRAIN_FEELERS]);
    for (int32_t i = 0; i < walkers->count; i++) {
        write_walker(&walkers->all[i], sink);
    }
}

static void read_walker(Walker *walker, const Walkers *walkers, Reader *reader) {
    SpanMap *spans = walkers->ground.spans;
    walker->body = body_read(spans, reader);
    uint8_t flags[6];
    reader_bytes(reader, flags, sizeof flags);
    walker->state = flags[0];
    walker->plan = flags[1];
    walker->setbacks = flags[2];
    walker->is_bold = flags[3];
    walker->is_escaping = flags[4];
    walker->sees_target = flags[5];
    const Cell ticks = reader_cell(reader);
    walker->idle_ticks = ticks.x;
    walker->numb_ticks = ticks.y;
    walker->stalled_ticks = ticks.z;
    walker->heading = reader_f64_within(reader, 0.5);
    walker->stride = reader_f64_within(reader, 1e15);
    walker->pace = reader_f64_within(reader, 1);
    walker->nearest = reader_f64_within(reader, WALKER_FAR);
    for (int axis = 0; axis < 3; axis++) {
        walker->home[axis] = reader_f64_within(reader, WALKER_FAR);
        walker->destination[axis] = reader_f64_within(reader, WALKER_FAR);
    }
    arrclear(walker->route);
    for (uint32_t left = reader_u32(reader); left > 0 && !reader->failed; left--) {
        const Cell waypoint = reader_cell(reader);
        reader->failed |= !cell_within((Cell){waypoint.x, waypoint.y, 0}, spans_size(spans));
        arrput(walker->route, waypoint);
    }
    reader->failed |= walker->state >= WALKER_STATE_COUNT || walker->plan >= PLAN_COUNT ||
                      !cell_within(ticks, (Cell){MOST_TICKS, MOST_TICKS, MOST_TICKS});
    walker->before = walker_stance(walker);
}

bool walkers_read(Walkers *walkers, Reader *reader, Error *error) {
    reader->failed |= reader_i32(reader) != walkers->count;
    walkers->next_planner = reader_i32(reader);
    reader->failed |= walkers->next_planner < 0 || walkers->next_planner >= walkers->count;
    walkers->search_credit = reader_i32(reader);
    walkers->changed_low = reader_cell(reader);
    walkers->changed_high = reader_cell(reader);
    walkers->arrivals[BRAIN_NAVIGATE] = reader_count(reader);
    walkers->arrivals[BRAIN_FEELERS] = reader_count(reader);
    for (int32_t i = 0; i < walkers->count && !reader->failed; i++) {
        read_walker(&walkers->all[i], walkers, reader);
    }
    walkers->is_crowd_current = false;
    return !reader->failed || FAIL(error, "the stored walkers are damaged");
}
