// What is level in a dungeon: floors, earth, ceilings and pools, and the steps between them.
#include "systems/dungeon/mesh/parts.h"

// A cell's share of a level surface. Material 0 is none.
typedef struct Patch {
    uint8_t material;
    double height;
    bool follows_bends;
} Patch;

typedef Patch PatchOf(const Site *site, Cell cell);

static bool has_bent_corner(const Site *site, Cell cell) {
    for (int i = 0; i < SQUARE_SIDES; i++) {
        if (cell_is_bent(dungeon_get(site->dungeon, cell_corner(cell, i)))) {
            return true;
        }
    }
    return false;
}

bool site_has_rough_top(const Site *site, Cell cell) {
    return view_has_crags(site->view) || has_bent_corner(site, cell);
}

static Patch ground_patch(const Site *site, Cell cell) {
    const DungeonCell here = dungeon_get(site->dungeon, cell);
    const double height = (double)here.height / HEIGHT_UNIT;
    if (here.ground == GROUND_SHAFT) {
        return (Patch){0, SLAB_UNDERSIDE, false};
    }
    if (here.ground ==
        GROUND_ROCK) { // a cave's rock is flat only from afar, and away from its walls
        return site->dungeon->is_cave ? (Patch){site_has_rough_top(site, cell) ? 0 : CAVE_TOP,
                                                view_wall_height(site->view), false}
                                      : (Patch){EARTH_TOP, EARTH_LEVEL, true};
    }
    const uint8_t heat = view_heat_at(site->view, cell);
    const uint8_t material = heat                          ? heat
                             : here.ground == GROUND_STAIR ? STONE_DAIS
                             : site->dungeon->is_cave      ? CAVE_FLOOR
                             : here.ground != GROUND_FLOOR ? STONE_BED
                             : here.height != 0            ? STONE_DAIS
                             : here.marks & MARK_IN_ROOM   ? STONE_FLAGS
                                                           : STONE_COBBLES;
    return (Patch){material, site->view->cut != 0 ? fmin(height, site->view->cut) : height, true};
}

static Patch ceiling_patch(const Site *site, Cell cell) {
    const bool is_open = dungeon_get(site->dungeon, cell).ground == GROUND_STAIR;
    return (Patch){is_open ? 0 : site->dungeon->is_cave ? CAVE_TOP : STONE_COBBLES, CEILING, false};
}

static Patch pool_patch(const Site *site, Cell cell) {
    const uint8_t ground = dungeon_get(site->dungeon, cell).ground;
    return (Patch){(ground == GROUND_SHALLOW && !site->view->pools_flow) || ground == GROUND_DEEP
                       ? POOL_WATER
                       : 0,
                   POOL_SURFACE, true};
}

// Merges each row's runs of like patches.
static void lay(const Site *site, PatchOf *patch_of, Facing facing) {
    const int32_t end_x = MIN(site->end.x, site->dungeon->size.x);
    for (int32_t y = site->origin.y; y < MIN(site->end.y, site->dungeon->size.y); y++) {
        for (int32_t x = site->origin.x; x < end_x;) {
            const Cell first = {x++, y, site->origin.z};
            const Patch patch = patch_of(site, first);
            if (!patch.material) {
                continue;
            }
            const Brush brush = {site->brush.builder, patch.material,
                                 .unlit_top =
                                     patch.material == CAVE_TOP || patch.material == EARTH_TOP};
            if (patch.follows_bends && has_bent_corner(site, first)) {
                Point corners[SQUARE_SIDES];
                for (int i = 0; i < SQUARE_SIDES; i++) {
                    corners[i] = site_corner(site, cell_corner(first, i), patch.height);
                }
                shape_face(brush, corners);
                continue;
            }
            for (; x < end_x; x++) {
                const Patch next = patch_of(site, (Cell){x, y, first.z});
                if (next.material != patch.material || next.height != patch.height ||
                    (next.follows_bends && has_bent_corner(site, (Cell){x, y, first.z}))) {
                    break;
                }
            }
            shape_plate(brush, (Point){first.x - site->origin.x, y - site->origin.y, patch.height},
                        (Point){x - site->origin.x, y + 1 - site->origin.y, 0}, facing);
        }
    }
}

// Breaks a rise into steps an eighth high, standing in the lower cell.
static void add_treads(const Site *site, Cell cell, int side, int rise) {
    const double floor = (double)dungeon_get(site->dungeon, cell).height / HEIGHT_UNIT;
    const double depth = 0.25;
    const Point inward = side_direction(side_opposite(side));
    for (int step = 1; step < rise; step++) {
        const double middle = (rise - step - 0.5) * depth;
        shape_beam(
            brush_of(site->brush, STONE_DAIS),
            point_along(site_corner(site, cell_corner(cell, side), floor), inward, middle),
            point_along(site_corner(site, cell_corner(cell, side + 1), floor), inward, middle),
            depth, (double)step / HEIGHT_UNIT);
    }
}

static void add_step(const Site *site, Cell cell, int side) {
    const Dungeon *dungeon = site->dungeon;
    const DungeonCell here = dungeon_get(dungeon, cell);
    const Cell next = cell_beside(cell, side);
    if (dungeon_climbs(dungeon, cell, side)) {
        add_treads(site, cell, side, STAIR_RISE);
    } else if (dungeon_leads_on(dungeon, cell, side) && !site->view->is_plain &&
               (here.ground == GROUND_FLOOR || here.ground == GROUND_STAIR)) {
        add_treads(site, cell, side, dungeon_get(dungeon, next).height - here.height);
    }
    const Patch own = ground_patch(site, cell);
    const double below = ground_patch(site, next).height;
    const bool is_behind_wall = (dungeon_edge(dungeon, cell, side) & EDGE_WALL) && own.height <= 0;
    if (own.material && own.material != CAVE_TOP && below < own.height && !is_behind_wall) {
        const Cell from = cell_corner(cell, side);
        const Cell to = cell_corner(cell, side + 1);
        const uint8_t material = dungeon->is_cave             ? CAVE_WALL
                                 : here.ground == GROUND_ROCK ? EARTH_SOIL
                                                              : STONE_BRICKS;
        shape_face(brush_of(site->brush, material),
                   (Point[]){site_corner(site, from, below), site_corner(site, to, below),
                             site_corner(site, to, own.height),
                             site_corner(site, from, own.height)});
    }
}

void site_add_floors(const Site *site) {
    lay(site, ground_patch, FACING_TOP);
    if (site->view->is_covered) {
        lay(site, ceiling_patch, FACING_BOTTOM);
    }
    for (int32_t y = site->origin.y; y < site->end.y; y++) {
        for (int32_t x = site->origin.x; x < site->end.x; x++) {
            const Cell cell = {x, y, site->origin.z};
            const DungeonCell here = dungeon_get(site->dungeon, cell);
            for (int side = 0; side < SQUARE_SIDES; side++) {
                const DungeonCell next = dungeon_get(site->dungeon, cell_beside(cell, side));
                if (next.ground != here.ground || next.height != here.height) {
                    add_step(site, cell, side);
                }
            }
        }
    }
}

void site_add_pools(const Site *site) {
    lay(site, pool_patch, FACING_TOP);
}
