// What is level in a dungeon: floors, earth, ceilings and pools, and the steps between them.
#include "systems/dungeon/mesh/parts.h"

// A cell's share of a level surface. Material 0 is none.
typedef struct Patch {
    uint8_t material;
    double height;
    bool follows_bends;
} Patch;

typedef Patch PatchOf(const StoreyTile *storey, Cell cell);

static bool has_bent_corner(const StoreyTile *storey, Cell cell) {
    for (int i = 0; i < SQUARE_SIDES; i++) {
        if (cell_is_bent(dungeon_get(storey->dungeon, cell_corner(cell, i)))) {
            return true;
        }
    }
    return false;
}

bool storey_has_rough_top(const StoreyTile *storey, Cell cell) {
    return view_has_crags(storey->view) || has_bent_corner(storey, cell);
}

static Patch ground_patch(const StoreyTile *storey, Cell cell) {
    const DungeonCell here = dungeon_get(storey->dungeon, cell);
    const double height = (double)here.height / HEIGHT_UNIT;
    if (here.ground == GROUND_SHAFT) {
        return (Patch){0, SLAB_UNDERSIDE, false};
    }
    if (here.ground ==
        GROUND_ROCK) { // a cave's rock is flat only from afar, and away from its walls
        return storey->dungeon->is_cave ? (Patch){storey_has_rough_top(storey, cell) ? 0 : CAVE_TOP,
                                                  view_wall_height(storey->view), false}
                                        : (Patch){EARTH_TOP, EARTH_LEVEL, true};
    }
    const uint8_t heat = view_heat_at(storey->view, cell);
    const uint8_t material = heat                          ? heat
                             : here.ground == GROUND_STAIR ? STONE_DAIS
                             : storey->dungeon->is_cave    ? CAVE_FLOOR
                             : here.ground != GROUND_FLOOR ? STONE_BED
                             : here.height != 0            ? STONE_DAIS
                             : here.marks & MARK_IN_ROOM   ? STONE_FLAGS
                                                           : STONE_COBBLES;
    return (Patch){material, storey->view->cut != 0 ? fmin(height, storey->view->cut) : height,
                   true};
}

static Patch ceiling_patch(const StoreyTile *storey, Cell cell) {
    const bool is_open = dungeon_get(storey->dungeon, cell).ground == GROUND_STAIR;
    return (Patch){is_open                    ? 0
                   : storey->dungeon->is_cave ? CAVE_TOP
                                              : STONE_COBBLES,
                   CEILING, false};
}

static Patch pool_patch(const StoreyTile *storey, Cell cell) {
    const uint8_t ground = dungeon_get(storey->dungeon, cell).ground;
    return (Patch){(ground == GROUND_SHALLOW && !storey->view->pools_flow) || ground == GROUND_DEEP
                       ? POOL_WATER
                       : 0,
                   POOL_SURFACE, true};
}

// Merges each row's runs of like patches.
static void lay(const StoreyTile *storey, PatchOf *patch_of, Facing facing) {
    const int32_t end_x = MIN(storey->end.x, storey->dungeon->size.x);
    for (int32_t y = storey->origin.y; y < MIN(storey->end.y, storey->dungeon->size.y); y++) {
        for (int32_t x = storey->origin.x; x < end_x;) {
            const Cell first = {x++, y, storey->origin.z};
            const Patch patch = patch_of(storey, first);
            if (!patch.material) {
                continue;
            }
            const Brush brush = {storey->brush.builder, patch.material,
                                 .unlit_top =
                                     patch.material == CAVE_TOP || patch.material == EARTH_TOP};
            if (patch.follows_bends && has_bent_corner(storey, first)) {
                Point corners[SQUARE_SIDES];
                for (int i = 0; i < SQUARE_SIDES; i++) {
                    corners[i] = storey_corner(storey, cell_corner(first, i), patch.height);
                }
                shape_face(brush, corners);
                continue;
            }
            for (; x < end_x; x++) {
                const Patch next = patch_of(storey, (Cell){x, y, first.z});
                if (next.material != patch.material || next.height != patch.height ||
                    (next.follows_bends && has_bent_corner(storey, (Cell){x, y, first.z}))) {
                    break;
                }
            }
            shape_plate(brush,
                        (Point){first.x - storey->origin.x, y - storey->origin.y, patch.height},
                        (Point){x - storey->origin.x, y + 1 - storey->origin.y, 0}, facing);
        }
    }
}

// Breaks a rise into steps an eighth high, standing in the lower cell.
static void add_treads(const StoreyTile *storey, Cell cell, int side, int rise) {
    const double floor = (double)dungeon_get(storey->dungeon, cell).height / HEIGHT_UNIT;
    const double depth = 0.25;
    const Point inward = side_direction(side_opposite(side));
    for (int step = 1; step < rise; step++) {
        const double middle = (rise - step - 0.5) * depth;
        shape_beam(
            brush_of(storey->brush, STONE_DAIS),
            point_along(storey_corner(storey, cell_corner(cell, side), floor), inward, middle),
            point_along(storey_corner(storey, cell_corner(cell, side + 1), floor), inward, middle),
            depth, (double)step / HEIGHT_UNIT);
    }
}

static void add_step(const StoreyTile *storey, Cell cell, int side) {
    const Dungeon *dungeon = storey->dungeon;
    const DungeonCell here = dungeon_get(dungeon, cell);
    const Cell next = cell_beside(cell, side);
    if (dungeon_climbs(dungeon, cell, side)) {
        add_treads(storey, cell, side, STAIR_RISE);
    } else if (dungeon_leads_on(dungeon, cell, side) && !storey->view->is_plain &&
               (here.ground == GROUND_FLOOR || here.ground == GROUND_STAIR)) {
        add_treads(storey, cell, side, dungeon_get(dungeon, next).height - here.height);
    }
    const Patch own = ground_patch(storey, cell);
    const double below = ground_patch(storey, next).height;
    const bool is_behind_wall = (dungeon_edge(dungeon, cell, side) & EDGE_WALL) && own.height <= 0;
    if (own.material && own.material != CAVE_TOP && below < own.height && !is_behind_wall) {
        const Cell from = cell_corner(cell, side);
        const Cell to = cell_corner(cell, side + 1);
        const uint8_t material = dungeon->is_cave             ? CAVE_WALL
                                 : here.ground == GROUND_ROCK ? EARTH_SOIL
                                                              : STONE_BRICKS;
        shape_face(brush_of(storey->brush, material),
                   (Point[]){storey_corner(storey, from, below), storey_corner(storey, to, below),
                             storey_corner(storey, to, own.height),
                             storey_corner(storey, from, own.height)});
    }
}

void storey_add_floors(const StoreyTile *storey) {
    lay(storey, ground_patch, FACING_TOP);
    if (storey->view->is_covered) {
        lay(storey, ceiling_patch, FACING_BOTTOM);
    }
    for (int32_t y = storey->origin.y; y < storey->end.y; y++) {
        for (int32_t x = storey->origin.x; x < storey->end.x; x++) {
            const Cell cell = {x, y, storey->origin.z};
            const DungeonCell here = dungeon_get(storey->dungeon, cell);
            for (int side = 0; side < SQUARE_SIDES; side++) {
                const DungeonCell next = dungeon_get(storey->dungeon, cell_beside(cell, side));
                if (next.ground != here.ground || next.height != here.height) {
                    add_step(storey, cell, side);
                }
            }
        }
    }
}

void storey_add_pools(const StoreyTile *storey) {
    lay(storey, pool_patch, FACING_TOP);
}
