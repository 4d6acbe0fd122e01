// Trolls on any ground, and the lure that they chase.
#include <string.h>

#include "systems/walker/state.h"

static double depth_at(const void *context, Cell span) {
    const Ground *ground = context;
    if (ground_footing(ground, span) == FOOTING_NONE) {
        return INFINITY;
    }
    return ground->water.depth ? ground->water.depth(ground->water.state, span) : 0;
}

static bool is_open(const void *ground, Cell span) {
    return ground_is_open(ground, span);
}

static void *create(Scene *scene, Progress *, Error *) {
    SceneWalkers *system = NEW(SceneWalkers);
    system->scene = scene;
    system->ground = scene->ground;
    system->options = walker_options(&scene->settings);
    troll_palette_init(&system->palette);
    return system;
}

static bool uses_seed(const void *state) {
    return ((const SceneWalkers *)state)->options->rules.count > 0;
}

static bool check(const Scene *scene, const char *key, Error *error) {
    return strcmp(key, "walkers.lure") != 0 ||
           ground_check_place(scene->ground, key, walker_options(&scene->settings)->lure, error);
}

static void leave_world(Settings *settings) {
    place_clear(walker_options(settings)->lure);
}

bool walker_system_lure(const SceneWalkers *system, Body *lure) {
    const double *place = system->options->lure;
    const Cell span = isnan(place[0]) ? NO_SPAN : ground_span_of_place(system->ground, place);
    if (span.z >= 0) {
        *lure = body_standing_in(system->ground->spans, span);
    }
    return span.z >= 0;
}

const Walker *walker_system_selected(const SceneWalkers *system) {
    const int32_t number = system->options->selected;
    if (!system->walkers || number < 1 || number > system->walkers->count) {
        return nullptr;
    }
    return &system->walkers->all[number - 1];
}

// Its height is settled at once, so that showing another storey does not move it.
static void settle_lure(const SceneWalkers *system) {
    double *place = system->options->lure;
    Body lure;
    if (walker_system_lure(system, &lure)) {
        place[2] = fmax(lure.position[2], 0);
    } else if (!isnan(place[0])) {
        notice_add(&system->scene->notice, "walkers.lure has no floor to stand on");
        place_clear(place);
    }
}

static void settle_selection(const SceneWalkers *system) {
    const Walker *selected = walker_system_selected(system);
    system->scene->followed = selected && system->options->follows ? &selected->body : nullptr;
}

// They appear once the water has found its level.
static bool begin(void *state, Progress *, Error *error) {
    SceneWalkers *system = state;
    Scene *scene = system->scene;
    const WalkerOptions *options = system->options;
    if (!scene->settings.resumes) {
        settle_lure(system);
    }
    if (options->selected > options->rules.count) {
        notice_add(&scene->notice, "walkers.selected: there is no troll %d", options->selected);
    }
    if (options->rules.count == 0) {
        return true;
    }
    WalkerGround ground = {system->ground->spans, depth_at, is_open, system->ground,
                           system->ground->has_rooms};
    if (ground.has_entrance) {
        ground.entrance = system->ground->calls->entrance(system->ground->state);
    }
    system->walkers = walkers_create(&options->rules, ground, scene->settings.seed);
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

static bool tick(void *state, Error *) {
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

static void select_walker(void *state, const Command *command) {
    SceneWalkers *system = state;
    system->changes++;
    system->options->selected = walker_system_pick(system, command->point);
    settle_selection(system);
}

// Off the scene, it takes the lure away.
static void place_lure(void *state, const Command *command) {
    SceneWalkers *system = state;
    system->changes++;
    if (command->pick.has_floor) {
        place_from_pick(system->options->lure, &command->pick);
    } else if (isnan(command->point.x)) {
        place_clear(system->options->lure);
    } else {
        notice_add(&system->scene->notice, "A lure cannot lie there: it is not floor");
    }
    if (command->pick.has_floor && !system->walkers) {
        notice_add(&system->scene->notice,
                   "There are no trolls to chase it; walkers.count adds some");
    }
}

static const Verb VERBS[] = {
    {VERB_SELECT, select_walker, .is_only_shown = true},
    {"lure", place_lure},
    {},
};

static void follow_setting(void *state, const char *key) {
    SceneWalkers *system = state;
    system->changes++;
    if (strcmp(key, "walkers.lure") == 0) {
        settle_lure(system);
    }
    settle_selection(system);
}

static void follow_edit(void *state, const ColumnEdit *edit) {
    SceneWalkers *system = state;
    system->changes++;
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
    if (isnan(system->options->lure[2])) {
        settle_lure(system);
    }
    return !system->walkers || walkers_read(system->walkers, reader, error);
}

static void list_omissions(void *state, Omissions *omissions) {
    const SceneWalkers *system = state;
    const bool has_any = system->walkers || !isnan(system->options->lure[0]);
    if (has_any && exporter_holds_only_ground(omissions->exporter)) {
        omissions_add(omissions, "trolls");
    }
}

const System WALKER_SYSTEM = {
    .name = WALKER_NAME,
    .title = "Trolls",
    .part = "trolls",
    .settings_size = sizeof(WalkerOptions),
    .groups = WALKER_GROUPS,
    .idle_keys = WALKER_IDLE_KEYS,
    .key_uses = WALKER_KEY_USES,
    .uses_seed = uses_seed,
    .check = check,
    .leave_world = leave_world,
    .list_omissions = list_omissions,
    .verbs = VERBS,
    .tools = WALKER_TOOLS,
    .actions = WALKER_ACTIONS,
    .create = create,
    .begin = begin,
    .destroy = destroy,
    .tick = tick,
    .follow_setting = follow_setting,
    .follow_edit = follow_edit,
    .version = 1,
    .write = write_state,
    .read = read_state,
    .report = walker_system_report,
    .report_details = walker_system_report_details,
    .draw = walker_system_draw,
    .inspect = walker_system_inspect,
};
