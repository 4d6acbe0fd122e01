// The brushes in the window: their buttons, their strokes, and the ring under the pointer.
#include "base/clock.h"
#include "scene/plugins.h"
#include "viewer/app.h"

#define DAB_SECONDS 0.08

enum { RING_POINTS = 40 };

static bool is_tap(int tool) {
    return tool == BRUSH_SPRING || tool == BRUSH_DRAIN;
}

static bool suits_scene(const App *app, int tool) {
    return app->shown->status.has_ground &&
           (app->settings.world != WORLD_DUNGEON || (tool != BRUSH_DIG && tool != BRUSH_BUILD));
}

bool brush_is_held(const App *app) {
    return app->shown && app->brush.is_on && !app->walk.is_on &&
           suits_scene(app, (int)app->brush.tool);
}

// A stroke that builds stays at the height where it began, or it would climb its own wall.
static bool point_of_stroke(App *app, Point *point) {
    const Camera *camera = &app->frame.viewpoint.camera;
    if (app->brush.is_stroking && app->brush.tool == BRUSH_BUILD) {
        const Point near = app_point_at_depth(app, camera, 1);
        const Point ray = point_sub(app_point_at_depth(app, camera, 2), near);
        const double distance = (app->brush.point.z - near.z) / ray.z;
        *point = point_along(near, ray, distance);
        return fabs(ray.z) > 1e-3 &&
               (distance > 0 || camera->projection == PROJECTION_ORTHOGRAPHIC);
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
    // A quick drag leaves no gaps in a dam or a trench.
    const bool joins_up = !begins_stroke && brush->tool >= BRUSH_DIG;
    const Point gap = point_sub(brush->point, point);
    const int count =
        joins_up ? (int)fmin(2 * point_length(gap) / fmax(brush->radius, 1), 64) + 1 : 1;
    for (int i = count - 1; i >= 0; i--) {
        runner_command(app->runner, &(Command){COMMAND_BRUSH, .material = brush->material,
                                               .point = point_along(point, gap, (double)i / count),
                                               .tool = brush->tool, .radius = brush->radius,
                                               .begins_edit = begins_stroke});
    }
    brush->point = point;
    brush->is_stroking = !is_tap((int)brush->tool);
    brush->next_dab = clock_seconds() + DAB_SECONDS * (brush->tool == BRUSH_DIG ? 2 : 1);
}

void brush_press(App *app) {
    dab(app, true);
}

void brush_release(App *app) {
    if (app->brush.is_stroking && app->brush.tool == BRUSH_BUILD) {
        dab(app, false);
    }
    app->brush.is_stroking = false;
}

bool brush_update(App *app) {
    app->brush.is_stroking &= brush_is_held(app);
    if (app->brush.is_stroking && clock_seconds() >= app->brush.next_dab) {
        dab(app, false);
    }
    return app->brush.is_stroking;
}

void brush_draw_preview(App *app) {
    static const uint32_t COLOURS[BRUSH_COUNT] = {0x7FD4FFFF, 0xFFFFFFFF, 0xFF8A5CFF,
                                                  0xFFE066FF, 0x7FD4FFFF, 0xFFFFFFFF};
    Point middle;
    if (!brush_is_held(app) || !app->input.has_pointer || app->input.drag != DRAG_NONE ||
        !point_of_stroke(app, &middle)) {
        return;
    }
    const double radius = is_tap((int)app->brush.tool) ? 0.5 : app->brush.radius + 0.5;
    const Viewpoint *viewpoint = &app->frame.viewpoint;
    const double scale = 1 / app_pixels_per_point(app);
    UiPoint ring[RING_POINTS];
    for (int i = 0; i < RING_POINTS; i++) {
        const double angle = 2 * M_PI * i / RING_POINTS;
        const Point seen = camera_project(
            &viewpoint->camera, point_along(middle, (Point){cos(angle), sin(angle), 0}, radius));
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

void brush_draw_panel(App *app) {
    static const char *const NAMES[BRUSH_COUNT] = {"Pour",  "Remove", "Dig",
                                                   "Build", "Spring", "Drain"};
    BrushState *brush = &app->brush;
    if (!app->shown->status.has_ground ||
        !ui_section("Brushes", app->settings.world != WORLD_DUNGEON)) {
        return;
    }
    const int columns = suits_scene(app, BRUSH_DIG) ? 3 : 4;
    for (int tool = 0, shown = 0; tool < BRUSH_COUNT; tool++) {
        const bool is_held = brush->is_on && (int)brush->tool == tool;
        if (suits_scene(app, tool) &&
            ui_button(NAMES[tool], 1.0F / (float)(columns - shown++ % columns), is_held)) {
            brush->is_on = !is_held;
            brush->tool = (BrushTool)tool;
        }
    }
    if (brush_is_held(app) && !is_tap((int)brush->tool)) {
        ui_label("Radius", true);
        ui_slider("radius", &brush->radius, 1, 0, (float)BRUSH_MAX_RADIUS, "%.1f", false);
        brush->radius = CLAMP(brush->radius, 0, (float)BRUSH_MAX_RADIUS);
    }
    if (brush_is_held(app) && brush->tool == BRUSH_BUILD) {
        draw_material_choice(brush);
    }
    if (ui_button("Undo", 0.5F, false)) {
        runner_command(app->runner, &(Command){.kind = COMMAND_UNDO});
    }
    if (ui_button("Redo", 1, false)) {
        runner_command(app->runner, &(Command){.kind = COMMAND_REDO});
    }
}
