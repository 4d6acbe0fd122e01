// The brushes in the window: their buttons, their strokes, and the ring under the pointer.
#include "base/memory.h"
#include "scene/plugins.h"
#include "viewer/app.h"

#define DAB_SECONDS 0.08

enum { RING_POINTS = 40 };

static bool is_tap(int tool) {
    return tool == BRUSH_SPRING || tool == BRUSH_DRAIN || tool == BRUSH_STAMP;
}

static float radius_of(const BrushState *brush) {
    return is_tap(brush->tool) || brush->tool == BRUSH_DRAW || brush->tool == BRUSH_PUYO
               ? 0
               : brush->radius;
}

static bool suits_scene(const App *app, int tool) {
    if (tool >= BRUSH_DRAW) {
        return app->settings.world == (tool == BRUSH_PUYO ? WORLD_PUYO : WORLD_LIFE);
    }
    return app->shown->status.has_ground &&
           (app->settings.world != WORLD_DUNGEON || (tool != BRUSH_DIG && tool != BRUSH_BUILD));
}

bool brush_is_held(const App *app) {
    return app->shown && app->brush.is_on && !app->walk.is_on && suits_scene(app, app->brush.tool);
}

// A stroke that builds stays at the height where it began, or it would climb its own wall. Life and
// Puyo are drawn on their own planes.
static bool point_of_stroke(App *app, Point *point) {
    const Camera *camera = &app->frame.viewpoint.camera;
    const bool is_life = app->brush.tool >= BRUSH_DRAW;
    if (is_life || (app->brush.is_stroking && app->brush.tool == BRUSH_BUILD)) {
        const Point normal = app->shown->status.is_upright ? (Point){0, 1, 0} : (Point){0, 0, 1};
        const Point near = app_point_at_depth(app, camera, 1);
        const Point ray = point_sub(app_point_at_depth(app, camera, 2), near);
        const double distance = ((is_life ? 0.5 : app->brush.point.z) - point_dot(near, normal)) /
                                point_dot(ray, normal);
        *point = point_along(near, ray, distance);
        return fabs(point_dot(ray, normal)) > 1e-3 &&
               (distance > 0 || camera->projection == PROJECTION_ORTHOGRAPHIC) &&
               !ui_covers(app->input.x, app->input.y);
    }
    if (!app_point_under_pointer(app, point)) {
        return false;
    }
    // Just inside the surface to dig, and else just outside it.
    *point = point_along(*point, axes_from_angles(camera->yaw, camera->pitch).back,
                         app->brush.tool == BRUSH_DIG ? -0.15 : 0.15);
    return true;
}

static void dab(App *app, bool begins_stroke) {
    BrushState *brush = &app->brush;
    Point point;
    if (!point_of_stroke(app, &point)) {
        return;
    }
    char *text = NULL;
    if (brush->tool == BRUSH_STAMP && brush->pattern == START_CELLS) {
        const char *clipboard = glfwGetClipboardString(app->window);
        text = memory_checked(strdup(clipboard ? clipboard : ""));
    }
    // A quick drag leaves no gaps in a dam or a trench.
    const bool joins_up = !begins_stroke && brush->tool >= BRUSH_DIG;
    const Point gap = point_sub(brush->point, point);
    const int count =
        joins_up ? (int)fmin(2 * point_length(gap) / fmax(radius_of(brush), 1), 256) + 1 : 1;
    for (int i = count - 1; i >= 0; i--) {
        app_edit(app, &(Command){
                          COMMAND_BRUSH,
                          .material = brush->tool == BRUSH_PUYO ? brush->puyo : brush->material,
                          .point = point_along(point, gap, (double)i / count), .tool = brush->tool,
                          .radius = radius_of(brush), .pattern = brush->pattern,
                          .turns = brush->turns, .text = text, .begins_edit = begins_stroke});
    }
    free(text);
    brush->point = point;
    brush->is_stroking = !is_tap(brush->tool);
    brush->next_dab = app->clock + DAB_SECONDS * (brush->tool == BRUSH_DIG ? 2 : 1);
}

void brush_press(App *app) {
    if (app_is_loading(app)) {
        app_say(app, false, "Another scene is loading, so this one takes no more edits.");
        return;
    }
    dab(app, true);
}

void brush_release(App *app) {
    if (app->brush.is_stroking && app->brush.tool >= BRUSH_BUILD) {
        dab(app, false);
    }
    app->brush.is_stroking = false;
}

void brush_take_clipboard(App *app) {
    app->brush.is_on = true;
    app->brush.tool = BRUSH_STAMP;
    app->brush.pattern = START_CELLS;
    app_say(app, false, "Click to paste; T turns it.");
}

bool brush_update(App *app) {
    app->brush.is_stroking &= brush_is_held(app) && !app_is_loading(app);
    if (app->brush.is_stroking && app->clock >= app->brush.next_dab) {
        dab(app, false);
    }
    return app->brush.is_stroking;
}

void brush_draw_preview(App *app) {
    static const uint32_t COLOURS[BRUSH_COUNT] = {0x7FD4FFFF, 0xFFFFFFFF, 0xFF8A5CFF, 0xFFE066FF,
                                                  0x7FD4FFFF, 0xFFFFFFFF, 0xFFE066FF, 0xFF8A5CFF,
                                                  0xFFE066FF, 0xFFFFFFFF};
    Point middle;
    if (!brush_is_held(app) || !app->input.has_pointer || app->input.drag != DRAG_NONE ||
        !point_of_stroke(app, &middle)) {
        return;
    }
    const double radius = radius_of(&app->brush) + 0.5;
    const Point down = app->shown->status.is_upright ? (Point){0, 0, 1} : (Point){0, 1, 0};
    const Viewpoint *viewpoint = &app->frame.viewpoint;
    const double scale = 1 / ui_pixels_per_point();
    UiPoint ring[RING_POINTS];
    for (int i = 0; i < RING_POINTS; i++) {
        const double angle = 2 * M_PI * i / RING_POINTS;
        const Point seen = camera_project(
            &viewpoint->camera,
            point_along(middle, point_along((Point){cos(angle), 0, 0}, down, sin(angle)), radius));
        ring[i] = (UiPoint){
            (float)(((viewpoint->width + seen.x * viewpoint->height) / 2 + app->frame.shift) *
                    scale),
            (float)((1 - seen.y) * viewpoint->height / 2 * scale)};
    }
    ui_ring(ring, RING_POINTS, COLOURS[app->brush.tool]);
}

static void draw_material_choice(BrushState *brush) {
    ui_label("Block", true);
    if (ui_begin_choice("block", MATERIAL_NAMES[brush->material])) {
        for (int number = BLOCK_STONE; MATERIAL_NAMES[number]; number++) {
            brush->material = ui_row(MATERIAL_NAMES[number], number == brush->material, UI_PLAIN)
                                  ? (uint8_t)number
                                  : brush->material;
        }
        ui_end_choice();
    }
}

static void draw_stamp_choice(BrushState *brush) {
    static const char *const TURNS[] = {"As it is###turn", "90° clockwise###turn", "180°###turn",
                                        "270° clockwise###turn"};
    ui_label("Pattern", true);
    if (ui_begin_choice("pattern", brush->pattern == START_CELLS ? "clipboard"
                                                                 : LIFE_STARTS[brush->pattern])) {
        for (int i = 0; LIFE_STARTS[i]; i++) {
            brush->pattern = ui_row(i == START_CELLS ? "clipboard" : LIFE_STARTS[i],
                                    i == brush->pattern, UI_PLAIN)
                                 ? i
                                 : brush->pattern;
        }
        ui_end_choice();
    }
    ui_label("Turn (T)", true);
    brush->turns = (brush->turns + ui_button(TURNS[brush->turns], 1, false)) % 4;
}

void brush_draw_panel(App *app) {
    static const char *const NAMES[BRUSH_COUNT] = {"Pour",  "Remove", "Dig",   "Build", "Spring",
                                                   "Drain", "Draw",   "Erase", "Stamp"};
    BrushState *brush = &app->brush;
    if (!(suits_scene(app, BRUSH_POUR) || suits_scene(app, BRUSH_DRAW)) ||
        !ui_section("Brushes",
                    app->settings.world != WORLD_DUNGEON || app->settings.flood.cistern > 0)) {
        return;
    }
    const int columns = app->settings.world == WORLD_DUNGEON ? 4 : 3;
    for (int tool = 0, shown = 0; tool < BRUSH_COUNT; tool++) {
        const bool is_held = brush->is_on && brush->tool == tool;
        if (suits_scene(app, tool) &&
            ui_button(NAMES[tool], 1.0F / (float)(columns - shown++ % columns), is_held)) {
            brush->is_on = !is_held;
            brush->tool = tool;
        }
    }
    if (brush_is_held(app) && brush->tool == BRUSH_STAMP) {
        draw_stamp_choice(brush);
    }
    if (brush_is_held(app) && !is_tap(brush->tool) && brush->tool != BRUSH_DRAW) {
        ui_label("Radius", true);
        ui_slider("radius", &brush->radius, 1, 0, (float)BRUSH_MAX_RADIUS, "%.1f", false);
        brush->radius = CLAMP(brush->radius, 0, (float)BRUSH_MAX_RADIUS);
    }
    if (brush_is_held(app) && brush->tool == BRUSH_BUILD) {
        draw_material_choice(brush);
    }
    brush_draw_undo(app);
}

void brush_draw_undo(App *app) {
    if (ui_button("Undo", 0.5F, false)) {
        app_edit(app, &(Command){.kind = COMMAND_UNDO});
    }
    if (ui_button("Redo", 1, false)) {
        app_edit(app, &(Command){.kind = COMMAND_REDO});
    }
}
