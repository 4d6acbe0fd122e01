// Puyo as a world of its own.
#include "format/pattern/puyo.h"
#include "systems/puyo/state.h"

static const ParamDefault DEFAULTS[] = {
    {"camera.yaw", "8"}, {"camera.pitch", "6"}, {"view.time", "14.2"}, {}};
static const World WORLDS[] = {{"puyo", .defaults = DEFAULTS}, {}};
static const Format FORMATS[] = {{"puyo", "puyo", "a Puyo field", "puyo"}, {}};

static const Param DISPLAY[] = {
    {"puyo.masks", PARAM_BOOL, offsetof(PuyoOptions, has_masks), "false",
     "Prints each puyo's link mask on it", .effect = PARAM_SHOWN},
    {"puyo.chart", PARAM_BOOL, offsetof(PuyoOptions, is_chart), "false",
     "Shows the 16 shapes in place of the game", .effect = PARAM_SHOWN, .reframes = true},
};
static const ParamTable DISPLAY_PARAMS = PARAM_TABLE(DISPLAY);

static const SettingsGroup GROUPS[] = {
    {&DISPLAY_PARAMS, .title = "Game", .starts_open = settings_are_generated},
    {&PUYO_PARAMS, offsetof(PuyoOptions, rules), .continues_section = true},
    {},
};

static PuyoWorld *world_of(const Scene *scene) {
    return scene_state(scene, &PUYO_SYSTEM);
}

static bool is_from_file(const Scene *scene) {
    return !settings_are_generated(&scene->settings);
}

static bool shows_chart(const Scene *scene) {
    return world_of(scene)->options->is_chart;
}

static const IdleKeys IDLE_KEYS[] = {
    {"puyo.head_start", is_from_file, "on a field from a file"},
    {"seed puyo.colours puyo.garbage puyo.garbage_every puyo.goal", is_from_file,
     "on a field from a file until somebody plays on it"},
    {"puyo.masks", shows_chart, "on the chart, which always has them"},
    {},
};

static const KeyUses KEY_USES[] = {
    {"puyo.fall_speed", USE_WINDOW},
    {"puyo.masks puyo.chart", USES_MODELLED},
    {},
};

static bool write_field(const ExportJob *job) {
    const Game *game = &world_of(job->scene)->game;
    puyo_write(&game->field, job->sink);
    if (game->pairs > 0) {
        notice_add(job->notice,
                   "it holds the field only; a .dio keeps the pairs and the score too");
    }
    return true;
}

static const Exporter EXPORTERS[] = {
    {"puyo", "Puyo field", "The field as rows of letters, to share or to open again", USE_CELLS,
     write_field},
    {},
};

static void *create(Scene *scene, Progress *progress, Error *error) {

    const Settings *settings = &scene->settings;
    Field field = {};
    if (!progress_check(progress, 0, 1, error) ||
        (settings->file[0] && !puyo_read(scene->ground_file, &field, error))) {
        return nullptr;
    }
    PuyoWorld *world = NEW(PuyoWorld);
    world->scene = scene;
    world->options = settings_part(settings, &PUYO_SYSTEM);
    const bool needs_head_start = !settings->file[0] && !settings->resumes;
    world->game =
        game_start(&world->options->rules, settings->seed, needs_head_start ? nullptr : &field);
    puyo_palette_init(&world->palette);

    return world;
}

static void destroy(void *state) {
    PuyoWorld *world = state;
    for (int detail = 0; detail < PUYO_DETAILS; detail++) {
        for (int shape = 0; shape < PUYO_SHAPES; shape++) {
            figures_free(&world->bodies[detail][shape]);
        }
    }
    for (int i = 0; i < PUYO_KINDS; i++) {
        figures_free(&world->eyes[i]);
    }
    figures_free(&world->drops);
    tile_cache_free(&world->board);
    stage_free(&world->drawn);
    free(world);
}

static bool tick(void *state, Error *) {
    game_tick(&((PuyoWorld *)state)->game);
    return true;
}

static void write_state(const void *state, Sink sink) {
    game_write(&((const PuyoWorld *)state)->game, sink);
}

static bool read_state(void *state, Reader *reader, Error *error) {
    return game_read(&((PuyoWorld *)state)->game, reader, error);
}

static void report(void *state, json_object *whole) {
    const Game *game = &((const PuyoWorld *)state)->game;
    json_object *section = json_put_object(whole, "puyo");
    json_put_integer(section, "chains", game->longest_chain);
    json_put_integer(section, "score", game->score);
    json_put_integer(section, "pairs", game->pairs);
    json_put_integer(section, "games_lost", game->games_lost);
}

static void report_details(void *state, json_object *whole) {
    const Field *field = &((const PuyoWorld *)state)->game.field;
    json_object *links = json_put_array(json_member(whole, "puyo"), "links");
    for (int row = FIELD_ROWS - 1; row >= 0; row--) {
        char text[] = "......";
        for (int column = 0; column < FIELD_COLUMNS; column++) {
            if (field_get(field, column, row) != PUYO_NONE) {
                text[column] = "0123456789abcdef"[field_link_mask(field, column, row)];
            }
        }
        json_object_array_add(links, json_object_new_string(text));
    }
}

static void outline(void *state, Box **boxes) {
    arrput(*boxes, puyo_board_bounds(((const PuyoWorld *)state)->options->is_chart));
}

static void inspect(void *state, const Point *pointer, Status *status) {
    const PuyoWorld *world = state;
    const Game *game = &world->game;
    if (pointer && !world->options->is_chart && pointer->x >= 0 && pointer->x < FIELD_COLUMNS &&
        pointer->z >= 0 && pointer->z < FIELD_ROWS) {
        snprintf(status->place, sizeof status->place, "column %d   row %d", (int)pointer->x + 1,
                 (int)pointer->z + 1);
    }
    status->is_upright = true;
    if (game->player == PLAYER_PERSON) {
        snprintf(status->doing, sizeof status->doing,
                 game->phase == PHASE_OVER ? "game over after %lld pairs" : "playing pair %lld",
                 (long long)game->pairs);
    }
}

const System PUYO_SYSTEM = {
    .name = "puyo",
    .title = "Puyo",
    .part = "puyos",
    .worlds = WORLDS,
    .settings_size = sizeof(PuyoOptions),
    .groups = GROUPS,
    .idle_keys = IDLE_KEYS,
    .key_uses = KEY_USES,
    .uses_seed = system_always,
    .formats = FORMATS,
    .exporters = EXPORTERS,
    .verbs = PUYO_VERBS,
    .tools = PUYO_TOOLS,
    .tool_options = &PUYO_TOOL_OPTIONS,
    .actions = PUYO_ACTIONS,
    .create = create,
    .destroy = destroy,
    .tick = tick,
    .version = 1,
    .write = write_state,
    .read = read_state,
    .report = report,
    .report_details = report_details,
    .outline = outline,
    .draw = puyo_world_draw,
    .inspect = inspect,
};
