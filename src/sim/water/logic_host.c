#include "sim/water/logic_turn.h"

#include <string.h>

#include "base/memory.h"
#include "grid/row_mask.h"

enum { MOST_BANDS = STORE_MAX_SIDE / CHUNK_SIZE };

LogicHost *logic_host_create(BlockStore *store, uint64_t seed) {
    LogicHost *host = NEW(LogicHost);
    host->store = store;
    host->random = (Random){seed};
    host->activities = memory_zeroed(store_chunk_count(store), sizeof *host->activities);
    return host;
}

static void forget_activities(LogicHost *host) {
    for (size_t i = 0; i < store_chunk_count(host->store); i++) {
        free(host->activities[i]);
        host->activities[i] = nullptr;
    }
    arrfree(host->known);
}

void logic_host_destroy(LogicHost *host) {
    if (host) {
        forget_activities(host);
        free(host->activities);
        free(host);
    }
}

void logic_host_register(LogicHost *host, uint8_t material, Logic logic) {
    host->logics[material] = logic;
    host->has_foreign |= logic.is_foreign;
}

Activity *host_activity(LogicHost *host, size_t chunk) {
    if (!host->activities[chunk]) {
#pragma omp critical(new_activity)
        if (!host->activities[chunk]) {
            arrput(host->known, chunk);
            host->activities[chunk] = NEW(Activity);
        }
    }
    return host->activities[chunk];
}

static void wake_material(LogicHost *host, size_t chunk, uint8_t material) {
    const BlockStore *store = host->store;
    const uint8_t *materials = store->chunks[chunk].materials;
    if (materials ? !memchr(materials, material, CHUNK_BLOCKS)
                  : store->chunks[chunk].uniform != material) {
        return;
    }
    const Cell extent = store_chunk_extent(store, chunk);
    const bool is_wide = !host->logics[material].is_straight;
    Activity *activity = host_activity(host, chunk);
    activity->is_awake = true;
    activity->has_wide |= is_wide;
    host->has_wide |= is_wide;
    for (int32_t row = 0; row < extent.z * CHUNK_SIZE; row++) {
        const uint64_t found = materials ? row_mask_in_range(materials + row * CHUNK_SIZE,
                                                             CHUNK_SIZE, material, material)
                                         : UINT64_MAX;
        const uint32_t inside =
            row % CHUNK_SIZE < extent.y ? (uint32_t)(found & row_mask_first(extent.x)) : 0;
        activity->awake[row] = activity->acts[row] |= inside;
        activity->looks_wide[row] |= is_wide ? inside : 0;
    }
}

void logic_host_wake_all(LogicHost *host) {
    forget_activities(host);
    for (size_t material = 0; material < COUNT_OF(host->logics); material++) {
        for (size_t i = 0; host->logics[material].run && i < store_chunk_count(host->store); i++) {
            wake_material(host, i, (uint8_t)material);
        }
    }
}

Schedule logic_schedule(Lattice lattice, uint64_t seed, int64_t tick) {
    Schedule schedule = {.random = random_branch((Random){seed}, (uint64_t)tick),
                         .lattice = lattice,
                         .count = lattice_sides(lattice) + 1};
    Random random = random_branch(schedule.random, 0);
    const bool is_mirrored = random_chance(&random, 0.5F);
    schedule.row_step = lattice == LATTICE_HEX ? 3 + 2 * is_mirrored : 2 + is_mirrored;
    for (int32_t i = 0; i < schedule.count; i++) {
        const int32_t other = random_below(&random, i + 1);
        schedule.order[i] = schedule.order[other];
        schedule.order[other] = i;
    }
    return schedule;
}

int32_t schedule_first_x(const Schedule *schedule, int32_t phase, Cell start) {
    const int32_t along = schedule->lattice == LATTICE_HEX ? start.x - (start.y >> 1) : start.x;
    return (schedule->order[phase] +
            (schedule->count - 1) * (along + schedule->row_step * start.y)) %
           schedule->count;
}

// Layers go from the bottom up, so that a column falls as one.
static void run_chunk(Turn *turn, const Schedule *schedule, int32_t phase, size_t chunk) {
    Activity *activity = turn->host->activities[chunk];
    turn_enter_chunk(turn, chunk);
    uint32_t columns[CHUNK_SIZE];
    for (int32_t y = 0; y < CHUNK_SIZE; y++) {
        columns[y] =
            (schedule->lattice == LATTICE_HEX ? 0x10204081U : 0x42108421U)
            << schedule_first_x(schedule, phase, (Cell){turn->origin.x, turn->origin.y + y, 0});
    }
    for (int32_t first = 0; first < turn->extent.z * CHUNK_SIZE; first += CHUNK_SIZE) {
        uint32_t *awake = &activity->awake[first];
        uint32_t any = 0;
        for (int32_t y = 0; y < CHUNK_SIZE; y++) {
            any |= awake[y] & columns[y];
        }
        for (int32_t y = 0; any && y < CHUNK_SIZE; y++) {
            for (uint32_t due = awake[y] & columns[y]; due; due &= due - 1) {
                const int32_t index = (first + y) * CHUNK_SIZE + lowest_bit(due);
                if (activity->arrivals[index] == ARRIVED_NOT) {
                    awake[y] &= ~(due & -due);
                    turn_take(turn, index);
                }
            }
        }
    }
    turn_leave_chunk(turn);
}

// A band is all the chunks with one y.
static void run_band(Turn *turn, const Schedule *schedule, int32_t phase, int32_t y) {
    const BlockStore *store = turn->host->store;
    for (int32_t z = 0; z < store->chunk_counts.z; z++) {
        for (int32_t x = 0; x < store->chunk_counts.x; x++) {
            const size_t chunk = store_chunk_index(store, (Cell){x, y, z});
            const Activity *activity = turn->host->activities[chunk];
            if (activity && activity->is_awake) {
                run_chunk(turn, schedule, phase, chunk);
            }
        }
    }
}

// Every other band that has work, so that none touches another.
static void run_bands(Turn *turns, const Schedule *schedule, int32_t phase, int32_t parity) {
    const LogicHost *host = turns->host;
    bool has_work[MOST_BANDS] = {false};
    for (ptrdiff_t i = 0; i < arrlen(host->known); i++) {
        has_work[store_chunk_origin(host->store, host->known[i]).y / CHUNK_SIZE] |=
            host->activities[host->known[i]]->is_awake;
    }
    int32_t bands[MOST_BANDS] = {};
    int count = 0;
    for (int32_t y = parity; y < host->store->chunk_counts.y; y += 2) {
        bands[count] = y;
        count += has_work[y];
    }
#pragma omp parallel for schedule(dynamic) if (count > 1)
    for (int i = 0; i < count; i++) {
        Turn own = turns[bands[i]]; // off the cache lines of the others
        run_band(&own, schedule, phase, bands[i]);
        turns[bands[i]] = own;
    }
}

static void wake_near_flow(const LogicHost *host, size_t chunk) {
    const Cell origin = store_chunk_origin(host->store, chunk);
    bool is_near = false;
    for (int i = 0; i < 9; i++) {
        is_near |= flow_tile_is_moving(host->flow, origin.x / FLOW_TILE + i % 3 - 1,
                                       origin.y / FLOW_TILE + i / 3 - 1);
    }
    Activity *activity = host->activities[chunk];
    for (int32_t row = 0; is_near && row < CHUNK_ROWS; row++) {
        activity->awake[row] |= activity->looks_wide[row];
    }
    activity->is_awake |= is_near;
}

// Returns whether any block is awake.
static bool begin_tick(LogicHost *host) {
    bool any = false;
    for (ptrdiff_t i = 0; i < arrlen(host->known); i++) {
        Activity *activity = host->activities[host->known[i]];
        if (host->flow) {
            wake_near_flow(host, host->known[i]);
        }
        if (activity->has_arrivals) {
            activity->has_arrivals = false;
            memset(activity->arrivals, ARRIVED_NOT, sizeof activity->arrivals);
        }
        if (activity->is_awake) {
            uint32_t awake = 0;
            for (int32_t row = 0; row < CHUNK_ROWS; row++) {
                awake |= activity->awake[row];
            }
            activity->is_awake = awake != 0;
            any |= awake != 0;
        }
    }
    return any;
}

WaterFlux logic_host_tick(LogicHost *host, int64_t tick, bool open_edges, const Flow *flow,
                          Cell **reshaped) {
    WaterFlux flux = {};
    host->flow = host->has_foreign ? flow : nullptr;
    if (!begin_tick(host)) {
        return flux;
    }
    host->store->revision++;
    const Schedule schedule = logic_schedule(host->store->lattice, host->random.counter, tick);
    const int32_t band_count = host->store->chunk_counts.y;
    Turn *turns = NEW_ARRAY(Turn, (size_t)band_count);
    for (int32_t y = 0; y < band_count; y++) {
        turn_init(&turns[y], host, schedule.random, open_edges);
    }
    for (int32_t i = 0; i < 2 * schedule.count; i++) {
        run_bands(turns, &schedule, i / 2, i % 2);
    }
    for (int32_t y = 0; y < band_count; y++) {
        flux.added += turns[y].flux.added;
        flux.removed += turns[y].flux.removed;
        for (ptrdiff_t i = 0; i < arrlen(turns[y].reshaped); i++) {
            arrput(*reshaped, turns[y].reshaped[i]);
        }
        arrfree(turns[y].reshaped);
    }
    free(turns);
    return flux;
}

const uint8_t *logic_host_arrivals(const LogicHost *host, size_t chunk) {
    const Activity *activity = host->activities[chunk];
    return activity && activity->has_arrivals ? activity->arrivals : nullptr;
}
