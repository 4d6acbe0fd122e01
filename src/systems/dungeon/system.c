// The dungeon: a ground that is generated or read from a map, with doors that open.
#include <string.h>

#include "systems/dungeon/state.h"

static void *create(Scene *scene, Progress *progress, Error *error) {
    Dungeon *dungeon = dungeon_load(scene, progress, error);
    Theme *theme = dungeon ? dungeon_dress(scene, dungeon, progress, error) : nullptr;
    if (!theme) {
        dungeon_destroy(dungeon);
        return nullptr;
    }
    DungeonGround *ground = NEW(DungeonGround);
    ground->scene = scene;
    ground->display = &dungeon_options(&scene->settings)->display;
    ground->dungeon = dungeon;
    ground->theme = theme;
    dungeon_options(&scene->settings)->map_levels = dungeon->size.z;
    ground->ground = (Ground){&DUNGEON_CALLS, ground, dungeon_spans_create(dungeon),
                              .has_rooms = true, .is_for_players = ground->display->for_players};
    dungeon_forget_shown(ground);
    dungeon_palette_init(&ground->palette, theme);
    scene->ground = &ground->ground;
    return ground;
}

static void destroy(void *state) {
    DungeonGround *ground = state;
    dungeon_forget_shown(ground);
    for (int i = 0; i < DUNGEON_MAX_LEVELS; i++) {
        tile_cache_free(&ground->storeys[i].tiles);
        tile_cache_free(&ground->storeys[i].furniture);
        tile_cache_free(&ground->storeys[i].slab);
    }
    arrfree(ground->weak_doors);
    spans_destroy(ground->ground.spans);
    dungeon_destroy(ground->dungeon);
    theme_destroy(ground->theme);
    free(ground);
}

static bool uses_seed(const void *state) {
    const DungeonGround *ground = state;
    return dungeon_gets_furniture(&ground->scene->settings) &&
           !(ground->dungeon->stated & STATES_PROPS);
}

static bool check(const Scene *scene, const char *key, Error *error) {
    const DungeonGround *ground = dungeon_ground(scene);
    const int32_t level = ground->display->level;
    const int32_t count = ground->dungeon->size.z;
    return strcmp(key, "dungeon.level") != 0 || level <= count ||
           FAIL(error, "%s: there is no storey %d in a dungeon of %d", key, level, count);
}

static void leave_world(Settings *settings) {
    DungeonOptions *options = dungeon_options(settings);
    options->display.level = MIN(options->display.level, options->layout.levels);
}

static void follow_setting(void *state, const char *) {
    DungeonGround *ground = state;
    ground->ground.is_for_players = ground->display->for_players;
}

static void write_state(const void *state, Sink sink) {
    dungeon_write(((const DungeonGround *)state)->dungeon, sink);
}

static bool read_version(void *state, uint32_t version, Reader *reader, Error *error) {
    DungeonGround *ground = state;
    dungeon_follow_revision(ground);
    return dungeon_read(ground->dungeon, version, reader, error);
}

static bool read_state(void *state, Reader *reader, Error *error) {
    return read_version(state, DUNGEON_STATE_VERSION, reader, error);
}

static void count(DungeonGround *ground) {
    ground->is_counted = true;
    ground->census = dungeon_census(ground->dungeon, ground->ground.spans);
    ground->main_route = dungeon_main_route(ground->dungeon, ground->ground.spans, ROUTE_GAIT);
}

static void report(void *state, json_object *whole) {
    DungeonGround *ground = state;
    dungeon_follow_revision(ground);
    if (!ground->is_counted) {
        count(ground);
    }
    const DungeonCensus *census = &ground->census;
    const Dungeon *dungeon = ground->dungeon;
    json_object *section = json_put_object(whole, DUNGEON_NAME);
    json_put_integer(section, "rooms", arrlen(dungeon->rooms));
    json_put_integer(section, "loops", census->loops);
    json_put_integer(section, "dead_ends", census->dead_ends);
    json_put_number(section, "main_route", ground->main_route < 0 ? NAN : ground->main_route);
    json_put_integer(section, "floor_cells", census->floor_cells);
    json_put_integer(section, "walls", census->walls);
    json_put_integer(section, "pillars", census->pillars);
    json_put_integer(section, "doors", census->doors);
    json_put_integer(section, "props", arrlen(dungeon->props));
    json_put_integer(section, "regions", census->regions);
    json_put_integer(section, "levels", dungeon->size.z);
    json_put_integers(section, "size", (int64_t[]){dungeon->size.x, dungeon->size.y}, 2);
}

const System DUNGEON_SYSTEM = {
    .name = DUNGEON_NAME,
    .title = "Dungeon",
    .part = "ground",
    .worlds = DUNGEON_WORLDS,
    .can_be_sliced = true,
    .settings_size = sizeof(DungeonOptions),
    .groups = DUNGEON_GROUPS,
    .idle_keys = DUNGEON_IDLE_KEYS,
    .key_uses = DUNGEON_KEY_USES,
    .uses_seed = uses_seed,
    .check = check,
    .leave_world = leave_world,
    .formats = DUNGEON_FORMATS,
    .exporters = DUNGEON_EXPORTERS,
    .list_omissions = dungeon_list_omissions,
    .verbs = DUNGEON_VERBS,
    .actions = DUNGEON_ACTIONS,
    .create = create,
    .destroy = destroy,
    .follow_setting = follow_setting,
    .version = DUNGEON_STATE_VERSION,
    .write = write_state,
    .read = read_state,
    .read_older = read_version,
    .report = report,
    .outline = dungeon_ground_outline,
    .draw = dungeon_ground_draw,
    .voxelise = dungeon_voxelise,
    .inspect = dungeon_inspect,
};
