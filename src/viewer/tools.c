// The tool in the hand: its clicks, its strokes, and the ring under the pointer.
#include <string.h>

#include "viewer/app.h"

constexpr double DAB_SECONDS = 0.08;
constexpr double SURFACE_MARGIN = 0.15; // in cells, over or under it
enum { RING_POINTS = 40, MOST_DABS_IN_A_GAP = 256 };

void tools_init(Hand *hand) {
    hand->radius = 2;
    for (int i = 0; SYSTEMS[i]; i++) {
        if (SYSTEMS[i]->tool_options) {
            params_init(SYSTEMS[i]->tool_options, hand->options[i]);
        }
    }
}

void *tool_options(App *app, const System *system) {
    return app->hand.options[registry_index(system)];
}

static bool suits(const App *app, SystemTool tool) {
    return app->shown && tool.tool && settings_have(&app->settings, tool.system) &&
           (!tool.tool->suits || tool.tool->suits(&app->settings));
}

SystemTool tool_at(const App *app, size_t index) {
    for (int i = 0; SYSTEMS[i]; i++) {
        for (const Tool *tool = SYSTEMS[i]->tools; tool && tool->name; tool++) {
            const SystemTool found = {SYSTEMS[i], tool};
            if (suits(app, found) && index-- == 0) {
                return found;
            }
        }
    }
    return (SystemTool){};
}

const Tool *tool_held(const App *app) {
    return !app->walk.is_on && suits(app, app->hand.held) ? app->hand.held.tool : nullptr;
}

bool tool_takes_drags(const App *app) {
    return tool_held(app) && tool_held(app)->use != TOOL_CLICKS;
}

void tool_pick_up(App *app, SystemTool tool) {
    app->hand.held = tool;
    app->hand.is_stroking = false;
}

void tool_put_down(App *app) {
    tool_pick_up(app, (SystemTool){});
}

static Command command_of(App *app, SystemTool tool, const char *verb, Point point) {
    Command command =
        command_with(tool.system->name, verb, tool_options(app, tool.system), COMMAND_PAYLOAD_SIZE);
    command.point = point;
    command.radius = tool.tool->has_radius ? app->hand.radius : 0;
    return command;
}

void tool_use_at_pointer(App *app, SystemTool tool) {
    Point point;
    if (!app_point_under_pointer(app, &point)) {
        point = (Point){NAN, 0, 0};
    }
    if (!app_is_loading(app)) {
        const Command command = command_of(app, tool, tool.tool->verb, point);
        runner_command(app->runner, &command);
    }
}

static SystemTool tool_for_control_click(const App *app) {
    SystemTool found = tool_at(app, 0);
    for (size_t next = 1; found.tool && !found.tool->control_click; next++) {
        found = tool_at(app, next);
    }
    return found;
}

void tool_click(App *app, Point point, bool with_control) {
    SystemTool tool = with_control ? tool_for_control_click(app) : (SystemTool){};
    if (!tool.tool && tool_held(app)) {
        tool = app->hand.held;
    }
    const Command command = tool.tool ? command_of(app, tool, tool.tool->verb, point)
                                      : (Command){.verb = VERB_CLICK, .point = point};
    runner_command(app->runner, &command);
}

// Where the pointer's ray meets the plane that lies so far along its normal.
static bool point_on_plane(const App *app, Point normal, double offset, Point *point) {
    const Camera *camera = &app->frame.viewpoint.camera;
    const Point near = app_point_at_depth(app, camera, 1);
    const Point ray = point_sub(app_point_at_depth(app, camera, 2), near);
    const double distance = (offset - point_dot(near, normal)) / point_dot(ray, normal);
    *point = point_along(near, ray, distance);
    return fabs(point_dot(ray, normal)) > 1e-3 &&
           (distance > 0 || camera->projection == PROJECTION_ORTHOGRAPHIC) &&
           !ui_covers(app->input.x, app->input.y);
}

static bool aim(App *app, const Tool *tool, Point *point) {
    const Point up = {0, 0, 1};
    if (tool->aim == AIM_AT_BOARD) {
        return point_on_plane(app, app->shown->status.is_upright ? (Point){0, 1, 0} : up, 0.5,
                              point);
    }
    if (tool->aim == AIM_AT_FIRST_HEIGHT && app->hand.is_stroking) {
        return point_on_plane(app, up, app->hand.point.z, point);
    }
    if (!app_point_under_pointer(app, point)) {
        return false;
    }
    if (tool->aim != AIM_AT_SURFACE) {
        const Camera *camera = &app->frame.viewpoint.camera;
        *point = point_along(*point, axes_from_angles(camera->yaw, camera->pitch).back,
                             tool->aim == AIM_UNDER_SURFACE ? -SURFACE_MARGIN : SURFACE_MARGIN);
    }
    return true;
}

static void dab(App *app, bool begins_stroke) {
    Hand *hand = &app->hand;
    const Tool *tool = hand->held.tool;
    Point point;
    if (!aim(app, tool, &point)) {
        return;
    }
    Command command = command_of(app, hand->held, tool->verb, point);
    command.begins_edit = begins_stroke;
    if (tool->takes_clipboard) {
        const char *clipboard = glfwGetClipboardString(app->window);
        command.text = memory_checked(strdup(clipboard ? clipboard : ""));
    }
    const Point gap = point_sub(hand->point, point);
    int count = 1;
    if (tool->use == TOOL_DRAWS && !begins_stroke) {
        count += (int)fmin(2 * point_length(gap) / fmax(command.radius, 1), MOST_DABS_IN_A_GAP);
    }
    for (int i = count - 1; i >= 0; i--) {
        command.point = point_along(point, gap, (double)i / count);
        app_edit(app, &command);
    }
    free(command.text);
    hand->point = point;
    hand->is_stroking = tool->use != TOOL_STAMPS;
    hand->next_dab = app->clock + DAB_SECONDS * (tool->is_slow ? 2 : 1);
}

void stroke_begin(App *app) {
    if (app_is_loading(app)) {
        app_say(app, false, "Another scene is loading, so this one takes no more edits.");
        return;
    }
    dab(app, true);
}

// A line goes on to where the button comes up, unless one more dab would bite deeper.
void stroke_end(App *app) {
    const Tool *tool = tool_held(app);
    if (app->hand.is_stroking && tool && tool->use == TOOL_DRAWS && !tool->is_slow) {
        dab(app, false);
    }
    app->hand.is_stroking = false;
}

bool stroke_update(App *app) {
    Hand *hand = &app->hand;
    hand->is_stroking &= tool_takes_drags(app) && !app_is_loading(app);
    if (hand->is_stroking && app->clock >= hand->next_dab) {
        dab(app, false);
    }
    return hand->is_stroking;
}

void tool_draw_ring(App *app) {
    const Tool *tool = tool_held(app);
    Point middle;
    if (!tool || !app->input.has_pointer || app->input.drag != DRAG_NONE ||
        !aim(app, tool, &middle)) {
        return;
    }
    const double radius = (tool->has_radius ? app->hand.radius : 0) + 0.5;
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
    ui_ring(ring, RING_POINTS, tool->srgb << 8 | 0xFF);
}
