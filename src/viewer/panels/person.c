// On foot: the maps, the room that one is in, the keys that are held, and what has just happened.
#include <ctype.h>

#include "systems/person/panel.h"
#include "viewer/panels/panels.h"

constexpr float MINIMAP_EMS = 13.0F;

constexpr float MINIMAP_CELL_EMS = MINIMAP_EMS / (2 * MINIMAP_REACH - 4);
constexpr double LARGEST_CELL_EMS = 1.6;

// How a map lies on its canvas.
typedef struct MapView {
    const PersonPanel *panel;
    Point middle;
    double scale; // ems a cell
} MapView;

static UiPoint on_map(const MapView *view, double x, double y) {
    return (UiPoint){(float)((x - view->middle.x) * view->scale),
                     (float)((y - view->middle.y) * view->scale)};
}

// Side s runs from corner s to the next.
static void find_corners(const MapView *view, Cell cell, UiPoint corners[MAX_SIDES]) {
    const Lattice lattice = view->panel->lattice;
    const int sides = lattice_sides(lattice);
    const double first_angle = lattice == LATTICE_HEX ? -M_PI / 6 : -0.75 * M_PI;
    const double radius = 0.5 / cos(M_PI / sides);
    for (int i = 0; i < sides; i++) {
        const double angle = first_angle + 2 * M_PI * i / sides;
        corners[i] = on_map(view, lattice_centre_x(lattice, cell) + radius * cos(angle),
                            lattice_centre_y(lattice, cell) + radius * sin(angle));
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

static void paint_cells(const MapView *view, CellPainter *paint) {
    const MapExtent extent = view->panel->extent;
    for (int32_t y = 0; y < extent.height; y++) {
        for (int32_t x = 0; x < extent.width; x++) {
            const MinimapCell *cell = &view->panel->cells[y * extent.width + x];
            if (cell->mark.floor) {
                UiPoint corners[MAX_SIDES];
                find_corners(view, (Cell){extent.first.x + x, extent.first.y + y, 0}, corners);
                paint(cell, corners, lattice_sides(view->panel->lattice));
            }
        }
    }
}

static void paint_arrow(UiPoint place, double yaw) {
    static const UiPoint SHAPE[] = {{-0.24F, 0.24F}, {0, -0.42F}, {0.24F, 0.24F}};
    const Axes axes = axes_from_angles(yaw, 0);
    UiPoint arrow[COUNT_OF(SHAPE)];
    for (size_t i = 0; i < COUNT_OF(SHAPE); i++) {
        const Point corner =
            point_along(point_scale(axes.back, SHAPE[i].y), axes.right, SHAPE[i].x);
        arrow[i] = (UiPoint){place.x + (float)corner.x, place.y + (float)corner.y};
    }
    ui_polygon(arrow, COUNT_OF(SHAPE), 0xFF5A5AFF);
}

// The walking keys go by their places, so they are named as this layout has them.
static void draw_hint(void) {
    char hint[64] = "";
    for (const char *key = "WASD"; *key; key++) {
        text_append(hint, sizeof hint, "%c", sign_of_key(*key) ? toupper(sign_of_key(*key)) : *key);
    }
    text_append(hint, sizeof hint, " walks, M maps, Tab leaves");
    ui_text(hint, UI_DIM, MINIMAP_EMS);
}

static void draw_map(const App *app, const MapView *view, UiPoint size) {
    const Point eye = app->shown->status.walk.eye;
    ui_begin_canvas(size.x, size.y);
    paint_cells(view, paint_floor);
    paint_cells(view, paint_edges);
    paint_arrow(on_map(view, eye.x, eye.y), app->orbit.camera.yaw);
    ui_end_canvas();
}

static void draw_whole_map(const App *app, const PersonPanel *panel) {
    const UiPoint size = {0.8F * ui_window_size().x, 0.72F * ui_window_size().y};
    const MapExtent extent = panel->extent;
    const double pitch = lattice_row_pitch(panel->lattice);
    const MapView view = {
        panel,
        {extent.first.x + extent.width / 2.0, (extent.first.y + extent.height / 2.0) * pitch, 0},
        fmin(fmin(size.x / (extent.width + 1.0), size.y / (extent.height + 1.0) / pitch),
             LARGEST_CELL_EMS)};
    ui_begin_box("whole map", (UiPoint){0.5F, 0.5F}, (UiPoint){0, 0}, false);
    draw_map(app, &view, size);
    ui_name_last("whole map");
}

void person_panel_draw(const App *app, const void *description) {
    const PersonPanel *panel = description;
    if (!app->walk.is_on) {
        return;
    }
    if (panel->is_whole_map) {
        draw_whole_map(app, panel);
    } else {
        ui_begin_box("minimap", (UiPoint){1, 0}, (UiPoint){0, 0}, false);
        draw_map(app, &(MapView){panel, app->shown->status.walk.eye, MINIMAP_CELL_EMS},
                 (UiPoint){MINIMAP_EMS, MINIMAP_EMS});
    }
    if (panel->room[0]) {
        ui_text(panel->room, UI_PLAIN, MINIMAP_EMS);
    }
    if (panel->keys[0]) {
        char keys[sizeof panel->keys + 8];
        snprintf(keys, sizeof keys, "Keys: %s", panel->keys);
        ui_text(keys, UI_ACCENT, MINIMAP_EMS);
    }
    draw_hint();
    ui_end_box();
    if (panel->is_room_new && !panel->is_whole_map) {
        ui_begin_box("room name", (UiPoint){0.5F, 0.12F}, (UiPoint){0, 0}, false);
        ui_text(panel->room, UI_ACCENT, 30);
        ui_name_last("room name");
        ui_end_box();
    }
    if (panel->message[0]) {
        ui_begin_box("walk message", (UiPoint){0.5F, 0.8F}, (UiPoint){0, 0}, false);
        ui_text(panel->message, UI_PLAIN, 30);
        ui_end_box();
    }
}
