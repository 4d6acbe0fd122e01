// Trolls on any ground, and the lure that they chase.
#include "systems/walker/system.h"

#include <string.h>

#include "format/codec/json.h"
#include "sim/terrain/materials.h"

#define PICKING_REACH 0.65

// The bottom of a block world is not ground.
static double depth_at(const void *context, Cell span) {
    const GroundView *ground = context;
    return ground->blocks && spans_get(ground->spans, span)->floor == 0
               ? INFINITY
               : water_depth(ground->water, span);
}

// In a block world: under the sky, and not up a tree.
static bool is_open(const void *context, Cell span) {
    const GroundView *ground = context;
    if (!ground->blocks) {
        return true;
    }
    const Span *gap = spans_get(ground->spans, span);
    const uint8_t under =
        store_material(ground->blocks, (Cell){span.x, span.y, gap->floor / SPAN_UNIT - 1});
    return gap->ceiling == SPAN_SKY && (under != BLOCK_LEAVES || under >= ground->material_limit);
}

static void *create(Scene *scene, Progress *progress, Error *error) {
    (void)progress;
    (void)error;
    SceneWalkers *system = NEW(SceneWalkers);
    system->scene = scene;
    troll_palette_init(&system->palette);
    return system;
}

static bool check(const Scene *scene, const char *key, Error *error) {
    return strcmp(key, "walkers.lure") != 0 ||
           scene_check_place(scene, key, scene->settings.walker_display.lure, error);
}

bool walker_system_lure(const SceneWalkers *system, Body *lure) {
    const double *place = system->scene->settings.walker_display.lure;
    const Cell span =
        isnan(place[0]) ? (Cell){0, 0, -1} : scene_span_of_place(system->scene, place);
    if (span.z >= 0) {
        *lure = body_standing_in(system->scene->ground.spans, span);
    }
    return span.z >= 0;
}

// Its height is settled at once, so that showing another storey does not move it.
static void settle_lure(const SceneWalkers *system) {
    double *place = system->scene->settings.walker_display.lure;
    Body lure;
    if (walker_system_lure(system, &lure)) {
        place[2] = fmax(lure.position[2], 0);
    } else if (!isnan(place[0])) {
        notice_add(&system->scene->notice, "walkers.lure has no floor to stand on");
        place[0] = place[1] = place[2] = NAN;
    }
}

static void settle_selection(const SceneWalkers *system) {
    Scene *scene = system->scene;
    const WalkerDisplay *display = &scene->settings.walker_display;
    const Walker *selected = walker_system_selected(system);
    scene->followed = selected && display->follows ? &selected->body : NULL;
}

// They appear once the water has found its level.
static bool begin(void *state, Progress *progress, Error *error) {
    (void)progress;
    SceneWalkers *system = state;
    Scene *scene = system->scene;
    if (!scene->settings.resumes) { // a save's ground is not there yet
        settle_lure(system);
    }
    if (scene->settings.walker_display.selected > scene->settings.walkers.count) {
        notice_add(&scene->notice, "walkers.selected: there is no troll %d",
                   scene->settings.walker_display.selected);
    }
    if (scene->settings.walkers.count == 0) {
        return true;
    }
    const WalkerGround ground = {scene->ground.spans, depth_at, is_open, &scene->ground};
    system->walkers = walkers_create(&scene->settings.walkers, ground, scene->settings.seed);
    settle_selection(system);
    return scene->settings.resumes || walkers_populate(system->walkers, error);
}

static void destroy(void *state) {
    SceneWalkers *system = state;
    for (int i = 0; i < MODEL_COUNT; i++) {
        figures_free(&system->figures[i]);
    }
    stage_free(&system->drawn);
    walkers_destroy(system->walkers);
    free(system);
}

static bool tick(void *state, Error *error) {
    (void)error;
    const SceneWalkers *system = state;
    if (system->walkers) {
        Body targets[2];
        int count = walker_system_lure(system, &targets[0]);
        if (system->scene->person) {
            targets[count++] = *system->scene->person;
        }
        walkers_tick(system->walkers, system->scene->tick, targets, count);
    }
    return true;
}

// Counted from 1; 0 for none.
static int32_t walker_at(const SceneWalkers *system, Point point) {
    int32_t nearest = 0;
    double least = PICKING_REACH;
    for (int32_t i = 0; system->walkers && i < system->walkers->count; i++) {
        const double *feet = system->walkers->all[i].body.position;
        if (fabs(feet[0] - point.x) < least && fabs(feet[1] - point.y) < least) {
            const Point chest =
                point_add(walker_system_place(system, feet), (Point){0, 0, TROLL_HEIGHT / 2});
            const double distance = point_length(point_sub(chest, point));
            nearest = distance < least ? i + 1 : nearest;
            least = fmin(least, distance);
        }
    }
    return nearest;
}

static void obey(void *state, const Command *command) {
    SceneWalkers *system = state;
    WalkerDisplay *display = &system->scene->settings.walker_display;
    system->changes += command->kind != COMMAND_WALK;
    if (command->kind == COMMAND_SELECT) {
        display->selected = walker_at(system, command->point);
    } else if (command->kind == COMMAND_PLACE_LURE) {
        scene_pick_place(system->scene, command->point, display->lure);
    } else if (command->kind == COMMAND_SET) {
        settle_lure(system);
    }
    settle_selection(system);
}

static void follow_edit(void *state, const ColumnEdit *edit) {
    const SceneWalkers *system = state;
    if (system->walkers) {
        walkers_follow_edit(system->walkers, edit);
    }
}

static void write_state(const void *state, Sink sink) {
    const SceneWalkers *system = state;
    if (system->walkers) {
        walkers_write(system->walkers, sink);
    }
}

static bool read_state(void *state, Reader *reader, Error *error) {
    SceneWalkers *system = state;
    system->changes++;
    if (isnan(system->scene->settings.walker_display.lure[2])) {
        settle_lure(system);
    }
    return !system->walkers || walkers_read(system->walkers, reader, error);
}

static void report(void *state, json_object *whole) {
    const Walkers *walkers = ((const SceneWalkers *)state)->walkers;
    if (!walkers) {
        return;
    }
    json_object *section = json_put_object(whole, "walkers");
    json_put_integer(section, "count", walkers->count);
    json_put_integer(section, "arrivals",
                     walkers->arrivals[BRAIN_NAVIGATE] + walkers->arrivals[BRAIN_FEELERS]);
    if (walkers->settings->brain == BRAIN_BOTH) {
        json_put_integer(section, "navigate_arrivals", walkers->arrivals[BRAIN_NAVIGATE]);
        json_put_integer(section, "feelers_arrivals", walkers->arrivals[BRAIN_FEELERS]);
    }
}

// Each counts from the middle of its own cell, so that on hexagons too the whole part names the
// cell.
static void report_details(void *state, json_object *whole) {
    const Walkers *walkers = ((const SceneWalkers *)state)->walkers;
    json_object *positions =
        walkers ? json_put_array(json_member(whole, "walkers"), "positions") : NULL;
    for (int32_t i = 0; walkers && i < walkers->count; i++) {
        const Body *body = &walkers->all[i].body;
        const Lattice lattice = spans_lattice(walkers->ground.spans);
        const double offsets[] = {body->position[0] - lattice_centre_x(lattice, body->span),
                                  (body->position[1] - lattice_centre_y(lattice, body->span)) /
                                      lattice_row_pitch(lattice)};
        json_object *position = json_object_new_array_ext(3);
        json_object_array_add(
            position, json_from_number(body->span.x + CLAMP(0.5 + offsets[0], 0, 0.999999)));
        json_object_array_add(
            position, json_from_number(body->span.y + CLAMP(0.5 + offsets[1], 0, 0.999999)));
        json_object_array_add(position, json_from_number(body->position[2]));
        json_object_array_add(positions, position);
    }
}

const Walker *walker_system_selected(const SceneWalkers *system) {
    const int32_t number = system->scene->settings.walker_display.selected;
    return system->walkers && number >= 1 && number <= system->walkers->count
               ? &system->walkers->all[number - 1]
               : NULL;
}

static void describe(const Walkers *walkers, const Walker *walker, char *text, size_t size) {
    const double seconds_left =
        walkers->settings->wait - (double)walker->idle_ticks / TICKS_PER_SECOND;
    snprintf(text, size, "Troll %td, %s: ", walker - walkers->all + 1, BRAIN_NAMES[walker->brain]);
    if (walker->is_escaping) {
        text_append(text, size, "in deep water");
    } else if (walker->state == WALKER_IDLE) {
        text_append(text, size, "idle for %.1f s more", seconds_left);
    } else {
        text_append(text, size, "%s, %.0f cells to go",
                    walker->state == WALKER_WALKING ? "walking"
                    : walker->sees_target           ? "chasing"
                                                    : "chasing, but lost sight",
                    walker_way_left(walkers, walker));
    }
}

static void add_keys(const SceneWalkers *system, Status *status) {
    static const char *const STATES[WALKER_STATE_COUNT] = {"idle", "walking", "chasing"};
    const Walkers *walkers = system->walkers;
    for (int brain = 0; walkers->settings->brain == BRAIN_BOTH && brain < BRAIN_BOTH; brain++) {
        status_add_swatch(status, BRAIN_COLOURS[brain], "%s: %lld arrivals", BRAIN_NAMES[brain],
                          (long long)walkers->arrivals[brain]);
    }
    for (int i = 0; system->scene->settings.walker_display.debug && i < WALKER_STATE_COUNT; i++) {
        status_add_swatch(status, STATE_COLOURS[i], "%s", STATES[i]);
    }
}

static void inspect(void *state, const Point *pointer, Status *status) {
    const SceneWalkers *system = state;
    if (!system->walkers) {
        return;
    }
    add_keys(system, status);
    const int32_t hovered = pointer ? walker_at(system, *pointer) : 0;
    status->hovers_on_walker = hovered > 0;
    if (hovered > 0) {
        describe(system->walkers, &system->walkers->all[hovered - 1], status->hover,
                 sizeof status->hover);
    }
    const Walker *selected = walker_system_selected(system);
    if (selected) {
        char text[96];
        describe(system->walkers, selected, text, sizeof text);
        status_add_swatch(status, STATE_COLOURS[selected->state], "%s", text);
        status->focus = point_add(walker_system_place(system, selected->body.position),
                                  (Point){0, 0, TROLL_HEIGHT / 2});
        status->has_focus =
            system->scene->settings.walker_display.follows && !isnan(status->focus.x);
    }
}

const System WALKER_SYSTEM = {
    .worlds = WORLDS_WITH_GROUND,
    .part = "trolls",
    .create = create,
    .check = check,
    .begin = begin,
    .destroy = destroy,
    .tick = tick,
    .obey = obey,
    .follow_edit = follow_edit,

    .write = write_state,
    .read = read_state,
    .report = report,
    .report_details = report_details,
    .draw = walker_system_draw,
    .inspect = inspect,
};
