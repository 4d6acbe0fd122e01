#include "systems/puyo/system.h"

#include "format/codec/json.h"
#include "format/pattern/puyo.h"

static void *create(Scene *scene, Progress *progress, Error *error) {

    const Settings *settings = &scene->settings;
    Field field = {0};
    if (!progress_check(progress, 0, 1, error) ||
        (settings->file[0] && !puyo_read(scene->ground_file, &field, error))) {
        return NULL;
    }
    PuyoWorld *world = NEW(PuyoWorld);
    world->scene = scene;
    const bool needs_head_start = !settings->file[0] && !settings->resumes;
    world->game = game_start(&settings->puyo, settings->seed, needs_head_start ? NULL : &field);
    puyo_palette_init(&world->palette);
    scene->game = &world->game;
    return world;
}

static void destroy(void *state) {
    PuyoWorld *world = state;
    for (int i = 0; i < PUYO_DETAILS * PUYO_SHAPES; i++) {
        figures_free(&world->bodies[i / PUYO_SHAPES][i % PUYO_SHAPES]);
    }
    for (int i = 0; i < PUYO_KINDS; i++) {
        figures_free(&world->eyes[i]);
    }
    figures_free(&world->drops);
    tile_cache_free(&world->board);
    stage_free(&world->drawn);
    free(world);
}

static bool tick(void *state, Error *error) {
    (void)error;
    game_tick(&((PuyoWorld *)state)->game);
    return true;
}

static void obey(void *state, const Command *command) {
    Game *game = &((PuyoWorld *)state)->game;
    if (command->kind == COMMAND_PRESS) {
        game_press(game, command->action);
    } else if (command->kind == COMMAND_RELEASE) {
        game_release(game, command->action);
    } else if (command->kind == COMMAND_BRUSH && command->tool == BRUSH_PUYO) {
        game_paint(game, (int)floor(CLAMP(command->point.x, -1, FIELD_COLUMNS)),
                   (int)floor(CLAMP(command->point.z, -1, FIELD_ROWS)),
                   command->material % PUYO_KINDS);
    }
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
    arrput(*boxes,
           puyo_board_bounds(((const PuyoWorld *)state)->scene->settings.puyo_display.is_chart));
}

static void inspect(void *state, const Point *pointer, Status *status) {
    (void)pointer;
    const Game *game = &((const PuyoWorld *)state)->game;
    status->is_upright = true;
    if (game->player == PLAYER_PERSON) {
        snprintf(status->doing, sizeof status->doing,
                 game->phase == PHASE_OVER ? "game over after %lld pairs" : "playing pair %lld",
                 (long long)game->pairs);
    }
}

const System PUYO_SYSTEM = {
    .worlds = 1 << WORLD_PUYO,
    .part = "puyos",
    .create = create,
    .destroy = destroy,
    .tick = tick,
    .obey = obey,
    .write = write_state,
    .read = read_state,
    .report = report,
    .report_details = report_details,
    .outline = outline,
    .draw = puyo_world_draw,
    .inspect = inspect,
};
