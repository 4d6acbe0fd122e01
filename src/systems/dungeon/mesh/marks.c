// What a game master's map has and a real dungeon lacks: the grid, room numbers, and pins for
// notes.
#include <limits.h>
#include <stdio.h>

#include "mesh/lettering.h"
#include "sim/dungeon/props.h"
#include "sim/dungeon/rooms.h"
#include "systems/dungeon/mesh/parts.h"

constexpr double ABOVE_FLOOR = 0.03125; // and over any rug

static double surface_at(const Dungeon *dungeon, Cell cell) {
    const DungeonCell here = dungeon_get(dungeon, cell);
    return (here.ground == GROUND_SHALLOW ? 0 : (double)here.height / HEIGHT_UNIT) + ABOVE_FLOOR;
}

// From a corner of the grid, along x or y.
static void add_grid_line(const StoreyTile *storey, Cell corner, Point reach, double height) {
    const double half = storey->view->is_plain ? 0.0625 : 0.0234375;
    const Point from = {corner.x - storey->origin.x, corner.y - storey->origin.y, height};
    const Box line =
        box_union((Box){from, from}, (Box){point_add(from, reach), point_add(from, reach)});
    shape_plate(brush_of(storey->brush, GRID_LINE), point_sub(line.low, (Point){half, half, 0}),
                point_add(line.high, (Point){half, half, 0}), FACING_TOP);
}

// Where a wall curves away from the grid, the lines go on to meet it.
static void add_grid(const StoreyTile *storey, Cell cell) {
    const Dungeon *dungeon = storey->dungeon;
    const DungeonCell *here = dungeon_cell(dungeon, cell);
    for (int side = SIDE_UP; side <= SIDE_LEFT; side += SIDE_LEFT) {
        const Cell other = cell_beside(cell, side);
        const int onward = side == SIDE_UP ? SIDE_RIGHT : SIDE_DOWN;
        const int floors = dungeon_is_floor(dungeon, cell) + dungeon_is_floor(dungeon, other);
        const bool is_curved =
            cell_is_bent(*here) || cell_is_bent(dungeon_get(dungeon, cell_beside(cell, onward)));
        if ((floors == 2 && dungeon_leads_on(dungeon, cell, side)) || (floors == 1 && is_curved)) {
            add_grid_line(storey, cell, side_direction(onward),
                          fmax(surface_at(dungeon, cell), surface_at(dungeon, other)));
        }
    }
    if (cell_is_bent(*here)) {
        add_grid_line(storey, cell, (Point){(double)here->bend[0] / BEND_UNIT, 0, 0}, ABOVE_FLOOR);
        add_grid_line(storey, cell, (Point){0, (double)here->bend[1] / BEND_UNIT, 0}, ABOVE_FLOOR);
    }
}

// From above, the top of bare rock is as dark as the floor beside it.
static void outline_rock(const StoreyTile *storey, Cell cell) {
    const double height = view_rock_height(storey->view) + 0.06;
    for (int side = 0; side < SQUARE_SIDES && dungeon_is_floor(storey->dungeon, cell); side++) {
        if (dungeon_edge(storey->dungeon, cell, side) & EDGE_WALL) {
            const Point from = storey_corner(storey, cell_corner(cell, side), height);
            const Point to = storey_corner(storey, cell_corner(cell, side + 1), height);
            const Point along = point_scale(point_sub(to, from), 0.04);
            const Point across = {-along.y, along.x, 0};
            const Point first = point_sub(from, along);
            const Point last = point_add(to, along);
            shape_face(brush_of(storey->brush, GRID_LINE),
                       (Point[]){point_sub(first, across), point_sub(last, across),
                                 point_add(last, across), point_add(first, across)});
        }
    }
}

static bool is_on_site(const StoreyTile *storey, Cell cell) {
    return cell.z == storey->origin.z && cell.x >= storey->origin.x && cell.x < storey->end.x &&
           cell.y >= storey->origin.y && cell.y < storey->end.y;
}

static Point middle_of(const StoreyTile *storey, Cell cell, double z) {
    return (Point){cell.x - storey->origin.x + 0.5, cell.y - storey->origin.y + 0.5, z};
}

static double number_radius(const Room *room) {
    return 0.36 + 0.15 * snprintf(nullptr, 0, "%d", room->number);
}

// How much of what a game master must see it would hide there.
static int hiding_at(const Dungeon *dungeon, const Prop *const *props, Cell cell) {
    enum { PROP = 8, FEATURE = 40 };
    int hidden = dungeon_cell(dungeon, cell)->feature != FEATURE_NONE ? FEATURE : 0;
    for (int side = 0; side < SQUARE_SIDES; side++) {
        hidden += dungeon_get(dungeon, cell_beside(cell, side)).feature != FEATURE_NONE;
        hidden += 2 * edge_has_door(dungeon_edge(dungeon, cell, side));
    }
    for (const Prop *const *prop = props; prop < arrend(props); prop++) {
        const Cell last = prop_last_cell(*prop);
        if (prop_kind(dungeon, *prop)->stance == STANDS_ON_FLOOR && cell.x >= (*prop)->at.x &&
            cell.y >= (*prop)->at.y && cell.x <= last.x && cell.y <= last.y) {
            hidden += PROP;
        }
    }
    return hidden;
}

// The clearest cell near the room's middle.
static Cell number_cell(const Dungeon *dungeon, const Room *room) {
    enum { REACH = 2 };
    const Cell middle = room->middle;
    const Cell low = {MAX(middle.x - REACH, 0), MAX(middle.y - REACH, 0), middle.z};
    const Cell high = {MIN(middle.x + REACH, dungeon->size.x - 1),
                       MIN(middle.y + REACH, dungeon->size.y - 1), middle.z};
    const Prop **props = nullptr;
    dungeon_find_props(dungeon, low, high, &props);
    Cell best = middle;
    int least = INT_MAX;
    for (Cell cell = low; cell.y <= high.y; cell.y++) {
        for (cell.x = low.x; cell.x <= high.x; cell.x++) {
            const int cost = hiding_at(dungeon, props, cell) +
                             2 * (abs(cell.x - middle.x) + abs(cell.y - middle.y));
            if (dungeon_room_at(dungeon, cell) == room - dungeon->rooms && cost < least) {
                least = cost;
                best = cell;
            }
        }
    }
    arrfree(props);
    return best;
}

// A number floats level with the walls' tops, where no wall hides it.
static void add_number(const StoreyTile *storey, const Room *room) {
    char text[24];
    snprintf(text, sizeof text, "%d", room->number);
    const double radius = number_radius(room);
    Point middle = middle_of(storey, number_cell(storey->dungeon, room),
                             view_wall_height(storey->view) + 0.25);
    shape_post((Brush){storey->brush.builder, MARK_PAPER, .skip = 0},
               (Post){middle, 0.03, radius, radius, SHAPE_MAX_SIDES, 0});
    middle.z += 0.05;
    shape_text(brush_of(storey->brush, MARK_INK), text, middle, (Point){1, 0, 0}, (Point){0, 1, 0},
               0.56);
}

// It stands as high as the numbers do, and steps aside for that of its room.
static void add_pin(const StoreyTile *storey, Cell cell) {
    Point tip = middle_of(storey, cell, view_wall_height(storey->view) - 0.1);
    const int32_t index = dungeon_room_at(storey->dungeon, cell);
    if (index >= 0 && storey->view->has_numbers) {
        const Room *room = &storey->dungeon->rooms[index];
        const Cell numbered = number_cell(storey->dungeon, room);
        const Point number = middle_of(storey, numbered, tip.z);
        const double clearance = number_radius(room) + 0.3;
        if (point_length(point_sub(tip, number)) < clearance) {
            tip = point_along(number, (Point){cell.x < numbered.x ? -1 : 1, 0, 0}, clearance);
        }
    }
    const Brush brush = brush_of(storey->brush, MARK_PIN);
    shape_post(brush, (Post){tip, 0.42, 0, 0.15, 6, 0});
    tip.z += 0.42;
    shape_post(brush, (Post){tip, 0.14, 0.15, 0.04, 6, 0});
}

void storey_add_marks(const StoreyTile *storey) {
    const Dungeon *dungeon = storey->dungeon;
    const DungeonView *view = storey->view;
    if (view->has_grid) {
        const bool has_outline = view_wall_style(view) != WALLS_BUILT && !view->is_covered;
        FOR_EACH_CELL_OF(storey, cell) {
            add_grid(storey, cell);
            if (has_outline) {
                outline_rock(storey, cell);
            }
        }
    }
    if (view->has_signs) {
        storey_add_signs(storey);
    }
    if (view->is_covered) {
        return;
    }
    for (const Room *room = dungeon->rooms; room < arrend(dungeon->rooms); room++) {
        if (view->has_numbers && is_on_site(storey, room->middle)) {
            add_number(storey, room);
        }
        // Every room that a theme has furnished has a note, so those get no pin.
        if (room->note && !room->purpose[0] && is_on_site(storey, room->middle)) {
            add_pin(storey, room->middle);
        }
    }
    for (const Note *note = dungeon->notes; note < arrend(dungeon->notes); note++) {
        if (is_on_site(storey, note->cell)) {
            add_pin(storey, note->cell);
        }
    }
}
