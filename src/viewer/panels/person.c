// On foot: the minimap, the keys that are held, and what has just happened.
#include <ctype.h>

#include "systems/person/panel.h"
#include "viewer/panels/panels.h"

#define MINIMAP_EMS 13.0F

// Side s runs from corner s to the next.
static void find_corners(Lattice lattice, Cell cell, Point eye, UiPoint corners[MAX_SIDES]) {
    const int sides = lattice_sides(lattice);
    const double scale = MINIMAP_EMS / (MINIMAP_SIDE - 5);
    const double first_angle = lattice == LATTICE_HEX ? -M_PI / 6 : -0.75 * M_PI;
    const double radius = 0.5 / cos(M_PI / sides);
    for (int i = 0; i < sides; i++) {
        const double angle = first_angle + 2 * M_PI * i / sides;
        const double x = lattice_centre_x(lattice, cell) + radius * cos(angle) - eye.x;
        const double y = lattice_centre_y(lattice, cell) + radius * sin(angle) - eye.y;
        corners[i] = (UiPoint){(float)(x * scale), (float)(y * scale)};
    }
}

typedef void CellPainter(const MinimapCell *cell, const UiPoint *corners, int sides);

static void paint_floor(const MinimapCell *cell, const UiPoint *corners, int sides) {
    ui_polygon(corners, sides, cell->mark.floor << 8 | 0xFF);
}

static void paint_edges(const MinimapCell *cell, const UiPoint *corners, int sides) {
    for (int side = 0; side < sides; side++) {
        const UiPoint ends[] = {corners[side], corners[(side + 1) % sides]};
        if (side < SQUARE_SIDES && cell->mark.doors[side]) {
            ui_line(ends, 2, 0.17F, cell->mark.doors[side] << 8 | 0xFF);
        } else if (cell->walls >> side & 1) {
            ui_line(ends, 2, 0.07F, 0xDDE1E8FF);
        }
    }
}

static void paint_cells(const Minimap *minimap, Point eye, CellPainter *paint) {
    for (int y = 0; y < MINIMAP_SIDE; y++) {
        for (int x = 0; x < MINIMAP_SIDE; x++) {
            if (minimap->cells[y][x].mark.floor) {
                const Cell cell = {minimap->middle.x + x - MINIMAP_REACH,
                                   minimap->middle.y + y - MINIMAP_REACH, 0};
                UiPoint corners[MAX_SIDES];
                find_corners(minimap->lattice, cell, eye, corners);
                paint(&minimap->cells[y][x], corners, lattice_sides(minimap->lattice));
            }
        }
    }
}

static void paint_arrow(double yaw) {
    static const UiPoint SHAPE[] = {{-0.24F, 0.24F}, {0, -0.42F}, {0.24F, 0.24F}};
    const Axes axes = axes_from_angles(yaw, 0);
    UiPoint arrow[COUNT_OF(SHAPE)];
    for (size_t i = 0; i < COUNT_OF(SHAPE); i++) {
        const Point corner =
            point_along(point_scale(axes.back, SHAPE[i].y), axes.right, SHAPE[i].x);
        arrow[i] = (UiPoint){(float)corner.x, (float)corner.y};
    }
    ui_polygon(arrow, COUNT_OF(SHAPE), 0xFF5A5AFF);
}

// The walking keys go by their places, so they are named as this layout has them.
static void draw_hint(void) {
    char hint[64] = "";
    for (const char *key = "WASD"; *key; key++) {
        text_append(hint, sizeof hint, "%c", sign_of_key(*key) ? toupper(sign_of_key(*key)) : *key);
    }
    text_append(hint, sizeof hint, " walks, Tab leaves");
    ui_text(hint, UI_DIM, MINIMAP_EMS);
}

void person_panel_draw(const App *app, const void *description) {
    const PersonPanel *panel = description;
    if (!app->walk.is_on) {
        return;
    }
    ui_begin_box("minimap", (UiPoint){1, 0}, (UiPoint){0, 0}, false);
    ui_begin_canvas(MINIMAP_EMS, MINIMAP_EMS);
    paint_cells(&panel->minimap, app->shown->status.walk.eye, paint_floor);
    paint_cells(&panel->minimap, app->shown->status.walk.eye, paint_edges);
    paint_arrow(app->orbit.camera.yaw);
    ui_end_canvas();
    if (panel->keys[0]) {
        char keys[sizeof panel->keys + 8];
        snprintf(keys, sizeof keys, "Keys: %s", panel->keys);
        ui_text(keys, UI_ACCENT, MINIMAP_EMS);
    }
    draw_hint();
    ui_end_box();
    if (panel->message[0]) {
        ui_begin_box("walk message", (UiPoint){0.5F, 0.8F}, (UiPoint){0, 0}, false);
        ui_text(panel->message, UI_PLAIN, 30);
        ui_end_box();
    }
}
