// Tries the water's rule on blocks without carrying it out.
#include "base/memory.h"
#include "sim/water/block_rule.h"
#include "sim/water/logic_turn.h"

typedef struct Trial {
    DioramaWorld world; // first, so that the calls can find the rest
    const BlockStore *store;
    bool open_edges;
    bool would_change;
} Trial;

ALWAYS_INLINE Block trial_get(DioramaWorld *world, Cell cell) {
    const Trial *trial = (const Trial *)world;
    return logic_block_at(trial->store, cell, trial->open_edges);
}

ALWAYS_INLINE void trial_set(DioramaWorld *world, Cell cell, Block block) {
    const Block old = trial_get(world, cell);
    ((Trial *)world)->would_change |=
        old.material != block.material || old.pressure != block.pressure;
}

ALWAYS_INLINE Cell trial_side(const DioramaWorld *world, Cell cell, int side) {
    return lattice_neighbour(((const Trial *)world)->store->lattice, cell, side);
}

ALWAYS_INLINE int32_t trial_random(DioramaWorld *, int32_t limit) {
    return limit - 1;
}

// A block that sleeps would change nothing, so only those that are awake are tried.
static int64_t count_in_chunk(const LogicHost *host, size_t chunk, bool open_edges) {
    const BlockStore *store = host->store;
    const DioramaWorld calls = {trial_get, trial_set, trial_side, trial_random,
                                lattice_sides(store->lattice)};
    const Activity *activity = host->activities[chunk];
    const Cell origin = store_chunk_origin(store, chunk);
    int64_t count = 0;
    for (int32_t row = 0; activity->is_awake && row < CHUNK_ROWS; row++) {
        for (uint32_t awake = activity->awake[row]; awake; awake &= awake - 1) {
            const Cell cell = {origin.x + lowest_bit(awake), origin.y + row % CHUNK_SIZE,
                               origin.z + row / CHUNK_SIZE};
            Trial trial = {calls, store, open_edges, false};
            if (store_material(store, cell) == BLOCK_WATER) {
                block_water_rule(&calls, &trial.world, cell, host->logics[BLOCK_WATER].settings);
            }
            count += trial.would_change;
        }
    }
    return count;
}

int64_t logic_host_count_restless_water(const LogicHost *host, bool open_edges) {
    int64_t count = 0;
#pragma omp parallel for schedule(dynamic) reduction(+ : count) if (arrlen(host->known) > 16)
    for (ptrdiff_t i = 0; i < arrlen(host->known); i++) {
        count += count_in_chunk(host, host->known[i], open_edges);
    }
    return count;
}
