// The walk camera. The window turns the head at once, and sends the steps to the simulation thread,
// which knows the walls.
#include <ctype.h>
#include <limits.h>
#include <string.h>

#include "systems/dungeon/mesh/storey.h"
#include "viewer/app.h"

#define CELLS_A_SECOND 2.6
#define TURN_DEGREES_A_SECOND 130.0
#define MINIMAP_EMS 13.0F

static void capture_pointer(App *app, bool is_on) {
    app->walk.is_on = is_on;
    app->input.has_pointer = false;
    app->input.drag = DRAG_NONE;
    memset(app->input.tapped, 0, sizeof app->input.tapped);
    glfwSetInputMode(app->window, GLFW_CURSOR, is_on ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    runner_set_pointer(app->runner, NULL);
}

void walk_toggle(App *app, const Point *near) {
    Walk *walk = &app->walk;
    if (walk->is_on) {
        walk_end(app);
    } else if (!app->shown->status.has_ground) {
        app_say(app, false, "This scene has no ground to walk on.");
    } else {
        walk->orbit_before = app->orbit;
        walk->keeps_heading = walk->has_walked && !near;
        walk->starts_at =
            runner_command(app->runner, &(Command){COMMAND_START_WALK,
                                                   .point = near ? *near : (Point){NAN, 0, 0}});
        capture_pointer(app, true);
    }
}

void walk_resume(App *app, Camera camera) {
    orbit_place(&app->walk.orbit_before,
                (Camera){camera.target, camera.yaw, 45, 40, PROJECTION_PERSPECTIVE});
    app->walk.starts_at = 0;
    app->walk.keys = UINT_MAX; // none that is held now is new
    app->walk.has_walked = true;
    capture_pointer(app, true);
}

void walk_end(App *app) {
    if (app->walk.is_on) {
        runner_command(app->runner, &(Command){.kind = COMMAND_STOP_WALK});
        app->walk.last_yaw = app->orbit.goal.yaw;
        app->orbit = app->walk.orbit_before;
        capture_pointer(app, false);
    }
}

// A key that was tapped between two frames still counts for one.
static double axis_of(const Input *input, int more, int less) {
    return (input->held[more] || input->tapped[more]) - (input->held[less] || input->tapped[less]);
}

static bool arrive(App *app) {
    Walk *walk = &app->walk;
    const WalkStatus *status = &app->shown->status.walk;
    if (app->shown->obeyed < walk->starts_at) {
        return false;
    }
    if (!status->is_walking) {
        walk_end(app);
        app_say(app, false, "There is nowhere to stand here.");
        return false;
    }
    orbit_place(&app->orbit,
                (Camera){status->eye, walk->keeps_heading ? walk->last_yaw : status->first_yaw, 5,
                         0, PROJECTION_WALK});
    walk->starts_at = 0;
    walk->has_walked = true;
    walk->keys = status->keys;
    return true;
}

bool walk_update(App *app, double seconds) {
    Input *input = &app->input;
    if (!app->walk.is_on || (app->walk.starts_at && !arrive(app))) {
        return false;
    }
    const unsigned keys = app->shown->status.walk.keys;
    app->saving.edits += (keys & ~app->walk.keys) != 0; // a key that was found is worth saving
    app->walk.keys = keys;
    if (seconds == 0) {
        return true;
    }
    const double turn = axis_of(input, GLFW_KEY_LEFT, GLFW_KEY_RIGHT);
    const double ahead =
        axis_of(input, GLFW_KEY_W, GLFW_KEY_S) + axis_of(input, GLFW_KEY_UP, GLFW_KEY_DOWN);
    const double aside = axis_of(input, GLFW_KEY_D, GLFW_KEY_A);
    memset(input->tapped, 0, sizeof input->tapped);
    Orbit *orbit = &app->orbit;
    orbit_turn(orbit, turn * TURN_DEGREES_A_SECOND * seconds, 0);
    orbit->camera.yaw = orbit->goal.yaw; // only the steps are smoothed
    orbit->camera.pitch = orbit->goal.pitch;
    orbit->goal.target = app->shown->status.walk.eye;
    const Axes axes = axes_from_angles(orbit->goal.yaw, 0);
    const Point heading = point_along(point_scale(axes.back, -ahead), axes.right, aside);
    const double pace =
        CELLS_A_SECOND *
        (input->held[GLFW_KEY_LEFT_SHIFT] || input->held[GLFW_KEY_RIGHT_SHIFT] ? 2 : 1) * seconds;
    const bool is_stepping = point_length(heading) > 0;
    if (is_stepping || !app->shown->status.walk.is_settled) {
        const Point step = point_scale(heading, pace / fmax(point_length(heading), 1));
        recorder_await(app, runner_command(app->runner, &(Command){COMMAND_WALK, .point = step,
                                                                   .seconds = seconds}));
        return true;
    }
    return turn != 0;
}

// That of a key, or of its lock; `plain` if the number is 0.
static uint32_t colour_of_key(int number, uint32_t plain) {
    return number ? KEY_COLOURS[number - 1].srgb << 8 | 0xFF : plain;
}

static void draw_minimap_cell(const WalkStatus *status, Cell cell, MinimapCell shown,
                              bool is_outline) {
    static const uint32_t COLOURS[] = {[MINIMAP_FLOOR] = 0x4A5160FF,
                                       [MINIMAP_WATER] = 0x2F7096FF,
                                       [MINIMAP_STAIRS] = 0x8D93A3FF,
                                       [MINIMAP_WAY_UP] = 0x4FB877FF,
                                       [MINIMAP_WAY_DOWN] = 0xE8743BFF};
    const int sides = lattice_sides(status->lattice);
    const double scale = MINIMAP_EMS / (MINIMAP_SIDE - 5);
    const double first_angle = status->lattice == LATTICE_HEX ? -M_PI / 6 : -0.75 * M_PI;
    const double radius = 0.5 / cos(M_PI / sides);
    UiPoint corners[MAX_SIDES]; // side s runs from corner s to the next
    for (int i = 0; i < sides; i++) {
        const double angle = first_angle + 2 * M_PI * i / sides;
        corners[i] = (UiPoint){(float)((lattice_centre_x(status->lattice, cell) +
                                        radius * cos(angle) - status->eye.x) *
                                       scale),
                               (float)((lattice_centre_y(status->lattice, cell) +
                                        radius * sin(angle) - status->eye.y) *
                                       scale)};
    }
    if (!is_outline) {
        ui_polygon(corners, sides, colour_of_key(shown.key, COLOURS[shown.ground]));
    }
    for (int i = 0; is_outline && i < sides; i++) {
        if ((shown.walls | shown.doors) >> i & 1) {
            const bool is_door = shown.doors >> i & 1;
            ui_line((UiPoint[]){corners[i], corners[(i + 1) % sides]}, 2, is_door ? 0.17F : 0.07F,
                    is_door ? colour_of_key(shown.locks[i], 0xE09A4CFF) : 0xDDE1E8FF);
        }
    }
}

static void draw_minimap(const WalkStatus *status, double yaw) {
    ui_begin_canvas(MINIMAP_EMS, MINIMAP_EMS);
    for (int i = 0; i < 2 * MINIMAP_SIDE * MINIMAP_SIDE;
         i++) { // all the floors, then all the walls
        const int x = i % MINIMAP_SIDE;
        const int y = i / MINIMAP_SIDE % MINIMAP_SIDE;
        if (status->minimap[y][x].ground != MINIMAP_UNSEEN) {
            draw_minimap_cell(status,
                              (Cell){status->middle.x + x - MINIMAP_REACH,
                                     status->middle.y + y - MINIMAP_REACH, 0},
                              status->minimap[y][x], i >= MINIMAP_SIDE * MINIMAP_SIDE);
        }
    }
    const Axes axes = axes_from_angles(yaw, 0);
    UiPoint arrow[3];
    for (int i = 0; i < 3; i++) {
        const Point corner =
            point_along(point_scale(axes.back, i == 1 ? -0.42 : 0.24), axes.right, 0.24 * (i - 1));
        arrow[i] = (UiPoint){(float)corner.x, (float)corner.y};
    }
    ui_polygon(arrow, 3, 0xFF5A5AFF);
    ui_end_canvas();
}

void walk_draw_overlay(const App *app) {
    const WalkStatus *status = &app->shown->status.walk;
    if (!status->is_walking) {
        return;
    }
    ui_begin_box("minimap", (UiPoint){1, 0}, (UiPoint){0, 0}, false);
    draw_minimap(status, app->orbit.camera.yaw);
    char keys[96] = "";
    for (int key = 0; key < DUNGEON_MAX_KEYS; key++) {
        if (status->keys >> key & 1) {
            text_append(keys, sizeof keys, "%s%s", *keys ? ", " : "Keys: ", KEY_COLOURS[key].name);
        }
    }
    char hint[48] = ""; // these go by their places, so they are named as this layout has them
    for (const char *key = "WASD"; *key; key++) {
        text_append(hint, sizeof hint, "%c", sign_of_key(*key) ? toupper(sign_of_key(*key)) : *key);
    }
    text_append(hint, sizeof hint, " walks, Tab leaves");
    ui_text(*keys ? keys : hint, *keys ? UI_ACCENT : UI_DIM, MINIMAP_EMS);
    ui_end_box();
    if (status->message[0]) {
        ui_begin_box("walk message", (UiPoint){0.5F, 0.8F}, (UiPoint){0, 0}, false);
        ui_text(status->message, UI_PLAIN, 30);
        ui_end_box();
    }
}
