// The signs that tell doors, stairs and traps apart from above. They lie level with the walls'
// tops, where no wall hides them.
#include "mesh/lettering.h"
#include "systems/dungeon/mesh/parts.h"

constexpr double LAYER = 0.015625;

// A sign's own x and y, about its middle.
typedef struct Sign {
    Brush brush;
    Point middle;
    Point along, across;
} Sign;

static Point sign_point(const Sign *sign, double x, double y) {
    return point_along(point_along(sign->middle, sign->along, x), sign->across, y);
}

static void add_oblong(const Sign *sign, uint8_t material, double from, double to, double half) {
    shape_face(brush_of(sign->brush, material),
               (Point[]){sign_point(sign, from, -half), sign_point(sign, to, -half),
                         sign_point(sign, to, half), sign_point(sign, from, half)});
}

static void add_diamond(const Sign *sign, uint8_t material, double half) {
    shape_face(brush_of(sign->brush, material),
               (Point[]){sign_point(sign, -half, 0), sign_point(sign, 0, -half),
                         sign_point(sign, half, 0), sign_point(sign, 0, half)});
}

// It points along the sign.
static void add_triangle(const Sign *sign, uint8_t material, double size) {
    const Point tip = sign_point(sign, size, 0);
    shape_face(brush_of(sign->brush, material),
               (Point[]){sign_point(sign, -size / 2, 0.87 * size),
                         sign_point(sign, -size / 2, -0.87 * size), tip, tip});
}

static void add_letters(const Sign *sign, uint8_t material, const char *text, double height) {
    shape_text(brush_of(sign->brush, material), text, sign->middle, (Point){1, 0, 0},
               (Point){0, 1, 0}, height);
}

static Sign sign_at(const StoreyTile *storey, Cell cell, int along) {
    return (Sign){storey->brush,
                  {cell.x - storey->origin.x + 0.5, cell.y - storey->origin.y + 0.5,
                   view_wall_height(storey->view) + LAYER},
                  side_direction(along % SQUARE_SIDES),
                  side_direction((along + 1) % SQUARE_SIDES)};
}

static void add_lock_sign(Sign *sign, Edge edge) {
    sign->middle.z += 0.2; // over the caps of the pillars beside it
    add_diamond(sign, MARK_INK, 0.42);
    sign->middle.z += LAYER;
    add_diamond(sign, edge_key(edge) ? (uint8_t)(KEY_METAL + edge_key(edge) - 1) : MARK_PAPER,
                0.34);
    sign->middle.z += LAYER;
    add_diamond(sign, MARK_INK, 0.11);
}

static void add_door_sign(const StoreyTile *storey, Cell cell, int side) {
    const Edge edge = dungeon_edge(storey->dungeon, cell, side);
    if (!edge_has_door(edge)) {
        return;
    }
    Sign sign = sign_at(storey, cell, side + 1);
    sign.middle = point_along(sign.middle, side_direction(side), 0.5);
    sign.middle.z = view_wall_at(storey->view, cell, side) + LAYER;
    if (edge_door(edge) == DOOR_SECRET) {
        sign.middle.z += 0.2;
        shape_post(brush_of(sign.brush, SHOWN_SECRET), (Post){sign.middle, LAYER, 0.3, 0.3, 12, 0});
        sign.middle.z += 2 * LAYER;
        add_letters(&sign, MARK_PAPER, "S", 0.38);
        return;
    }
    add_oblong(&sign, MARK_INK, -0.3, 0.3, 0.16);
    sign.middle.z += LAYER;
    if (edge_door(edge) == DOOR_PORTCULLIS) {
        for (int bar = -1; bar <= 1; bar++) {
            add_oblong(&sign, MARK_PAPER, 0.2 * bar - 0.05, 0.2 * bar + 0.05, 0.11);
        }
    } else if (edge_door(edge) == DOOR_LOCKED) {
        add_lock_sign(&sign, edge);
    } else {
        add_oblong(&sign, MARK_DOOR, -0.26, edge_is_shut(edge) ? 0.26 : -0.12, 0.12);
    }
}

// An arrow from a landing, the way that its stairs go.
static void add_stairs_sign(const StoreyTile *storey, Cell cell, int side) {
    const CellGround ground = dungeon_get(storey->dungeon, cell_beside(cell, side)).ground;
    if ((ground != GROUND_STAIR && ground != GROUND_SHAFT) ||
        (dungeon_edge(storey->dungeon, cell, side) & EDGE_WALL)) {
        return;
    }
    Sign sign = sign_at(storey, cell, side);
    sign.middle.z += 0.2;
    shape_post(brush_of(sign.brush, MARK_INK), (Post){sign.middle, LAYER, 0.42, 0.42, 12, 0});
    sign.middle.z += 2 * LAYER;
    add_letters(&sign, MARK_PAPER, ground == GROUND_STAIR ? "UP" : "DN", 0.32);
    sign.middle = sign_point(&sign, 0.62, 0);
    add_triangle(&sign, MARK_PAPER, 0.28);
}

static void add_trap_sign(const StoreyTile *storey, Cell cell) {
    Sign sign = sign_at(storey, cell, SIDE_UP);
    add_triangle(&sign, MARK_DANGER, 0.36);
    sign.middle.z += LAYER;
    add_letters(&sign, MARK_PAPER, "!", 0.27);
}

void storey_add_signs(const StoreyTile *storey) {
    FOR_EACH_CELL_OF(storey, cell) {
        const DungeonCell *here = dungeon_cell(storey->dungeon, cell);
        add_door_sign(storey, cell, SIDE_UP);
        add_door_sign(storey, cell, SIDE_LEFT);
        if (here->feature == FEATURE_TRAP) {
            add_trap_sign(storey, cell);
        }
        for (int side = 0;
             storey->dungeon->size.z > 1 && here->ground == GROUND_FLOOR && side < SQUARE_SIDES;
             side++) {
            add_stairs_sign(storey, cell, side);
        }
    }
}
