// Doors, and the frames that they hang in.
#include "systems/dungeon/mesh/parts.h"

#define JAMB 0.21875 // from the corner to the opening
#define DOOR_HEIGHT 1.0625

typedef struct DoorFrame {
    Brush brush;
    Point start; // the corner, on the floor
    Point along; // to the other corner
    double wall; // the height of the masonry around it
    double open; // from 0 to 1
    bool is_plan;
} DoorFrame;

static Point doorway_point(const DoorFrame *doorway, double along, double z) {
    Point point = point_along(doorway->start, doorway->along, along);
    point.z = z;
    return point;
}

static void add_bar(const DoorFrame *doorway, uint8_t material, double from, double to, double low,
                    double high, double width) {
    Brush brush = brush_of(doorway->brush, material);
    brush.skip = low > 0.5 ? 0 : SKIP_BOTTOM;
    brush.unlit_top = high >= doorway->wall;
    shape_beam(brush, doorway_point(doorway, from, low), doorway_point(doorway, to, low), width,
               high - low);
}

static void add_frame(const DoorFrame *doorway) {
    add_bar(doorway, STONE_TRIM, WALL_HALF, JAMB, SLAB_UNDERSIDE, DOOR_HEIGHT, 0.21875);
    add_bar(doorway, STONE_TRIM, 1 - JAMB, 1 - WALL_HALF, SLAB_UNDERSIDE, DOOR_HEIGHT, 0.21875);
    if (!doorway->is_plan) {
        add_bar(doorway, STONE_TRIM, WALL_HALF, 1 - WALL_HALF, DOOR_HEIGHT, WALL_HEIGHT, 0.21875);
    }
    if (doorway->wall > WALL_HEIGHT) {
        add_bar(doorway, STONE_BRICKS, WALL_HALF, 1 - WALL_HALF, WALL_HEIGHT, doorway->wall,
                0.1875);
    }
}

static void add_leaf(const DoorFrame *frame, Edge edge, bool is_plain) {
    const double angle = frame->open * M_PI / 2;
    const Point across = {-frame->along.y, frame->along.x, 0};
    DoorFrame leaf = *frame;
    leaf.start = doorway_point(frame, JAMB, 0);
    leaf.along = point_along(point_scale(frame->along, cos(angle)), across, sin(angle));
    const double width = 1 - 2 * JAMB;
    const bool is_locked = edge_door(edge) == DOOR_LOCKED;
    add_bar(&leaf, is_locked ? PROP_TIMBER : PROP_PLANKS, 0, width, SLAB_UNDERSIDE,
            DOOR_HEIGHT - 0.01, frame->is_plan ? 0.15625 : 0.0625);
    if (is_plain) {
        return;
    }
    const uint8_t fittings = edge_key(edge) ? (uint8_t)(KEY_METAL + edge_key(edge) - 1) : PROP_IRON;
    add_bar(&leaf, fittings, 0.01, width - 0.01, 0.18, 0.24, 0.09375);
    add_bar(&leaf, fittings, 0.01, width - 0.01, 0.8, 0.86, 0.09375);
    const double plate = is_locked ? 0.08 : 0.025;
    add_bar(&leaf, is_locked && !edge_key(edge) ? PROP_GOLD : fittings, width - 0.12 - plate,
            width - 0.12 + plate, 0.52 - plate, 0.52 + plate, 0.125);
}

static void add_portcullis(const DoorFrame *doorway) {
    const double foot = doorway->open * (DOOR_HEIGHT - 0.12);
    for (int i = 0; i < 5; i++) {
        const double at = JAMB + (1 - 2 * JAMB) * (i + 0.5) / 5;
        add_bar(doorway, PROP_IRON, at - 0.016, at + 0.016, foot, DOOR_HEIGHT,
                doorway->is_plan ? 0.15625 : 0.032);
    }
    for (int i = 0; i < 3 && foot + 0.24 + 0.3 * i < DOOR_HEIGHT; i++) {
        add_bar(doorway, PROP_IRON, JAMB, 1 - JAMB, foot + 0.2 + 0.3 * i, foot + 0.235 + 0.3 * i,
                0.048);
    }
}

static double openness(const DungeonView *view, Cell cell, int side, Edge edge) {
    const bool swings = view->swing.side == side && cell_equal(view->swing.cell, cell);
    return edge & EDGE_OPENED ? 1 - (swings ? view->swing.share_left : 0) : 0;
}

static void add_door(const StoreyTile *storey, Cell cell, int side) {
    const Edge edge = dungeon_edge(storey->dungeon, cell, side);
    if (edge_door(edge) == DOOR_NONE || view_shows_wall(storey->view, edge)) {
        return;
    }
    DoorFrame doorway = {storey->brush,
                         storey_corner(storey, cell, 0),
                         side_direction(side == SIDE_UP ? SIDE_RIGHT : SIDE_DOWN),
                         view_wall_at(storey->view, cell, side),
                         openness(storey->view, cell, side, edge),
                         storey->view->is_plan};
    doorway.brush.cut = doorway.wall;
    if (edge_door(edge) == DOOR_SECRET) { // a slab of the wall, which sinks into the floor
        add_bar(&doorway, storey->view->is_on_foot ? STONE_BRICKS : STONE_SECRET, WALL_HALF,
                1 - WALL_HALF, SLAB_UNDERSIDE, 0.02 + (doorway.wall - 0.02) * (1 - doorway.open),
                0.21875);
        return;
    }
    if (!storey->view->is_plain) {
        add_frame(&doorway);
    }
    if (edge_door(edge) == DOOR_PORTCULLIS) {
        add_portcullis(&doorway);
    } else if (edge_has_door(edge)) {
        add_leaf(&doorway, edge, storey->view->is_plain);
    }
}

void storey_add_doors(const StoreyTile *storey) {
    for (int32_t y = storey->origin.y; y < storey->end.y; y++) {
        for (int32_t x = storey->origin.x; x < storey->end.x; x++) {
            add_door(storey, (Cell){x, y, storey->origin.z}, SIDE_UP);
            add_door(storey, (Cell){x, y, storey->origin.z}, SIDE_LEFT);
        }
    }
}
