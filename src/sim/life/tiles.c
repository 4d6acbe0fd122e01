#include "sim/life/tiles.h"

#include <string.h>

#include "base/memory.h"

static uint64_t key_of(int32_t x, int32_t y) {
    return (uint64_t)((uint32_t)y ^ 1U << 31) << 32 | ((uint32_t)x ^ 1U << 31); // sorts by row
}

int life_tiles_by_place(const void *a, const void *b) {
    const LifeTile *p = *(LifeTile *const *)a;
    const LifeTile *q = *(LifeTile *const *)b;
    return (key_of(p->x, p->y) > key_of(q->x, q->y)) - (key_of(p->x, p->y) < key_of(q->x, q->y));
}

LifeTile *life_find_tile(const Life *life, int32_t x, int32_t y) {
    TileEntry *map = life->map;
    ptrdiff_t scratch;
    return map ? hmget_ts(map, key_of(x, y), scratch) : nullptr;
}

static LifeTile *allocate_tile(const Life *life) {
    const size_t size = sizeof(LifeTile) + 2 * (size_t)life_words_at(life, 1) * sizeof(uint64_t);
    return memset(memory_checked(aligned_alloc(_Alignof(LifeTile), size)), 0, size);
}

// False past the edge of a bounded plane.
static bool place_beside(const Life *life, const LifeTile *tile, int way, int32_t place[2]) {
    place[0] = tile->x + way % 3 - 1;
    place[1] = tile->y + way / 3 - 1;
    for (int axis = 0; axis < 2; axis++) {
        const int32_t count = life->tile_counts[axis];
        if (count && (place[axis] < 0 || place[axis] == count)) {
            if (!life->rule.is_torus) {
                return false;
            }
            place[axis] = (place[axis] + count) % count;
        }
    }
    return true;
}

bool life_check_room(const Life *life, uint64_t tiles, Error *error) {
    const int most = LIFE_MAX_TILES / life->kernel_rule.planes;
    return tiles <= (uint64_t)most ||
           FAIL(error,
                "the pattern is past the limit of %d tiles of 64 by 64 cells (about 1.3 GiB)",
                most);
}

LifeTile *life_need_tile(Life *life, int32_t x, int32_t y, Error *error) {
    LifeTile *tile = life_find_tile(life, x, y);
    if (tile || !life_check_room(life, arrlenu(life->order) + 1, error)) {
        return tile;
    }
    tile = allocate_tile(life);
    tile->x = x;
    tile->y = y;
    hmput(life->map, key_of(x, y), tile);
    arrput(life->order, tile);
    for (int way = 0; way < AROUND; way++) {
        int32_t place[2];
        const bool is_on_board = place_beside(life, tile, way, place);
        LifeTile *other = is_on_board ? life_find_tile(life, place[0], place[1]) : nullptr;
        tile->around[way] = other ? other : life->void_tile;
        if (other) {
            other->around[AROUND - 1 - way] = tile;
        }
        tile->is_on_seam |= is_on_board && (way == SELF || way == 0 || way == 1 || way == 3) &&
                            MIN(life_tile_extent(life, 0, place[0]),
                                life_tile_extent(life, 1, place[1])) < LIFE_TILE;
    }
    return tile;
}

static void drop_tile(Life *life, LifeTile *tile) {
    for (int way = 0; way < AROUND; way++) {
        LifeTile *other = tile->around[way];
        other->around[AROUND - 1 - way] = life->void_tile;
    }
    (void)hmdel(life->map, key_of(tile->x, tile->y));
    free(tile);
}

void life_restart(Life *life, int64_t generation) {
    for (ptrdiff_t i = 0; i < arrlen(life->order); i++) {
        free(life->order[i]);
    }
    hmfree(life->map);
    arrfree(life->order);
    life->ordered = 0;
    life->generation = life->leg_end = generation;
    life->unsettled_until = generation + 2;
}

static KernelRule kernel_rule_of(const LifeRule *rule) {
    KernelRule result = {rule->birth == 1 << 3 && rule->survival == (1 << 2 | 1 << 3) &&
                             rule->grid == GRID_EIGHT && !rule->dying_states,
                         rule->grid,
                         rule->dying_states ? highest_bit((uint64_t)rule->dying_states) + 2 : 1,
                         {},
                         {},
                         {}};
    for (int count = 1; count <= 9; count++) {
        result.if_dead[count] = -(uint64_t)(rule->birth >> count & 1);
        result.if_alive[count] = -(uint64_t)(rule->survival >> (count - 1) & 1);
    }
    for (int bit = 0; bit < MOST_AGE_PLANES; bit++) {
        result.last_age[bit] = -(uint64_t)(rule->dying_states >> bit & 1);
    }
    return result;
}

Life *life_create(const LifeRule *rule) {
    Life *life = NEW(Life);
    life->rule = *rule;
    life->kernel_rule = kernel_rule_of(rule);
    life->kernel = life_best_kernel();
    for (int axis = 0; axis < 2; axis++) {
        life->origin[axis] = life_centred_start(rule->board[axis]);
        life->tile_counts[axis] = (rule->board[axis] + LIFE_TILE - 1) / LIFE_TILE;
    }
    life->void_tile = allocate_tile(life);
    life_restart(life, 0);
    return life;
}

void life_destroy(Life *life) {
    if (life) {
        life_restart(life, 0);
        free(life->due[0]);
        free(life->due[1]);
        free(life->void_tile);
        free(life);
    }
}

// A tile that is cut short can be crossed within a leg, so those beyond it are needed too.
static bool need_around(Life *life, LifeTile *tile, bool goes_past_seams, Error *error) {
    for (int way = 0; way < AROUND; way++) {
        LifeTile *other = tile->around[way];
        int32_t place[2];
        if (other == life->void_tile && place_beside(life, tile, way, place)) {
            other = life_need_tile(life, place[0], place[1], error);
        }
        if (!other ||
            (goes_past_seams && other->is_on_seam && !need_around(life, other, false, error))) {
            return false;
        }
        other->is_needed = true;
    }
    return true;
}

// Merges the new tiles into the order, leaves out those not needed, and carries the flags over.
static void put_in_order(Life *life) {
    LifeTile **old = life->order;
    const size_t count = arrlenu(old);
    atomic_uchar *was_due = life->due[life->generation & 1];
    free(life->due[!(life->generation & 1)]);
    life->due[0] = NEW_ARRAY(atomic_uchar, count + 64);
    life->due[1] = NEW_ARRAY(atomic_uchar, count + 64);
    life->order = nullptr;
    if (count > life->ordered) {
        qsort(old + life->ordered, count - life->ordered, sizeof(LifeTile *), life_tiles_by_place);
    }
    for (size_t i = 0, k = life->ordered; i < life->ordered || k < count;) {
        const size_t next =
            k == count || (i < life->ordered && life_tiles_by_place(old + i, old + k) < 0) ? i++
                                                                                           : k++;
        if (!old[next]->is_needed) {
            drop_tile(life, old[next]);
            continue;
        }
        old[next]->is_needed = false;
        old[next]->places[SELF] = (int32_t)arrlen(life->order);
        atomic_init(&life->due[life->generation & 1][arrlen(life->order)],
                    next >= life->ordered || was_due[next]);
        arrput(life->order, old[next]);
    }
    free(was_due);
    arrfree(old);
    life->ordered = arrlenu(life->order);
    life->void_tile->places[SELF] = (int32_t)life->ordered;
    for (size_t i = 0; i < AROUND * life->ordered; i++) {
        LifeTile *tile = life->order[i / AROUND];
        tile->places[i % AROUND] = tile->around[i % AROUND]->places[SELF];
    }
}

bool life_plan_leg(Life *life, Error *error) {
    const size_t count = arrlenu(life->order);
    for (size_t i = 0; i < count; i++) {
        LifeTile *tile = life->order[i];
        if (tile->has_been_stepped) {
            tile->has_been_stepped = false;
            tile->is_occupied = !life_tile_is_empty(life_tile(life, i));
        }
        // One that is due may be about to learn that its neighbour's last cells have died.
        tile->is_needed |= i < life->ordered && life->due[life->generation & 1][i];
        if (tile->is_occupied && !need_around(life, tile, true, error)) {
            return false;
        }
    }
    put_in_order(life);
    life->leg_end = life->generation + LEG_GENERATIONS;
    return true;
}
