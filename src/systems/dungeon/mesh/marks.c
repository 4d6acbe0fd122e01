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

static void add_grid(const Site *site, Cell cell) {
    const double half = site->view->is_plain ? 0.0625 : 0.0234375;
    for (int side = SIDE_UP; side <= SIDE_LEFT; side += SIDE_LEFT) {
        if (dungeon_is_floor(site->dungeon, cell) && dungeon_leads_on(site->dungeon, cell, side)) {
            const Point corner = {cell.x - site->origin.x, cell.y - site->origin.y,
                                  fmax(surface_at(site->dungeon, cell),
                                       surface_at(site->dungeon, cell_beside(cell, side)))};
            const Point reach = side == SIDE_UP ? (Point){1, half, 0} : (Point){half, 1, 0};
            shape_plate(brush_of(site->brush, MARK_INK), point_sub(corner, (Point){half, half, 0}),
                        point_add(corner, reach), FACING_TOP);
        }
    }
}

static bool is_on_site(const Site *site, Cell cell) {
    return cell.z == site->origin.z && cell.x >= site->origin.x && cell.x < site->end.x &&
           cell.y >= site->origin.y && cell.y < site->end.y;
}

static Point middle_of(const Site *site, Cell cell, double z) {
    return (Point){cell.x - site->origin.x + 0.5, cell.y - site->origin.y + 0.5, z};
}

// A number floats level with the walls' tops, where no wall hides it.
static void add_number(const Site *site, const Room *room, ptrdiff_t number) {
    char text[24];
    const int digits = snprintf(text, sizeof text, "%td", number);
    const double radius = 0.5 + 0.14 * digits;
    Point middle = middle_of(site, room->middle, view_wall_height(site->view) + 0.25);
    shape_post((Brush){site->brush.builder, MARK_PAPER, .skip = 0},
               (Post){middle, 0.03, radius, radius, SHAPE_MAX_SIDES, 0});
    middle.z += 0.05;
    shape_text(brush_of(site->brush, MARK_INK), text, middle, (Point){1, 0, 0}, (Point){0, 1, 0},
               0.68);
}

void site_add_marks(const Site *site) {
    const Dungeon *dungeon = site->dungeon;
    for (int32_t y = site->origin.y; site->view->has_grid && y < site->end.y; y++) {
        for (int32_t x = site->origin.x; x < site->end.x; x++) {
            add_grid(site, (Cell){x, y, site->origin.z});
        }
    }
    for (ptrdiff_t i = 0; site->view->has_numbers && i < arrlen(dungeon->rooms); i++) {
        if (is_on_site(site, dungeon->rooms[i].middle)) {
            add_number(site, &dungeon->rooms[i], i + 1);
        }
    }
    for (ptrdiff_t i = 0; !site->view->is_on_foot && i < arrlen(dungeon->notes); i++) {
        const Cell cell = dungeon->notes[i].cell;
        if (is_on_site(site, cell)) {
            const Brush brush = brush_of(site->brush, MARK_PIN);
            shape_post(brush, (Post){middle_of(site, cell, 0.5), 0.42, 0, 0.15, 6, 0});
            shape_post(brush, (Post){middle_of(site, cell, 0.92), 0.14, 0.15, 0.04, 6, 0});
        }
    }
}
