// Doors, and the frames that they hang in.
#include "base/memory.h"
#include "systems/dungeon/mesh/parts.h"

constexpr double DOOR_HEIGHT = 1.0625;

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
    add_bar(doorway, MATERIAL_TRIM, WALL_HALF, JAMB, SLAB_UNDERSIDE, DOOR_HEIGHT, 0.21875);
    add_bar(doorway, MATERIAL_TRIM, 1 - JAMB, 1 - WALL_HALF, SLAB_UNDERSIDE, DOOR_HEIGHT, 0.21875);
    if (!doorway->is_plan) {
        add_bar(doorway, MATERIAL_TRIM, WALL_HALF, 1 - WALL_HALF, DOOR_HEIGHT, WALL_HEIGHT,
                0.21875);
    }
    if (doorway->wall > WALL_HEIGHT) {
        add_bar(doorway, MATERIAL_WALL, WALL_HALF, 1 - WALL_HALF, WALL_HEIGHT, doorway->wall,
                0.1875);
    }
}

// It stands a little back from the wall's face, and sinks into the floor as it opens.
static void add_secret_door(const DoorFrame *doorway, bool is_on_foot) {
    const double top = is_on_foot ? DOOR_HEIGHT : doorway->wall;
    add_bar(doorway, is_on_foot ? HINTED_SECRET : SHOWN_SECRET, WALL_HALF, 1 - WALL_HALF,
            SLAB_UNDERSIDE, 0.02 + (top - 0.02) * (1 - doorway->open), 0.1875);
    if (is_on_foot) {
        add_bar(doorway, MATERIAL_WALL, WALL_HALF, 1 - WALL_HALF, top, doorway->wall,
                2 * WALL_HALF);
    }
}

static void add_portcullis(const DoorFrame *doorway) {
    const double foot = doorway->open * (DOOR_HEIGHT - 0.12);
    for (int i = 0; i < 5; i++) {
        const double at = JAMB + (1 - 2 * JAMB) * (i + 0.5) / 5;
        add_bar(doorway, MATERIAL_BARS, at - 0.016, at + 0.016, foot, DOOR_HEIGHT,
                doorway->is_plan ? 0.15625 : 0.032);
    }
    for (int i = 0; i < 3 && foot + 0.24 + 0.3 * i < DOOR_HEIGHT; i++) {
        add_bar(doorway, MATERIAL_BARS, JAMB, 1 - JAMB, foot + 0.2 + 0.3 * i,
                foot + 0.235 + 0.3 * i, 0.048);
    }
}

static double openness(const DungeonView *view, Cell cell, int side, Edge edge) {
    const bool swings = view->swing.side == side && cell_equal(view->swing.cell, cell);
    return edge & EDGE_OPENED ? 1 - (swings ? view->swing.share_left : 0) : 0;
}

void view_list_leaves(const DungeonView *view, Cell cell, Thing **things) {
    const Dungeon *dungeon = view->dungeon;
    for (int side = SIDE_UP; side <= SIDE_LEFT; side += SIDE_LEFT) {
        const Edge edge = dungeon_edge(dungeon, cell, side);
        const DoorKind kind = edge_door(edge);
        if ((kind != DOOR_PLAIN && kind != DOOR_LOCKED) || (edge & EDGE_WALL)) {
            continue;
        }
        const Point along = side_direction(side == SIDE_UP ? SIDE_RIGHT : SIDE_DOWN);
        const double angle = openness(view, cell, side, edge) * M_PI / 2;
        const Point right =
            point_along(point_scale(along, cos(angle)), (Point){-along.y, along.x, 0}, sin(angle));
        const Point hinge = point_along(dungeon_corner(dungeon, cell), along, JAMB);
        const double thickness = view->is_plan ? 2.5 : 1;
        const Fitting fitting = kind == DOOR_LOCKED ? FITTING_LOCKED_DOOR : FITTING_DOOR;
        arrput(*things, ((Thing){dungeon->theme->fittings[fitting],
                                 cell,
                                 point_along(hinge, right, 0.5 - JAMB),
                                 right,
                                 {right.y * thickness, -right.x * thickness, 0},
                                 1,
                                 edge_key(edge),
                                 .edge = side}));
    }
}

static void add_door(const StoreyTile *storey, Cell cell, int side) {
    const Edge edge = dungeon_edge(storey->dungeon, cell, side);
    if (edge_door(edge) == DOOR_NONE || (edge & EDGE_WALL)) {
        return;
    }
    DoorFrame doorway = {storey->brush,
                         storey_corner(storey, cell, 0),
                         side_direction(side == SIDE_UP ? SIDE_RIGHT : SIDE_DOWN),
                         view_wall_at(storey->view, cell, side),
                         openness(storey->view, cell, side, edge),
                         storey->view->is_plan};
    doorway.brush.cut = doorway.wall;
    if (edge_door(edge) == DOOR_SECRET) {
        add_secret_door(&doorway, storey->view->is_on_foot);
        return;
    }
    if (!storey->view->is_plain) {
        add_frame(&doorway);
    }
    if (edge_door(edge) == DOOR_PORTCULLIS) {
        add_portcullis(&doorway);
    } else if (edge_is_shut(edge) && storey->view->lacks_props) {
        add_bar(&doorway, edge_key(edge) ? (uint8_t)(KEY_METAL + edge_key(edge) - 1) : MARK_DOOR,
                WALL_HALF, 1 - WALL_HALF, 0, DOOR_HEIGHT, 0.125);
    }
}

void storey_add_doors(const StoreyTile *storey) {
    FOR_EACH_CELL_OF(storey, cell) {
        add_door(storey, cell, SIDE_UP);
        add_door(storey, cell, SIDE_LEFT);
    }
}
