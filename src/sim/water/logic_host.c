#include "sim/water/logic_host.h"

#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "grid/row_mask.h"

enum { ROWS = CHUNK_SIZE * CHUNK_SIZE, MOST_PHASES = MAX_SIDES + 1 };

// Made for a chunk when one of its blocks first wakes.
typedef struct Activity {
    uint32_t awake[ROWS];          // a bit a block
    _Atomic uint32_t awake_layers; // a bit for each z that may have an awake block
    atomic_bool has_arrivals;
    uint8_t arrivals[CHUNK_BLOCKS];
} Activity;

struct LogicHost {
    BlockStore *store;
    Random random;
    struct {
        BlockLogic *run;
        const void *settings;
    } logics[256];
    Activity *_Atomic *activities;
};

// One block's turn.
typedef struct Turn {
    BlockWorld world; // first, so that the calls can find the rest
    LogicHost *host;
    bool open_edges;
    Random tick_random;
    Cell cell;
    uint64_t draws;
    int water_gained;
} Turn;

LogicHost *logic_host_create(BlockStore *store, uint64_t seed) {
    LogicHost *host = NEW(LogicHost);
    host->store = store;
    host->random = (Random){seed};
    host->activities = memory_zeroed(store_chunk_count(store), sizeof *host->activities);
    return host;
}

void logic_host_destroy(LogicHost *host) {
    if (host) {
        for (size_t i = 0; i < store_chunk_count(host->store); i++) {
            free(host->activities[i]);
        }
        free(host->activities);
        free(host);
    }
}

void logic_host_register(LogicHost *host, uint8_t material, BlockLogic *logic,
                         const void *settings) {
    host->logics[material].run = logic;
    host->logics[material].settings = settings;
}

static Activity *activity_of(LogicHost *host, size_t chunk) {
    Activity *existing = host->activities[chunk];
    if (existing) {
        return existing;
    }
    Activity *fresh = NEW(Activity);
    if (atomic_compare_exchange_strong(&host->activities[chunk], &existing, fresh)) {
        return fresh;
    }
    free(fresh);
    return existing;
}

static Activity *activity_at(LogicHost *host, Cell cell) {
    return activity_of(host, store_chunk_index(host->store, chunk_of(cell)));
}

static void wake_row(Activity *activity, int32_t row, uint32_t blocks) {
    const uint32_t layer = 1U << (row / CHUNK_SIZE);
    activity->awake[row] |= blocks;
    if (layer & ~activity->awake_layers) {
        activity->awake_layers |= layer;
    }
}

static void wake_block(LogicHost *host, Cell cell) {
    if (host->logics[store_material(host->store, cell)].run) {
        wake_row(activity_at(host, cell), index_in_chunk(cell) / CHUNK_SIZE,
                 1U << (cell.x & CHUNK_MASK));
    }
}

void logic_host_wake(LogicHost *host, Cell cell) {
    for (int32_t dz = -1; dz <= 1; dz++) {
        wake_block(host, cell_raised(cell, dz));
    }
    for (int side = 0; side < lattice_sides(host->store->lattice); side++) {
        wake_block(host, lattice_neighbour(host->store->lattice, cell, side));
    }
}

static void wake_material(LogicHost *host, size_t index, uint8_t material) {
    const BlockStore *store = host->store;
    const uint8_t *materials = store->chunks[index].materials;
    if (!materials && store->chunks[index].uniform != material) {
        return;
    }
    const Cell origin = store_chunk_origin(store, index);
    const uint64_t inside = row_mask_first(MIN(CHUNK_SIZE, store->size.x - origin.x));
    for (int32_t row = 0; row < ROWS; row++) {
        const uint64_t found = materials
                                   ? row_mask_in_range(materials + (ptrdiff_t)row * CHUNK_SIZE,
                                                       CHUNK_SIZE, material, material)
                                   : UINT64_MAX;
        if ((found & inside) && origin.y + row % CHUNK_SIZE < store->size.y &&
            origin.z + row / CHUNK_SIZE < store->size.z) {
            wake_row(activity_of(host, index), row, (uint32_t)(found & inside));
        }
    }
}

static void forget_arrivals(LogicHost *host) {
    for (size_t i = 0; i < store_chunk_count(host->store); i++) {
        Activity *activity = host->activities[i];
        if (activity && activity->has_arrivals) {
            activity->has_arrivals = false;
            memset(activity->arrivals, ARRIVED_NOT, sizeof activity->arrivals);
        }
    }
}

void logic_host_wake_all(LogicHost *host) {
    forget_arrivals(host);
    for (size_t material = 0; material < COUNT_OF(host->logics); material++) {
        for (size_t i = 0; host->logics[material].run && i < store_chunk_count(host->store); i++) {
            wake_material(host, i, (uint8_t)material);
        }
    }
}

static Block turn_get(BlockWorld *world, Cell cell) {
    const Turn *turn = (const Turn *)world;
    const BlockStore *store = turn->host->store;
    if (cell_within(cell, store->size)) {
        return store_get(store, cell);
    }
    return (Block){turn->open_edges || cell.z >= store->size.z ? BLOCK_AIR : UINT8_MAX, 0};
}

static uint8_t arrival_from(const Turn *turn, Cell cell, bool is_own_material) {
    if (is_own_material && cell.z < turn->cell.z) {
        return ARRIVED_FROM_ABOVE;
    }
    for (int side = 0; is_own_material && side < turn->world.sides; side++) {
        if (cell_equal(lattice_neighbour(turn->host->store->lattice, cell, side), turn->cell)) {
            return (uint8_t)(ARRIVED_FROM_SIDE + side);
        }
    }
    return ARRIVED_NEW;
}

static void turn_set(BlockWorld *world, Cell cell, Block block) {
    Turn *turn = (Turn *)world;
    BlockStore *store = turn->host->store;
    assert(abs(cell.x - turn->cell.x) <= 1 && abs(cell.y - turn->cell.y) <= 1 &&
           abs(cell.z - turn->cell.z) <= 1);
    if (!cell_within(cell, store->size)) {
        return;
    }
    const Block old = store_get(store, cell);
    if (old.material == block.material && old.pressure == block.pressure) {
        return;
    }
    if (old.material != block.material) { // which also uses up the newcomer's turn
        Activity *activity = activity_at(turn->host, cell);
        const bool is_own_material = store_get(store, turn->cell).material == block.material;
        activity->arrivals[index_in_chunk(cell)] = arrival_from(turn, cell, is_own_material);
        atomic_store_explicit(&activity->has_arrivals, true, memory_order_relaxed);
    }
    turn->water_gained += (block.material == BLOCK_WATER) - (old.material == BLOCK_WATER);
    store_set(store, cell, block);
    logic_host_wake(turn->host, cell);
}

static Cell turn_side(const BlockWorld *world, Cell cell, int side) {
    return lattice_neighbour(((const Turn *)world)->host->store->lattice, cell, side);
}

static int32_t turn_random(BlockWorld *world, int32_t limit) {
    Turn *turn = (Turn *)world;
    const Cell cell = turn->cell;
    Random random = random_branch(turn->tick_random, turn->draws++ << 48 | (uint64_t)cell.z << 32 |
                                                         (uint64_t)cell.y << 16 | (uint64_t)cell.x);
    wake_block(turn->host, cell); // another draw may turn out otherwise
    return random_below(&random, limit);
}

// A phase is every seventh column of a hex world, or every fifth of a square one, in the pattern
// where no two have a neighbour in common. So their order cannot matter, and as the phases are
// shuffled and the pattern mirrored at random, no direction and no place is favoured.
typedef struct Phase {
    int32_t count, number;
    int32_t row_step;
} Phase;

static uint32_t phase_columns(const Phase *phase, Lattice lattice, Cell start) {
    const int32_t along = lattice == LATTICE_HEX ? start.x - (start.y >> 1) : start.x;
    const int32_t first =
        (phase->number + (phase->count - 1) * (along + phase->row_step * start.y)) % phase->count;
    return (lattice == LATTICE_HEX ? 0x10204081U : 0x42108421U) << first;
}

static void take_turn(Turn *turn, Cell cell, WaterFlux *flux) {
    const uint8_t material = store_get(turn->host->store, cell).material;
    if (turn->host->logics[material].run) {
        turn->cell = cell;
        turn->draws = 0;
        turn->water_gained = 0;
        turn->host->logics[material].run(&turn->world, cell, turn->host->logics[material].settings);
        flux->added += MAX(turn->water_gained, 0);
        flux->removed += MAX(-turn->water_gained, 0);
    }
}

// Layers go from the bottom up, so that a column falls as one.
static void run_chunk(Turn *turn, const Phase *phase, size_t index, WaterFlux *flux) {
    Activity *activity = turn->host->activities[index];
    const Cell origin = store_chunk_origin(turn->host->store, index);
    uint32_t columns[CHUNK_SIZE];
    for (int32_t y = 0; y < CHUNK_SIZE; y++) {
        columns[y] =
            phase_columns(phase, turn->host->store->lattice, (Cell){origin.x, origin.y + y, 0});
    }
    for (int32_t z = 0; z < CHUNK_SIZE; z++) {
        for (int32_t y = 0; (activity->awake_layers >> z & 1) && y < CHUNK_SIZE; y++) {
            const int32_t row = z * CHUNK_SIZE + y;
            for (uint32_t due = activity->awake[row] & columns[y]; due; due &= due - 1) {
                const int32_t x = lowest_bit(due);
                if (activity->arrivals[row * CHUNK_SIZE + x] == ARRIVED_NOT) {
                    activity->awake[row] &= ~(1U << x);
                    take_turn(turn, (Cell){origin.x + x, origin.y + y, origin.z + z}, flux);
                }
            }
        }
    }
}

static bool is_awake(const LogicHost *host, size_t chunk) {
    const Activity *activity = host->activities[chunk];
    return activity && activity->awake_layers;
}

// A band is all the chunks with one y.
static bool run_band(Turn turn, const Phase *phase, int32_t y, WaterFlux *flux) {
    const BlockStore *store = turn.host->store;
    bool has_work = false;
    for (int32_t z = 0; z < store->chunk_counts.z; z++) {
        for (int32_t x = 0; x < store->chunk_counts.x; x++) {
            const size_t index = store_chunk_index(store, (Cell){x, y, z});
            has_work |= is_awake(turn.host, index);
            if (phase && is_awake(turn.host, index)) {
                run_chunk(&turn, phase, index, flux);
            }
        }
    }
    return has_work;
}

// Every other band, so that none touches another.
static void run_bands(const Turn *turn, const Phase *phase, int32_t parity, WaterFlux *flux) {
    int32_t bands[STORE_MAX_SIDE / CHUNK_SIZE];
    int count = 0;
    for (int32_t y = parity; y < turn->host->store->chunk_counts.y; y += 2) {
        bands[count] = y;
        count += run_band(*turn, NULL, y, NULL);
    }
    int64_t added = 0;
    int64_t removed = 0;
#pragma omp parallel for schedule(dynamic) reduction(+ : added, removed) if (count > 1)
    for (int i = 0; i < count; i++) {
        WaterFlux own = {0};
        run_band(*turn, phase, bands[i], &own);
        added += own.added;
        removed += own.removed;
    }
    flux->added += added;
    flux->removed += removed;
}

static void let_layers_sleep(LogicHost *host) {
    for (size_t i = 0; i < store_chunk_count(host->store); i++) {
        Activity *activity = host->activities[i];
        for (uint32_t layers = activity ? activity->awake_layers : 0; layers;
             layers &= layers - 1) {
            uint32_t any = 0;
            for (int32_t y = 0; y < CHUNK_SIZE; y++) {
                any |= activity->awake[lowest_bit(layers) * CHUNK_SIZE + y];
            }
            activity->awake_layers &= any ? UINT32_MAX : ~(layers & -layers);
        }
    }
}

WaterFlux logic_host_tick(LogicHost *host, int64_t tick, bool open_edges) {
    const int sides = lattice_sides(host->store->lattice);
    const Turn turn = {
        .world = {turn_get, turn_set, turn_side, turn_random, sides},
        .host = host,
        .open_edges = open_edges,
        .tick_random = random_branch(host->random, (uint64_t)tick),
    };
    forget_arrivals(host);
    host->store->revision++;
    Random random = random_at(turn.tick_random, -1, -1);
    const bool is_mirrored = random_chance(&random, 0.5F);
    Phase phase = {sides + 1, 0, sides == HEX_SIDES ? 3 + 2 * is_mirrored : 2 + is_mirrored};
    int32_t numbers[MOST_PHASES] = {0, 1, 2, 3, 4, 5, 6};
    WaterFlux flux = {0};
    for (int32_t left = phase.count; left > 0; left--) {
        int32_t *drawn = &numbers[random_below(&random, left)];
        phase.number = *drawn;
        *drawn = numbers[left - 1];
        run_bands(&turn, &phase, 0, &flux);
        run_bands(&turn, &phase, 1, &flux);
    }
    let_layers_sleep(host);
    return flux;
}

int64_t logic_host_count_awake(const LogicHost *host, uint8_t material) {
    int64_t count = 0;
    for (size_t i = 0; i < store_chunk_count(host->store); i++) {
        const Activity *activity = host->activities[i];
        const Chunk *chunk = &host->store->chunks[i];
        for (ptrdiff_t row = 0; activity && activity->awake_layers && row < ROWS; row++) {
            uint64_t awake = activity->awake[row];
            if (awake && chunk->materials) {
                awake &= row_mask_in_range(chunk->materials + row * CHUNK_SIZE, CHUNK_SIZE,
                                           material, material);
            } else if (chunk->uniform != material) {
                awake = 0;
            }
            count += count_bits(awake);
        }
    }
    return count;
}

const uint8_t *logic_host_arrivals(const LogicHost *host, size_t chunk) {
    const Activity *activity = host->activities[chunk];
    return activity && activity->has_arrivals ? activity->arrivals : NULL;
}
