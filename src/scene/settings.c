#include "scene/settings.h"

#include <string.h>

#include "scene/plugins.h"
#include <stdlib.h>

static const char *const WORLDS[] = {"auto", "dungeon", "hex",  "cube",
                                     "life", "life3d",  "puyo", NULL};
static const char *const PILLARS[] = {"joints", "all", NULL};
static const ParamField FILL_FIELDS[] = {{"from", 3}, {"to", 3}, {"block", 1}, {NULL, 0}};

#define FIELD(name) offsetof(Settings, name)

static const Param GENERAL[] = {
    {"seed", PARAM_SEED, FIELD(seed), "1", .help = "Decides everything that is random"},
    {"rate", PARAM_NUMBER, FIELD(rate), "30",
     "Ticks a second in the window; 10000 is as fast as possible", RATE_SLOWEST, RATE_UNLIMITED,
     .effect = PARAM_VIEW},
    {"ground.kind", PARAM_CHOICE, FIELD(world), "auto",
     "The kind of world; auto follows from the file, or from the other keys", .choices = WORLDS},
    {"ground.file", PARAM_PATH, FIELD(file), "", "A map, model or pattern to load, not generate",
     .count = PATH_SIZE},
    {"ground.format", PARAM_TEXT, FIELD(format), "",
     "That file's format, if its extension does not tell", .count = MEMBER_SIZE(Settings, format)},
};

static const Param MODEL[] = {
    {"ground.model", PARAM_INT, FIELD(model), "1",
     "Which model or frame to open, of a .vox file that holds several", 1, 1000000,
     .usual_max = 30},
};

static const Param FILL[] = {
    {"ground.fill", PARAM_ROWS, FIELD(fill), "",
     "Boxes to fill, in order: two corners X,Y,Z, both included, and a block; in a dungeon, only "
     "water",
     0, STORE_MAX_SIDE - 1, .count = FILL_WIDTH - 1, .choices = MATERIAL_NAMES,
     .fields = FILL_FIELDS},
};

static const Param DISPLAY[] = {
    {"dungeon.level", PARAM_INT, FIELD(display.level), "1",
     "The storey to show or export, from 1 at the top; 0 shows them all, lifted apart", 0,
     DUNGEON_MAX_LEVELS, .effect = PARAM_SHOWN},
    {"dungeon.pillars", PARAM_CHOICE, FIELD(display.pillars), "joints",
     "Pillars at the walls' joints, or also at every corner of open floor", .choices = PILLARS,
     .effect = PARAM_SHOWN},
    {"dungeon.low_walls", PARAM_BOOL, FIELD(display.low_walls), "false",
     "Lowers the walls that stand between the camera and the floor", .effect = PARAM_SHOWN},
    {"dungeon.grid", PARAM_BOOL, FIELD(display.grid), "false", "Draws the cells on the floor",
     .effect = PARAM_SHOWN},
    {"dungeon.numbers", PARAM_BOOL, FIELD(display.numbers), "false", "Numbers the rooms",
     .effect = PARAM_SHOWN},
    {"dungeon.player_view", PARAM_BOOL, FIELD(display.for_players), "false",
     "Leaves out secret doors and what lies behind them, traps, keys and notes",
     .effect = PARAM_SHOWN},
    {"dungeon.heat_map", PARAM_BOOL, FIELD(display.heat), "false",
     "Colours the floor by distance from the entrance, from blue to red", .effect = PARAM_SHOWN},
    {"dungeon.table_pixels", PARAM_INT, FIELD(display.table_pixels), "70",
     "Pixels a cell in a map that is exported for a virtual tabletop", 2, 512, .usual_max = 200,
     .effect = PARAM_SHOWN},
};

static const Param ROUTE[] = {
    {"route.show", PARAM_BOOL, FIELD(route.show), "false",
     "Draws the shortest route; naming an end does so too", .effect = PARAM_SHOWN},
    {"route.from", PARAM_NUMBER, FIELD(route.from), "auto",
     "Where it starts, as X,Y or X,Y,Z; auto is a dungeon's entrance", 0, STORE_MAX_SIDE,
     .count = 3, .last_is_optional = true, .effect = PARAM_SHOWN},
    {"route.to", PARAM_NUMBER, FIELD(route.to), "auto", "Where it ends; auto is a dungeon's exit",
     0, STORE_MAX_SIDE, .count = 3, .last_is_optional = true, .effect = PARAM_SHOWN},
};

static const Param FLOOD[] = {
    {"water.cistern", PARAM_NUMBER, FIELD(flood.cistern), "0",
     "Fills the middle room this deep, and puts a spring in it", 0, 1.25},
    {"water.door_strength", PARAM_NUMBER, FIELD(flood.door_strength), "auto",
     "The depth of water that bursts a plain door or a portcullis; auto never does", 0, 2,
     .effect = PARAM_LIVE},
};

static const Param WALKERS[] = {
    {"walkers.count", PARAM_INT, FIELD(walkers.count), "0", "How many trolls there are", 0,
     WALKERS_MAX, .usual_max = 1000},
    {"walkers.brain", PARAM_CHOICE, FIELD(walkers.brain), "navigate",
     "How they find their way; both gives every other one each", .choices = BRAIN_NAMES},
    {"walkers.debug", PARAM_BOOL, FIELD(walker_display.debug), "false",
     "Draws what the nearest trolls are thinking", .effect = PARAM_SHOWN},
    {"walkers.selected", PARAM_INT, FIELD(walker_display.selected), "0",
     "The troll whose thoughts and range are drawn, from 1; 0 for none", 0, WALKERS_MAX,
     .effect = PARAM_SHOWN},
    {"walkers.follow", PARAM_BOOL, FIELD(walker_display.follows), "true",
     "The camera follows the selected troll", .effect = PARAM_SHOWN},
    {"walkers.lure", PARAM_NUMBER, FIELD(walker_display.lure), "auto",
     "Where a lure stands, as X,Y or X,Y,Z; auto is nowhere", 0, STORE_MAX_SIDE, .count = 3,
     .last_is_optional = true, .effect = PARAM_LIVE},
};

static const Param LIFE_DISPLAY[] = {
    {"life.tower", PARAM_INT, FIELD(life_display.tower), "0",
     "How many of the last generations to stack as height", 0, 240, .effect = PARAM_LIVE},
    {"life.follow", PARAM_BOOL, FIELD(life_display.follows), "false",
     "The window's camera keeps the whole pattern in view", .effect = PARAM_SHOWN},
    {"life.upright", PARAM_BOOL, FIELD(life_display.is_upright), "false",
     .help = "Stands the pattern up to face the camera, with y up"},
};

static const Param PUYO_DISPLAY[] = {
    {"puyo.masks", PARAM_BOOL, FIELD(puyo_display.has_masks), "false",
     "Prints each puyo's link mask on it", .effect = PARAM_SHOWN},
    {"puyo.chart", PARAM_BOOL, FIELD(puyo_display.is_chart), "false",
     "Shows the 16 shapes in place of the game", .effect = PARAM_SHOWN},
};

#define OWN(params) &(const ParamTable)PARAM_TABLE(params), 0
const SettingsGroup SETTINGS_GROUPS[] = {
    {NULL, OWN(GENERAL), WORLDS_ALL, ORIGIN_ANY},
    {"Layout", &DUNGEON_PARAMS, FIELD(dungeon), WORLDS_DUNGEON, ORIGIN_GENERATED},
    {"Map file", &MAP_PARAMS, FIELD(map), WORLDS_DUNGEON, ORIGIN_FILE},
    {"Show", OWN(DISPLAY), WORLDS_DUNGEON, ORIGIN_ANY},
    {"Ground", &TERRAIN_PARAMS, FIELD(terrain), WORLDS_OF_BLOCKS, ORIGIN_GENERATED},
    {"Ground", &HEIGHTMAP_PARAMS, FIELD(heightmap), WORLDS_OF_BLOCKS, ORIGIN_HEIGHTMAP},
    {"Model file", OWN(MODEL), 1 << WORLD_CUBE, ORIGIN_MODEL},
    {NULL, OWN(FILL), WORLDS_WITH_GROUND, ORIGIN_ANY},
    {"Water", &WATER_PARAMS, FIELD(water), WORLDS_WITH_GROUND, ORIGIN_ANY},
    {"Water", OWN(FLOOD), WORLDS_DUNGEON, ORIGIN_ANY},
    {"Trolls", OWN(WALKERS), WORLDS_WITH_GROUND, ORIGIN_ANY},
    {"Trolls' rules", &WALKER_PARAMS, FIELD(walkers), WORLDS_WITH_GROUND, ORIGIN_ANY},
    {"Route", OWN(ROUTE), WORLDS_WITH_GROUND, ORIGIN_ANY},
    {"Life", &LIFE_RULE_PARAMS, FIELD(life), WORLDS_LIFE | 1 << WORLD_SPACE, ORIGIN_ANY},
    {"Life", &LIFE_START_PARAMS, FIELD(life), WORLDS_LIFE, ORIGIN_GENERATED},
    {"Life", OWN(LIFE_DISPLAY), WORLDS_LIFE, ORIGIN_ANY},
    {"Life", &SPACE_PARAMS, FIELD(space), 1 << WORLD_SPACE, ORIGIN_ANY},
    {"Game", OWN(PUYO_DISPLAY), 1 << WORLD_PUYO, ORIGIN_ANY},
    {"Game", &PUYO_PARAMS, FIELD(puyo), 1 << WORLD_PUYO, ORIGIN_ANY},
    {"View", &LOOK_PARAMS, FIELD(look), WORLDS_ALL, ORIGIN_ANY},
    {NULL, &CAMERA_PARAMS, FIELD(camera), WORLDS_ALL, ORIGIN_ANY},
    {0},
};

const char *world_name(World world) {
    return WORLDS[world];
}

bool group_applies(const SettingsGroup *group, const Settings *settings) {
    const bool origins[] = {
        [ORIGIN_ANY] = true,
        [ORIGIN_GENERATED] = !settings->file[0],
        [ORIGIN_FILE] = settings->file[0],
        [ORIGIN_HEIGHTMAP] = settings->file[0] && strcmp(settings->format, "png") == 0,
        [ORIGIN_MODEL] = settings->file[0] && strcmp(settings->format, "vox") == 0};
    return group->worlds >> settings->world & 1 && origins[group->origin];
}

static void for_each_table(Settings *settings, void (*act)(const ParamTable *, void *)) {
    for (const SettingsGroup *group = SETTINGS_GROUPS; group->table; group++) {
        act(group->table, group_settings(group, settings));
    }
}

void settings_init(Settings *settings) {
    *settings = (Settings){0};
    for_each_table(settings, params_init);
}

void settings_free(Settings *settings) {
    for_each_table(settings, params_free);
    blob_release(settings->contents);
    blob_release(settings->references);
    settings->contents = settings->references = NULL;
    assignments_free(&settings->given);
}

Settings settings_copy(const Settings *settings) {
    Settings copy = *settings;
    for_each_table(&copy, params_unshare);
    blob_retain(copy.contents);
    blob_retain(copy.references);
    copy.given = assignments_copy(settings->given);
    return copy;
}

const Param *settings_find(const char *name, const SettingsGroup **group) {
    for (const SettingsGroup *at = SETTINGS_GROUPS; at->table; at++) {
        for (size_t i = 0; i < at->table->count; i++) {
            if (strcmp(at->table->params[i].name, name) == 0) {
                if (group) {
                    *group = at;
                }
                return &at->table->params[i];
            }
        }
    }
    return NULL;
}

char *settings_text(const Settings *settings, const char *name) {
    const SettingsGroup *group;
    const Param *param = settings_find(name, &group);
    assert(param);
    return param_text(param, group_settings(group, settings));
}

static Assignment *list(const Settings *settings, bool only_live) {
    Assignment *assignments = NULL;
    for (const SettingsGroup *group = SETTINGS_GROUPS; group->table; group++) {
        for (size_t i = 0; group_applies(group, settings) && i < group->table->count; i++) {
            const Param *param = &group->table->params[i];
            if (!only_live || param->effect == PARAM_LIVE) {
                char *value = param_text(param, group_settings(group, settings));
                assignments_add(&assignments, param->name, value);
                free(value);
            }
        }
    }
    return assignments;
}

Assignment *settings_list(const Settings *settings) {
    return list(settings, false);
}

Assignment *settings_list_live(const Settings *settings) {
    return list(settings, true);
}

bool settings_set(Settings *settings, const char *name, const char *value, Error *error) {
    const SettingsGroup *group;
    const Param *param = settings_find(name, &group);
    if (param) {
        return param_parse(param, group_settings(group, settings), value, error) ||
               FAIL_AT(error, "%s", name);
    }
    Suggestion suggestion = {.typed = name};
    for (group = SETTINGS_GROUPS; group->table; group++) {
        for (size_t i = 0; i < group->table->count; i++) {
            suggestion_offer(&suggestion, group->table->params[i].name);
        }
    }
    return FAIL(error, "unknown key '%.80s'; did you mean '%s'?", name, suggestion.nearest);
}
