// Life's parameters: where they apply, and where they have no effect.
#include "systems/life/state.h"

static const ParamDefault DEFAULTS[] = {
    {"camera.yaw", "18"}, {"camera.pitch", "40"}, {"rate", "10"}, {}};
const World LIFE_WORLDS[] = {{"life", .has_voxels = true, .defaults = DEFAULTS}, {}};

#define FIELD(name) offsetof(LifeOptions, name)
static const Param DISPLAY[] = {
    {"life.tower", PARAM_INT, FIELD(tower), "0",
     "How many of the last generations to stack as height", 0, 240, .effect = PARAM_LIVE},
    {"life.follow", PARAM_BOOL, FIELD(follows), "false",
     "The window's camera keeps the whole pattern in view", .effect = PARAM_SHOWN},
    {"life.upright", PARAM_BOOL, FIELD(is_upright), "false",
     .help = "Stands the pattern up to face the camera, with y up"},
};
static const ParamTable DISPLAY_PARAMS = PARAM_TABLE(DISPLAY);

static bool is_any_life(const Settings *settings) {
    return settings_have(settings, &LIFE_SYSTEM) || settings_have(settings, &SPACE_SYSTEM);
}

static bool is_generated(const Settings *settings) {
    return settings_have(settings, &LIFE_SYSTEM) && settings_are_generated(settings);
}

const SettingsGroup LIFE_GROUPS[] = {
    {&LIFE_RULE_PARAMS, FIELD(start), is_any_life, "Life", .starts_open = is_any_life},
    {&LIFE_START_PARAMS, FIELD(start), is_generated, .continues_section = true},
    {&DISPLAY_PARAMS, .continues_section = true},
    {},
};

static bool is_no_soup(const Scene *scene) {
    return life_options(&scene->settings)->start.start != START_SOUP;
}

static bool has_no_cell_list(const Scene *scene) {
    return life_options(&scene->settings)->start.start != START_CELLS;
}

static bool lies_flat(const Scene *scene) {
    const LifeWorld *world = life_world(scene);
    return world->options->tower || life_rule(world->life)->grid == GRID_SIX;
}

bool life_world_uses_seed(const void *state) {
    const Scene *scene = ((const LifeWorld *)state)->scene;
    return settings_are_generated(&scene->settings) && !is_no_soup(scene);
}

const IdleKeys LIFE_IDLE_KEYS[] = {
    {"life.cells", has_no_cell_list, "here (only with life.start=cells)"},
    {"life.size life.density", is_no_soup, "here (only for a soup)"},
    {"life.upright", lies_flat, "on a tower or on hexagons"},
    {},
};

const KeyUses LIFE_KEY_USES[] = {
    {"life.follow", USE_WINDOW | USE_VIDEO},
    {"life.tower life.upright", USES_MODELLED | USE_VOXELS},
    {},
};
