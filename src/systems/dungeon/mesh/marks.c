// What a game master's map has and a real dungeon lacks: the grid, room numbers, and pins for
// notes.
#include <stdio.h>

#include "mesh/lettering.h"
#include "systems/dungeon/mesh/parts.h"

#define ABOVE_FLOOR 0.015625

static double surface_at(const Dungeon *dungeon, Cell cell) {
    const DungeonCell here = dungeon_get(dungeon, cell);
    return (here.ground == GROUND_SHALLOW ? 0 : (double)here.height / HEIGHT_UNIT) + ABOVE_FLOOR;
}

static void add_grid(const StoreyTile *storey, Cell cell) {
    const double half = storey->view->is_plain ? 0.0625 : 0.0234375;
    for (int side = SIDE_UP; side <= SIDE_LEFT; side += SIDE_LEFT) {
        if (dungeon_is_floor(storey->dungeon, cell) &&
            dungeon_leads_on(storey->dungeon, cell, side)) {
            const Point corner = {cell.x - storey->origin.x, cell.y - storey->origin.y,
                                  fmax(surface_at(storey->dungeon, cell),
                                       surface_at(storey->dungeon, cell_beside(cell, side)))};
            const Point reach = side == SIDE_UP ? (Point){1, half, 0} : (Point){half, 1, 0};
            shape_plate(brush_of(storey->brush, MARK_INK),
                        point_sub(corner, (Point){half, half, 0}), point_add(corner, reach),
                        FACING_TOP);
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

// A number floats level with the walls' tops, where no wall hides it.
static void add_number(const StoreyTile *storey, const Room *room, ptrdiff_t number) {
    char text[24];
    const int digits = snprintf(text, sizeof text, "%td", number);
    const double radius = 0.5 + 0.14 * digits;
    Point middle = middle_of(storey, room->middle, view_wall_height(storey->view) + 0.25);
    shape_post((Brush){storey->brush.builder, MARK_PAPER, .skip = 0},
               (Post){middle, 0.03, radius, radius, SHAPE_MAX_SIDES, 0});
    middle.z += 0.05;
    shape_text(brush_of(storey->brush, MARK_INK), text, middle, (Point){1, 0, 0}, (Point){0, 1, 0},
               0.68);
}

void storey_add_marks(const StoreyTile *storey) {
    const Dungeon *dungeon = storey->dungeon;
    for (int32_t y = storey->origin.y; storey->view->has_grid && y < storey->end.y; y++) {
        for (int32_t x = storey->origin.x; x < storey->end.x; x++) {
            add_grid(storey, (Cell){x, y, storey->origin.z});
        }
    }
    for (ptrdiff_t i = 0; storey->view->has_numbers && i < arrlen(dungeon->rooms); i++) {
        if (is_on_site(storey, dungeon->rooms[i].middle)) {
            add_number(storey, &dungeon->rooms[i], i + 1);
        }
    }
    for (ptrdiff_t i = 0; !storey->view->is_on_foot && i < arrlen(dungeon->notes); i++) {
        const Cell cell = dungeon->notes[i].cell;
        if (is_on_site(storey, cell)) {
            const Brush brush = brush_of(storey->brush, MARK_PIN);
            shape_post(brush, (Post){middle_of(storey, cell, 0.5), 0.42, 0, 0.15, 6, 0});
            shape_post(brush, (Post){middle_of(storey, cell, 0.92), 0.14, 0.15, 0.04, 6, 0});
        }
    }
}
