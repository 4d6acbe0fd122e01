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

uint8_t floor_material(const Dungeon *dungeon, Cell cell) {
    const DungeonCell *here = dungeon_cell(dungeon, cell);
    if (here->ground == GROUND_STAIR) {
        return MATERIAL_STEPS;
    }
    if (dungeon->is_cave) {
        return MATERIAL_CAVE_FLOOR;
    }
    if (here->ground != GROUND_FLOOR) {
        return MATERIAL_POOL_BED;
    }
    if (here->height != 0) {
        return MATERIAL_STEPS;
    }
    const int32_t room = dungeon_room_at(dungeon, cell);
    if (room < 0) {
        return MATERIAL_PASSAGE;
    }
    const RoomKind *kind = dungeon->rooms[room].kind;
    return kind && kind->floor ? kind->floor : MATERIAL_FLOOR;
}

// Rough rock has a top of its own, and nothing is seen of what is under a ceiling.
static Patch rock_patch(const StoreyTile *storey, Cell cell) {
    const DungeonView *view = storey->view;
    if (view->is_covered || storey_has_rough_top(storey, cell)) {
        return (Patch){0, view_rock_height(view), false};
    }
    return (Patch){view_has_lawn(view) ? MATERIAL_GROUND : MATERIAL_ROCK, view_rock_height(view),
                   true};
}

static Patch ground_patch(const StoreyTile *storey, Cell cell) {
    const DungeonCell here = dungeon_get(storey->dungeon, cell);
    if (here.ground == GROUND_SHAFT) {
        return (Patch){0, SLAB_UNDERSIDE, false};
    }
    if (here.ground == GROUND_ROCK) {
        return rock_patch(storey, cell);
    }
    const double height = (double)here.height / HEIGHT_UNIT;
    const uint8_t heat = view_heat_at(storey->view, cell);
    return (Patch){heat ? heat : floor_material(storey->dungeon, cell),
                   storey->view->cut != 0 ? fmin(height, storey->view->cut) : height, true};
}

static bool is_rock(const StoreyTile *storey, Cell cell) {
    return dungeon_get(storey->dungeon, cell).ground == GROUND_ROCK;
}

static Patch floor_patch(const StoreyTile *storey, Cell cell) {
    return is_rock(storey, cell) ? (Patch){} : ground_patch(storey, cell);
}

static Patch surroundings_patch(const StoreyTile *storey, Cell cell) {
    return is_rock(storey, cell) ? rock_patch(storey, cell) : (Patch){};
}

static Patch ceiling_patch(const StoreyTile *storey, Cell cell) {
    const DungeonView *view = storey->view;
    if (dungeon_get(storey->dungeon, cell).ground == GROUND_STAIR) {
        return (Patch){};
    }
    return (Patch){view_wall_style(view) == WALLS_BUILT ? MATERIAL_CEILING : MATERIAL_ROCK_FACE,
                   view_is_tall(view, cell) ? TALL_CEILING : CEILING, true};
}

static Patch pool_patch(const StoreyTile *storey, Cell cell) {
    const CellGround ground = dungeon_get(storey->dungeon, cell).ground;
    return (Patch){(ground == GROUND_SHALLOW && !storey->view->pools_flow) || ground == GROUND_DEEP
                       ? MATERIAL_WATER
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
            const Brush brush = {storey->brush.builder, patch.material};
            if (patch.follows_bends && has_bent_corner(storey, first)) {
                Point corners[SQUARE_SIDES];
                for (int i = 0; i < SQUARE_SIDES; i++) {
                    const int corner = facing == FACING_TOP ? i : SQUARE_SIDES - i;
                    corners[i] = storey_corner(storey, cell_corner(first, corner), patch.height);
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

// A pale strip along the edge of a stair's tread, which shows in the dimmest light.
static void add_nosing(const StoreyTile *storey, Cell cell, int side, double from_side, double z) {
    const Point inward = side_direction(side_opposite(side));
    const Point from = storey_corner(storey, cell_corner(cell, side), z - 0.0234375);
    const Point to = storey_corner(storey, cell_corner(cell, side + 1), z - 0.0234375);
    shape_beam(brush_of(storey->brush, STAIR_NOSING),
               point_along(from, inward, from_side - 0.015625),
               point_along(to, inward, from_side - 0.015625), 0.0625, 0.03125);
}

// Breaks a rise into steps an eighth high, standing in the lower cell.
static void add_treads(const StoreyTile *storey, Cell cell, int side, int rise) {
    const double floor = (double)dungeon_get(storey->dungeon, cell).height / HEIGHT_UNIT;
    const double depth = 0.25;
    const Point inward = side_direction(side_opposite(side));
    for (int step = 1; step < rise; step++) {
        const double middle = (rise - step - 0.5) * depth;
        shape_beam(
            brush_of(storey->brush, MATERIAL_STEPS),
            point_along(storey_corner(storey, cell_corner(cell, side), floor), inward, middle),
            point_along(storey_corner(storey, cell_corner(cell, side + 1), floor), inward, middle),
            depth, (double)step / HEIGHT_UNIT);
    }
    for (int step = 1; rise == STAIR_RISE && step <= rise && storey->view->cut == 0; step++) {
        add_nosing(storey, cell, side, (rise - step) * depth, floor + (double)step / HEIGHT_UNIT);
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
    if (own.material && own.material != MATERIAL_ROCK && below < own.height && !is_behind_wall) {
        const Cell from = cell_corner(cell, side);
        const Cell to = cell_corner(cell, side + 1);
        uint8_t material =
            view_wall_style(storey->view) == WALLS_BUILT ? MATERIAL_WALL : MATERIAL_ROCK_FACE;
        if (here.ground == GROUND_ROCK) {
            material = MATERIAL_SOIL;
        }
        shape_face(brush_of(storey->brush, material),
                   (Point[]){storey_corner(storey, from, below), storey_corner(storey, to, below),
                             storey_corner(storey, to, own.height),
                             storey_corner(storey, from, own.height)});
    }
}

void storey_add_floors(const StoreyTile *storey) {
    lay(storey, floor_patch, FACING_TOP);
    if (storey->view->is_on_foot) {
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

void storey_add_flat_surroundings(const StoreyTile *storey) {
    lay(storey, surroundings_patch, FACING_TOP);
}

void storey_add_pools(const StoreyTile *storey) {
    lay(storey, pool_patch, FACING_TOP);
}
