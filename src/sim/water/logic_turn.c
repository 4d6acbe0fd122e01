#include "sim/water/logic_turn.h"

#include "base/memory.h"
#include "sim/water/block_rule.h"
#include "sim/water/block_water.h"

// Sets a flag that other threads may set too, without taking its cache line if it is set already.
static void raise_flag(atomic_bool *flag) {
    if (!atomic_load_explicit(flag, memory_order_relaxed)) {
        atomic_store_explicit(flag, true, memory_order_relaxed);
    }
}

static inline void note_logic(LogicHost *host, Activity *activity, int32_t index,
                              uint8_t material) {
    const Logic *logic = &host->logics[material];
    const int32_t row = index / CHUNK_SIZE;
    const uint32_t bit = 1U << index % CHUNK_SIZE;
    activity->acts[row] = logic->run ? activity->acts[row] | bit : activity->acts[row] & ~bit;
    activity->awake[row] &= activity->acts[row];
    activity->looks_wide[row] &= ~bit;
    if (logic->run && !logic->is_straight) {
        activity->looks_wide[row] |= bit;
        raise_flag(&activity->has_wide);
        raise_flag(&host->has_wide);
    }
}

typedef enum Sleepers { ALL_SLEEPERS, WIDE_SLEEPERS, ROOFED_SLEEPERS } Sleepers;

static inline void wake_block(LogicHost *host, Cell cell, Sleepers which) {
    Activity *activity = cell_within(cell, host->store->size)
                             ? host->activities[store_chunk_index(host->store, chunk_of(cell))]
                             : nullptr;
    const int32_t row = index_in_chunk(cell) / CHUNK_SIZE;
    const uint32_t bit = 1U << (cell.x & CHUNK_MASK);
    if (activity && (activity->acts[row] & bit) &&
        (which == ALL_SLEEPERS ||
         ((which == WIDE_SLEEPERS ? activity->looks_wide : activity->roofed)[row] & bit))) {
        activity->awake[row] |= bit;
        raise_flag(&activity->is_awake);
    }
}

void logic_host_wake(LogicHost *host, Cell cell) {
    const BlockStore *store = host->store;
    const uint8_t material = store_get(store, cell).material;
    const size_t chunk = store_chunk_index(store, chunk_of(cell));
    if (host->logics[material].run || host->activities[chunk]) {
        note_logic(host, host_activity(host, chunk), index_in_chunk(cell), material);
    }
    for (int side = -1; side < lattice_sides(store->lattice); side++) {
        const Cell column = side < 0 ? cell : lattice_neighbour(store->lattice, cell, side);
        const int32_t reach =
            side < 0 || atomic_load_explicit(&host->has_wide, memory_order_relaxed);
        for (int32_t dz = -reach; dz <= reach; dz++) {
            wake_block(host, cell_raised(column, dz),
                       side >= 0 && dz != 0 ? WIDE_SLEEPERS : ALL_SLEEPERS);
        }
    }
}

// The same a row at a time, for a block whose neighbours are all in its chunk.
static void wake_inside(const Turn *turn, Cell cell, int32_t index) {
    Activity *activity = turn->activity;
    const int32_t row = index / CHUNK_SIZE;
    const uint32_t bit = 1U << index % CHUNK_SIZE;
    const uint32_t along = bit >> 1 | bit | bit << 1;
    const uint32_t across = turn->world.sides != HEX_SIDES ? bit
                            : cell.y & 1                   ? bit | bit << 1
                                                           : bit | bit >> 1;
    for (int32_t dy = -1; dy <= 1; dy++) {
        activity->awake[row + dy] |= (dy ? across : along) & activity->acts[row + dy];
    }
    const bool has_wide = atomic_load_explicit(&activity->has_wide, memory_order_relaxed);
    for (int32_t other = row - CHUNK_SIZE; other <= row + CHUNK_SIZE; other += 2 * CHUNK_SIZE) {
        activity->awake[other] |= bit & activity->acts[other];
        for (int32_t dy = -1; has_wide && dy <= 1; dy++) {
            activity->awake[other + dy] |= (dy ? across : along) & activity->looks_wide[other + dy];
        }
    }
}

static Cell from_origin(const Turn *turn, Cell cell, int32_t less) {
    return (Cell){(int32_t)((uint32_t)cell.x - (uint32_t)(turn->origin.x + less)),
                  (int32_t)((uint32_t)cell.y - (uint32_t)(turn->origin.y + less)),
                  (int32_t)((uint32_t)cell.z - (uint32_t)(turn->origin.z + less))};
}

// For each offset of -1 to 1 in x and y: how a block there would have come from the middle, by the
// parity of the middle's row and then for squares. 0 is out of reach.
static uint8_t way_to(const Turn *turn, Cell cell) {
    enum { OWN = ARRIVED_FROM_ABOVE, S = ARRIVED_FROM_SIDE };
    static const uint8_t WAYS[3][3][3] = {
        {{S + 1, S + 2, 0}, {S, OWN, S + 3}, {S + 5, S + 4, 0}},
        {{0, S + 1, S + 2}, {S, OWN, S + 3}, {0, S + 5, S + 4}},
        {{0, S + SIDE_DOWN, 0}, {S + SIDE_RIGHT, OWN, S + SIDE_LEFT}, {0, S + SIDE_UP, 0}}};
    const uint32_t x = (uint32_t)cell.x - (uint32_t)turn->cell.x + 1;
    const uint32_t y = (uint32_t)cell.y - (uint32_t)turn->cell.y + 1;
    const uint32_t z = (uint32_t)cell.z - (uint32_t)turn->cell.z + 1;
    return MAX(MAX(x, y), z) < 3 ? WAYS[turn->world.sides == HEX_SIDES ? turn->cell.y & 1 : 2][y][x]
                                 : 0;
}

static inline bool is_well_inside(const Turn *turn, Cell cell) {
    const Cell extent = turn->extent;
    return cell_within(from_origin(turn, cell, 1),
                       (Cell){MAX(extent.x - 2, 0), MAX(extent.y - 2, 0), MAX(extent.z - 2, 0)});
}

ALWAYS_INLINE Block block_near(const Turn *turn, Cell cell) {
    if (cell_within(from_origin(turn, cell, 0), turn->extent)) {
        return (Block){turn->materials[index_in_chunk(cell)],
                       turn->pressures[index_in_chunk(cell)]};
    }
    return logic_block_at(turn->host->store, cell, turn->open_edges);
}

static Block turn_get(DioramaWorld *world, Cell cell) {
    const Turn *turn = (const Turn *)world;
    const LogicHost *host = turn->host;
    const Block block = way_to(turn, cell) ? block_near(turn, cell) : (Block){DIORAMA_OUTSIDE, 0};
    const bool is_flooded = host->flow && block.material == BLOCK_AIR &&
                            cell_within(cell, host->store->size) &&
                            flow_is_in_block(host->flow, cell);
    return is_flooded ? (Block){BLOCK_WATER, 0} : block;
}

// This also uses up the newcomer's turn.
static void note_arrival(Turn *turn, Activity *activity, Cell cell, uint8_t material,
                         uint8_t old_material) {
    const uint8_t way = way_to(turn, cell);
    const bool has_moved = turn->materials[index_in_chunk(turn->cell)] == material &&
                           cell.z + (way == ARRIVED_FROM_ABOVE) == turn->cell.z;
    activity->arrivals[index_in_chunk(cell)] = has_moved ? way : ARRIVED_NEW;
    raise_flag(&activity->has_arrivals);
    turn->water_gained += (material == BLOCK_WATER) - (old_material == BLOCK_WATER);
    if (MAX(material, old_material) >= BLOCK_FIRST_SOLID) {
        arrput(turn->reshaped, cell);
    }
}

static void turn_set(DioramaWorld *world, Cell cell, Block block) {
    Turn *turn = (Turn *)world;
    LogicHost *host = turn->host;
    const bool is_inside = is_well_inside(turn, cell);
    if (!way_to(turn, cell) || !(is_inside || cell_within(cell, host->store->size))) {
        return;
    }
    if (host->flow && block.material == BLOCK_WATER) { // flowing water finds its own way in
        block = (Block){BLOCK_AIR, 0};
    }
    const int32_t index = index_in_chunk(cell);
    const Block old = is_inside ? (Block){turn->materials[index], turn->pressures[index]}
                                : store_get(host->store, cell);
    if (old.material != block.material) {
        note_arrival(turn,
                     is_inside
                         ? turn->activity
                         : host_activity(host, store_chunk_index(host->store, chunk_of(cell))),
                     cell, block.material, old.material);
    } else if (old.pressure == block.pressure) {
        return;
    }
    if (!is_inside || MAX(old.material, block.material) >= BLOCK_FIRST_SOLID) {
        store_set(host->store, cell, block);
        logic_host_wake(host, cell);
        return;
    }
    if (old.material != block.material) {
        note_logic(host, turn->activity, index, block.material);
    }
    turn->materials[index] = block.material;
    turn->pressures[index] = block.pressure;
    turn->has_changed = true;
    wake_inside(turn, cell, index);
}

ALWAYS_INLINE Cell turn_side(const DioramaWorld *world, Cell cell, int side) {
    const Lattice lattice = world->sides == HEX_SIDES ? LATTICE_HEX : LATTICE_SQUARE;
    return (unsigned)side < (unsigned)lattice_sides(lattice)
               ? lattice_neighbour(lattice, cell, side)
               : cell;
}

static int32_t turn_random(DioramaWorld *world, int32_t limit) {
    Turn *turn = (Turn *)world;
    const int32_t row = index_in_chunk(turn->cell) / CHUNK_SIZE;
    // Another draw may turn out otherwise, so it stays awake.
    turn->activity->awake[row] |= turn->activity->acts[row] & 1U << (turn->cell.x & CHUNK_MASK);
    return logic_draw(turn->tick_random, turn->cell, turn->draws++, limit);
}

int32_t logic_draw(Random tick_random, Cell cell, uint64_t draw, int32_t limit) {
    Random random = {tick_random.counter ^ (draw << 48 | (uint64_t)cell.z << 32 |
                                            (uint64_t)cell.y << 16 | (uint64_t)cell.x)};
    return random_below(&random, MAX(limit, 1));
}

void turn_init(Turn *turn, LogicHost *host, Random tick_random, bool open_edges) {
    *turn = (Turn){
        .world = {turn_get, turn_set, turn_side, turn_random, lattice_sides(host->store->lattice)},
        .host = host,
        .open_edges = open_edges,
        .tick_random = tick_random};
}

void turn_enter_chunk(Turn *turn, size_t chunk) {
    BlockStore *store = turn->host->store;
    turn->origin = store_chunk_origin(store, chunk);
    turn->extent = store_chunk_extent(store, chunk);
    turn->activity = turn->host->activities[chunk];
    turn->materials = store_open_chunk(store, chunk);
    turn->pressures = store_open_pressures(store, chunk);
    turn->has_changed = false;
}

void turn_leave_chunk(Turn *turn) {
    if (turn->has_changed) {
        const Cell inside = {turn->origin.x + 1, turn->origin.y + 1, turn->origin.z + 1};
        store_mark_changed(turn->host->store, inside, inside, false);
    }
}

// The world as the built-in water sees it. That keeps within its reach, so nothing is checked.
typedef struct WaterView {
    DioramaWorld world;
    Turn *turn;
    Cell cell;
    int32_t index;
    bool is_inside; // with all its neighbours in its chunk
} WaterView;

ALWAYS_INLINE Block view_get(DioramaWorld *world, Cell cell) {
    const WaterView *view = (const WaterView *)world;
    if (!view->is_inside) {
        return block_near(view->turn, cell);
    }
    const int32_t index = view->index + cell.x - view->cell.x +
                          (cell.y - view->cell.y) * CHUNK_SIZE +
                          (cell.z - view->cell.z) * CHUNK_ROWS;
    return (Block){view->turn->materials[index], view->turn->pressures[index]};
}

// A new pressure matters only to the water below, and to water beside it that is under a solid.
ALWAYS_INLINE void set_pressure(const WaterView *view, uint8_t pressure) {
    Turn *turn = view->turn;
    const int32_t row = view->index / CHUNK_SIZE;
    const uint32_t bit = 1U << view->index % CHUNK_SIZE;
    turn->pressures[view->index] = pressure;
    turn->has_changed = true;
    if (row >= CHUNK_SIZE) {
        turn->activity->awake[row - CHUNK_SIZE] |= bit & turn->activity->acts[row - CHUNK_SIZE];
    } else {
        wake_block(turn->host, cell_raised(view->cell, -1), ALL_SLEEPERS);
    }
    for (int side = 0; atomic_load_explicit(&turn->host->has_roofed, memory_order_relaxed) &&
                       side < view->world.sides;
         side++) {
        wake_block(turn->host, turn_side(&turn->world, view->cell, side), ROOFED_SLEEPERS);
    }
}

ALWAYS_INLINE void view_set(DioramaWorld *world, Cell cell, Block block) {
    const WaterView *view = (const WaterView *)world;
    Turn *turn = view->turn;
    if (!cell_equal(cell, view->cell) || block.material != BLOCK_WATER || turn->host->has_foreign) {
        turn_set(&turn->world, cell, block);
        return;
    }
    if (view_get(world, cell_raised(cell, 1)).material >= BLOCK_FIRST_SOLID) {
        turn->activity->roofed[view->index / CHUNK_SIZE] |= 1U << view->index % CHUNK_SIZE;
        raise_flag(&turn->host->has_roofed);
    }
    if (turn->pressures[view->index] != block.pressure) {
        set_pressure(view, block.pressure);
    }
}

ALWAYS_INLINE int32_t view_random(DioramaWorld *world, int32_t limit) {
    return turn_random(&((const WaterView *)world)->turn->world, limit);
}

ALWAYS_INLINE void run_water(const DioramaWorld *calls, Turn *turn, Cell cell, int32_t index) {
    const void *settings = turn->host->logics[BLOCK_WATER].settings;
    WaterView view = {*calls, turn, cell, index, is_well_inside(turn, cell)};
    if (view.is_inside) { // NOLINT(bugprone-branch-clone): each is compiled for its own case
        block_water_rule(calls, &view.world, view.cell, settings);
    } else {
        block_water_rule(calls, &view.world, view.cell, settings);
    }
}

void turn_take(Turn *turn, int32_t index) {
    const Logic *logic = &turn->host->logics[turn->materials[index]];
    const Cell cell = {turn->origin.x + (index & CHUNK_MASK),
                       turn->origin.y + (index >> CHUNK_BITS & CHUNK_MASK),
                       turn->origin.z + (index >> 2 * CHUNK_BITS)};
    turn->cell = cell;
    turn->draws = 0;
    turn->water_gained = 0;
    static const DioramaWorld ON_HEXAGONS = {view_get, view_set, turn_side, view_random, HEX_SIDES};
    static const DioramaWorld ON_SQUARES = {view_get, view_set, turn_side, view_random,
                                            SQUARE_SIDES};
    if (logic->run != block_water_logic) {
        logic->run(&turn->world, turn->cell, logic->settings);
    } else if (turn->world.sides == HEX_SIDES) {
        run_water(&ON_HEXAGONS, turn, cell, index);
    } else {
        run_water(&ON_SQUARES, turn, cell, index);
    }
    turn->flux.added += MAX(turn->water_gained, 0);
    turn->flux.removed += MAX(-turn->water_gained, 0);
}
