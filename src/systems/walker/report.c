// What is told of the trolls: their section of the report, and what each is doing.
#include "systems/walker/state.h"

constexpr double PICKING_REACH = 0.65;

int32_t walker_system_pick(const SceneWalkers *system, Point point) {
    int32_t nearest = 0;
    double least = PICKING_REACH;
    for (int32_t i = 0; system->walkers && i < system->walkers->count; i++) {
        const double *feet = system->walkers->all[i].body.position;
        if (fabs(feet[0] - point.x) >= least || fabs(feet[1] - point.y) >= least) {
            continue;
        }
        const Point chest =
            point_add(walker_system_place(system, feet), (Point){0, 0, TROLL_HEIGHT / 2});
        const double distance = point_length(point_sub(chest, point));
        if (distance < least) {
            nearest = i + 1;
            least = distance;
        }
    }
    return nearest;
}

void walker_system_report(void *state, json_object *whole) {
    const Walkers *walkers = ((const SceneWalkers *)state)->walkers;
    if (!walkers) {
        return;
    }
    json_object *section = json_put_object(whole, WALKER_NAME);
    json_put_integer(section, "count", walkers->count);
    json_put_integer(section, "arrivals",
                     walkers->arrivals[BRAIN_NAVIGATE] + walkers->arrivals[BRAIN_FEELERS]);
    if (walkers->settings->brain == BRAIN_BOTH) {
        json_put_integer(section, "navigate_arrivals", walkers->arrivals[BRAIN_NAVIGATE]);
        json_put_integer(section, "feelers_arrivals", walkers->arrivals[BRAIN_FEELERS]);
    }
}

// It counts from the middle of its own cell, so that on hexagons too the whole part names the cell.
static json_object *position_of(const Body *body, Lattice lattice) {
    const double right = body->position[0] - lattice_centre_x(lattice, body->span);
    const double down =
        (body->position[1] - lattice_centre_y(lattice, body->span)) / lattice_row_pitch(lattice);
    json_object *position = json_object_new_array_ext(3);
    json_object_array_add(position,
                          json_from_number(body->span.x + CLAMP(0.5 + right, 0, 0.999999)));
    json_object_array_add(position,
                          json_from_number(body->span.y + CLAMP(0.5 + down, 0, 0.999999)));
    json_object_array_add(position, json_from_number(body->position[2]));
    return position;
}

void walker_system_report_details(void *state, json_object *whole) {
    const Walkers *walkers = ((const SceneWalkers *)state)->walkers;
    if (!walkers) {
        return;
    }
    json_object *positions = json_put_array(json_member(whole, WALKER_NAME), "positions");
    const Lattice lattice = spans_lattice(walkers->ground.spans);
    for (int32_t i = 0; i < walkers->count; i++) {
        json_object_array_add(positions, position_of(&walkers->all[i].body, lattice));
    }
}

static void describe(const Walkers *walkers, const Walker *walker, char *text, size_t size) {
    text_append(text, size, "%s: ", BRAIN_NAMES[walker->brain]);
    if (walker->is_escaping) {
        text_append(text, size, "in deep water");
        return;
    }
    if (walker->state == WALKER_IDLE) {
        text_append(text, size, "idle for %.1f s more",
                    walkers->settings->wait - (double)walker->idle_ticks / TICKS_PER_SECOND);
        return;
    }
    const char *doing = "walking";
    if (walker->state == WALKER_CHASING) {
        doing = walker->sees_target ? "chasing" : "chasing, but lost sight";
    }
    text_append(text, size, "%s, %.0f cells to go", doing, walker_way_left(walkers, walker));
}

static void add_swatches(const SceneWalkers *system, Status *status) {
    static const char *const STATES[WALKER_STATE_COUNT] = {"idle", "walking", "chasing"};
    const Walkers *walkers = system->walkers;
    if (walkers->settings->brain == BRAIN_BOTH) {
        for (int brain = 0; brain < BRAIN_BOTH; brain++) {
            status_add_swatch(status, BRAIN_COLOURS[brain], "%s: %lld arrivals", BRAIN_NAMES[brain],
                              (long long)walkers->arrivals[brain]);
        }
    }
    if (system->options->debug) {
        for (int i = 0; i < WALKER_STATE_COUNT; i++) {
            status_add_swatch(status, STATE_COLOURS[i], "%s", STATES[i]);
        }
    }
}

static void tell_of_selected(const SceneWalkers *system, const Walker *walker, Status *status) {
    Selected *selected = &status->selected;
    *selected =
        (Selected){.doing.srgb = STATE_COLOURS[walker->state], .parameters = "walkers.follow"};
    snprintf(selected->name, sizeof selected->name, "Troll %d", system->options->selected);
    describe(system->walkers, walker, selected->doing.text, sizeof selected->doing.text);
    status->focus = point_add(walker_system_place(system, walker->body.position),
                              (Point){0, 0, TROLL_HEIGHT / 2});
    status->has_focus = system->options->follows && !isnan(status->focus.x);
}

void walker_system_inspect(void *state, const Point *pointer, Status *status) {
    const SceneWalkers *system = state;
    if (!system->walkers) {
        return;
    }
    add_swatches(system, status);
    const int32_t hovered = pointer ? walker_system_pick(system, *pointer) : 0;
    if (hovered > 0) {
        status->click = (ClickMeaning){WALKER_NAME, VERB_SELECT, "follow this troll"};
        snprintf(status->hover, sizeof status->hover, "Troll %d, ", hovered);
        describe(system->walkers, &system->walkers->all[hovered - 1], status->hover,
                 sizeof status->hover);
    }
    const Walker *selected = walker_system_selected(system);
    if (selected) {
        tell_of_selected(system, selected, status);
    }
}
