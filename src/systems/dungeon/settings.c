// The dungeon's parameters: where they apply, where they have no effect, and their keys.
#include <string.h>

#include "base/embedded.h"
#include "systems/dungeon/state.h"

static const ParamDefault DEFAULTS[] = {
    {"view.time", "16.8"}, // low enough for the torches to show
    {"camera.yaw", "18"},
    {"camera.pitch", "45"},
    {},
};
const World DUNGEON_WORLDS[] = {
    {DUNGEON_NAME, .has_ground = true, .has_rooms = true, .has_voxels = true, .defaults = DEFAULTS},
    {},
};

static const char *const PILLARS[] = {"joints", "all", nullptr};

static const Param DRESSING[] = {
    {"dungeon.theme", PARAM_PATH, offsetof(DungeonDressing, theme), "auto",
     "Its stone, light, furniture and words: a bundled theme, or a theme's file",
     .count = PATH_SIZE, .choices = EMBEDDED_THEMES_NAMES},
    {"dungeon.props", PARAM_NUMBER, offsetof(DungeonDressing, props), "0.6",
     "How much furniture, clutter and how many traps there are; 0 leaves it bare", 0, 1},
};
static const ParamTable DRESSING_PARAMS = PARAM_TABLE(DRESSING);

#define FIELD(name) offsetof(DungeonDisplay, name)
static const Param DISPLAY[] = {
    {"dungeon.level", PARAM_INT, FIELD(level), "1",
     "The storey to show or export, from 1 at the top; 0 shows them all, lifted apart", 0,
     DUNGEON_MAX_LEVELS, .effect = PARAM_SHOWN, .reframes = true},
    {"dungeon.pillars", PARAM_CHOICE, FIELD(pillars), "joints",
     "Pillars at the walls' joints, or also at every corner of open floor", .choices = PILLARS,
     .effect = PARAM_SHOWN},
    {"dungeon.low_walls", PARAM_BOOL, FIELD(low_walls), "false",
     "Lowers the walls that stand between the camera and the floor", .effect = PARAM_SHOWN},
    {"dungeon.grid", PARAM_BOOL, FIELD(grid), "false", "Draws the cells on the floor",
     .effect = PARAM_SHOWN},
    {"dungeon.numbers", PARAM_BOOL, FIELD(numbers), "false", "Numbers the rooms",
     .effect = PARAM_SHOWN},
    {"dungeon.signs", PARAM_BOOL, FIELD(signs), "true",
     "Marks doors, stairs and traps with signs that can be read from above", .effect = PARAM_SHOWN},
    {"dungeon.player_view", PARAM_BOOL, FIELD(for_players), "false",
     "Leaves out secret doors and what lies behind them, traps, keys and notes",
     .effect = PARAM_SHOWN},
    {"dungeon.heat_map", PARAM_BOOL, FIELD(heat), "false",
     "Colours the floor by distance from the entrance, from blue to red", .effect = PARAM_SHOWN},
    {"dungeon.table_pixels", PARAM_INT, FIELD(table_pixels), "70",
     "Pixels a cell in a map that is exported for a virtual tabletop", 2, 512, .usual_max = 200,
     .effect = PARAM_SHOWN},
};
static const ParamTable DISPLAY_PARAMS = PARAM_TABLE(DISPLAY);

#define TEXT_KEYS "map.dialect map.legend map.level"
#define TILED_KEYS "map.walls map.floor map.wall_tiles"

static bool is_generated(const Settings *settings) {
    return settings_have(settings, &DUNGEON_SYSTEM) && settings_are_generated(settings);
}

static bool is_from_file(const Settings *settings) {
    return settings_have(settings, &DUNGEON_SYSTEM) && !settings_are_generated(settings);
}

static bool is_text(const Settings *settings) {
    MapReader *read = dungeon_reader(settings->format);
    return read == text_map_read || read == sokoban_read;
}

static bool is_tiled(const Settings *settings) {
    MapReader *read = dungeon_reader(settings->format);
    return read == tmx_read || read == tmj_read;
}

static bool reader_heeds(const Settings *settings, const Param *param) {
    return text_has_word(TEXT_KEYS, param->name) ? is_text(settings) : is_tiled(settings);
}

static int32_t storey_count(const Settings *settings) {
    const DungeonOptions *options = dungeon_options(settings);
    return settings_are_generated(settings) ? options->layout.levels : options->map_levels;
}

static bool has_storeys(const Settings *settings) {
    return storey_count(settings) > 1;
}

static bool is_level(const Param *param) {
    return param->offset == FIELD(level);
}

static bool offers_display(const Settings *settings, const Param *param) {
    return !is_level(param) || has_storeys(settings);
}

static double display_slider_end(const Settings *settings, const Param *param) {
    return is_level(param) ? (double)storey_count(settings) : NAN;
}

const SettingsGroup DUNGEON_GROUPS[] = {
    {&DRESSING_PARAMS, offsetof(DungeonOptions, dressing), .title = "Theme",
     .starts_open = is_generated},
    {&DUNGEON_PARAMS, offsetof(DungeonOptions, layout), is_generated, "Layout",
     .starts_open = is_generated},
    {&MAP_PARAMS, offsetof(DungeonOptions, map), is_from_file, "Map file",
     .is_about_the_file = true, .offers = reader_heeds},
    {&DISPLAY_PARAMS, offsetof(DungeonOptions, display), .title = "Show",
     .starts_open = is_from_file, .offers = offers_display, .slider_end = display_slider_end},
    {},
};

const Action DUNGEON_ACTIONS[] = {
    {"Storey above",
     "show the storey above",
     {{KEY_PAGE_UP}},
     .suits = has_storeys,
     .parameter = "dungeon.level",
     .step = -1},
    {"Storey below",
     "show the storey below",
     {{KEY_PAGE_DOWN}},
     .suits = has_storeys,
     .parameter = "dungeon.level",
     .step = 1},
    {},
};

static bool is_not_tiled(const Scene *scene) {
    return !is_tiled(&scene->settings);
}

static bool is_not_text(const Scene *scene) {
    return !is_text(&scene->settings);
}

static bool is_not_rooms(const Scene *scene) {
    return dungeon_options(&scene->settings)->layout.style != STYLE_ROOMS;
}

static bool is_not_adventure(const Scene *scene) {
    return dungeon_options(&scene->settings)->layout.style != STYLE_ADVENTURE;
}

static bool has_room_count(const Scene *scene) {
    return !is_not_adventure(scene) && !isnan(dungeon_options(&scene->settings)->layout.room_count);
}

static bool is_not_furnished(const Scene *scene) {
    return !dungeon_gets_furniture(&scene->settings);
}

static bool has_own_furniture(const Scene *scene) {
    return dungeon_ground(scene)->dungeon->stated & STATES_PROPS;
}

static bool is_underground(const Scene *scene) {
    return dungeon_is_underground(dungeon_ground(scene));
}

static bool is_a_cave(const Scene *scene) {
    return dungeon_ground(scene)->dungeon->is_cave;
}

const IdleKeys DUNGEON_IDLE_KEYS[] = {
    {TILED_KEYS, is_not_tiled, "here (only for Tiled maps)"},
    {TEXT_KEYS, is_not_text, "here (only for text maps)"},
    {"dungeon.dead_ends", is_not_rooms, "here (only for the rooms style)"},
    {"dungeon.room_count", is_not_adventure, "here (only for the adventure style)"},
    {"dungeon.rooms", has_room_count, "with dungeon.room_count"},
    {"dungeon.props", has_own_furniture, "on a map that has its own furniture"},
    {"dungeon.props", is_not_furnished, "on a map, unless dungeon.theme names a theme"},
    {"dungeon.doors dungeon.locks dungeon.pillars", is_a_cave, "in caves"},
    {"dungeon.level dungeon.numbers dungeon.signs dungeon.low_walls", scene_starts_on_foot,
     "on foot"},
    {"view.time view.backdrop", scene_starts_on_foot, "on foot in a dungeon"},
    {"view.time", is_underground, "underground; the theme keep has daylight"},
    {},
};

static bool has_low_walls(const Scene *scene) {
    return dungeon_ground(scene)->display->low_walls;
}

static bool has_nothing_placed(const Scene *scene) {
    return !dungeon_ground(scene)->has_placed_by_storey;
}

const KeyUses DUNGEON_KEY_USES[] = {
    {"camera.yaw", USES_MODELLED, has_low_walls},
    {"dungeon.level", USES_MODELLED | USE_VOXELS | USE_TABLETOP | USE_CELLS, has_nothing_placed},
    {"dungeon.table_pixels", USE_TABLETOP},
    {"dungeon.signs", USES_DRAWN},
    {"dungeon.pillars", USES_MODELLED | USE_VOXELS | USE_TABLETOP},
    {"dungeon.grid", USES_MODELLED | USE_TABLETOP},
    {"dungeon.player_view", USES_MODELLED | USE_VOXELS | USE_TABLETOP | USE_CELLS},
    {"dungeon.low_walls dungeon.numbers dungeon.heat_map", USES_MODELLED},
    {},
};
