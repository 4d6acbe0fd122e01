#include "format/map/vtt_walls.h"

#include "base/memory.h"
#include "sim/dungeon/plan.h"

// For each corner: a bit for each wall from it that is not yet in a chain, and these.
enum { WALLS = 0x0F, IS_KEPT = 0x10, IS_AN_END = 0x20 };

typedef struct Tracer {
    const Dungeon *dungeon;
    uint8_t *corners;
    Point **chains;
} Tracer;

static uint8_t *corner_at(const Tracer *tracer, Cell corner) {
    return &tracer->corners[dungeon_index_in_level(tracer->dungeon, corner)];
}

static bool is_bent(const Tracer *tracer, Cell corner) {
    return cell_is_bent(dungeon_get(tracer->dungeon, corner));
}

// Straight on where it can, until no wall is left. Corners along a straight run are left out.
static Point *follow(const Tracer *tracer, Cell corner) {
    Point *chain = nullptr;
    arrput(chain, dungeon_corner(tracer->dungeon, corner));
    for (int side = lowest_bit(*corner_at(tracer, corner)); side >= 0;) {
        const Cell from = corner;
        corner = cell_beside(from, side);
        *corner_at(tracer, from) &= (uint8_t)~(1 << side);
        *corner_at(tracer, corner) &= (uint8_t)~(1 << side_opposite(side));
        const unsigned left = *corner_at(tracer, corner) & WALLS;
        const int next = left >> side & 1 ? side : left ? lowest_bit(left) : -1;
        const Point point = dungeon_corner(tracer->dungeon, corner);
        const bool is_straight = next == side && !is_bent(tracer, from) &&
                                 !is_bent(tracer, corner) &&
                                 !is_bent(tracer, cell_beside(corner, side));
        if ((!is_straight || (*corner_at(tracer, corner) & IS_KEPT)) &&
            point_length(point_sub(point, arrlast(chain))) > 0) {
            arrput(chain, point);
        }
        side = next;
    }
    *corner_at(tracer, corner) |= IS_AN_END;
    return chain;
}

static void trace_from(Tracer *tracer, Cell corner) {
    const bool is_taken = *corner_at(tracer, corner) & IS_AN_END;
    *corner_at(tracer, corner) |= IS_AN_END;
    Point *chain = follow(tracer, corner);
    if (is_taken && arrlen(chain) > 1) { // a loop, which can start halfway along its first wall
        chain[0] = point_scale(point_add(chain[0], chain[1]), 0.5);
        const Point start = chain[0];
        arrput(chain, start);
    }
    if (arrlen(chain) > 1) {
        arrput(tracer->chains, chain);
    } else {
        arrfree(chain);
    }
}

// A chain from a corner with an odd number of walls ends at another, and neither is the end of a
// second. What is left after those is loops.
static void trace_all(Tracer *tracer, int32_t level, bool only_odd) {
    for (Cell corner = {0, 0, level}; corner.y <= tracer->dungeon->size.y; corner.y++) {
        for (corner.x = 0; corner.x <= tracer->dungeon->size.x; corner.x++) {
            const int count = count_bits(*corner_at(tracer, corner) & WALLS);
            if (only_odd ? count % 2 : count > 0) {
                trace_from(tracer, corner);
            }
        }
    }
}

Point **vtt_wall_chains(const Dungeon *dungeon, int32_t level, const Doorway *pieces) {
    Tracer tracer = {dungeon, NEW_ARRAY(uint8_t, dungeon_level_area(dungeon)), nullptr};
    for (Cell corner = {0, 0, level}; corner.y <= dungeon->size.y; corner.y++) {
        for (corner.x = 0; corner.x <= dungeon->size.x; corner.x++) {
            const LinkMask inward =
                link_mask(true, corner.x < dungeon->size.x, corner.y < dungeon->size.y, true);
            *corner_at(&tracer, corner) = dungeon_joint(dungeon, corner, false) & inward;
        }
    }
    for (const Doorway *piece = pieces; piece < arrend(pieces); piece++) {
        const Cell start = edge_holder(piece->cell, piece->side);
        const bool is_level = piece->side == SIDE_UP || piece->side == SIDE_DOWN;
        const Cell end = cell_beside(start, is_level ? SIDE_RIGHT : SIDE_DOWN);
        if (start.z == level && end.x <= dungeon->size.x && end.y <= dungeon->size.y) {
            *corner_at(&tracer, start) |= IS_KEPT;
            *corner_at(&tracer, end) |= IS_KEPT;
        }
    }
    trace_all(&tracer, level, true);
    trace_all(&tracer, level, false);
    free(tracer.corners);
    return tracer.chains;
}
