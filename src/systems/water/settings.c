// The water's parameters: where they apply and where they have no effect; and what exports lose.
#include "scene/plugins.h"
#include "systems/water/state.h"

static const Param FLOOD[] = {
    {"water.cistern", PARAM_NUMBER, offsetof(WaterOptions, cistern), "0",
     "Fills the middle room this deep, and puts a spring in it", 0, 1.25},
    {"water.door_strength", PARAM_NUMBER, offsetof(WaterOptions, door_strength), "auto",
     "The depth of water that bursts a plain door or a portcullis; auto never does", 0, 2,
     .effect = PARAM_LIVE},
};
static const ParamTable FLOOD_PARAMS = PARAM_TABLE(FLOOD);

static bool has_rooms(const Settings *settings) {
    return settings_world(settings)->has_rooms;
}

static bool is_about_water(const Settings *settings) {
    return !has_rooms(settings) && water_options(settings)->rules.model != WATER_AUTO;
}

static bool acts_on_this_ground(const Settings *settings, const Param *param) {
    return !has_rooms(settings) || !text_has_word("water.edges water.max_pressure", param->name);
}

const SettingsGroup WATER_GROUPS[] = {
    {&WATER_PARAMS, offsetof(WaterOptions, rules), .title = "Water", .starts_open = is_about_water,
     .offers = acts_on_this_ground},
    {&FLOOD_PARAMS, 0, has_rooms, .continues_section = true},
    {},
};

static bool is_in_rooms(const Scene *scene) {
    return scene->ground->has_rooms;
}

static bool flows(const Scene *scene) {
    return scene_water(scene)->water->flow;
}

static bool is_in_dry_rooms(const Scene *scene) {
    return is_in_rooms(scene) && !flows(scene);
}

static bool has_blocks(const Water *water, uint8_t first, uint8_t last) {
    last = (uint8_t)MIN(last, water->material_limit - 1);
    return water->store && first <= last && store_census(water->store, first, last).count > 0;
}

static bool has_no_spring(const Scene *scene) {
    const Water *water = scene_water(scene)->water;
    return water->store ? !has_blocks(water, BLOCK_SPRING, BLOCK_SPRING) : arrlen(water->taps) == 0;
}

static bool has_moving_solids(const Water *water) {
    return has_blocks(water, BLOCK_SAND, BLOCK_SAND) ||
           has_blocks(water, BLOCK_BUILT_IN_COUNT, UINT8_MAX);
}

static bool has_no_moving_blocks(const Scene *scene) {
    const Water *water = scene_water(scene)->water;
    return water->store && water_volume(water) == 0 && water->settings->head_start == 0 &&
           water->settings->rain == 0 && has_no_spring(scene) && !has_moving_solids(water);
}

// Blocks take their turns in a random order. Nothing in the flow is random.
bool water_uses_seed(const void *state) {
    const SceneWater *system = state;
    if (system->water->flow) {
        return has_moving_solids(system->water);
    }
    return system->water->store && !has_no_moving_blocks(system->scene);
}

const IdleKeys WATER_IDLE_KEYS[] = {
    {"water.edges water.max_pressure", is_in_rooms, "in a dungeon"},
    {"water.max_pressure", flows, "on flowing water"},
    {"water.overlay water.spring_rate water.head_start water.door_strength", is_in_dry_rooms,
     "until water flows in the dungeon"},
    {"water.spring_rate", has_no_spring, "without a spring"},
    {"water.overlay water.edges water.max_pressure", has_no_moving_blocks, "until there is water"},
    {},
};

const KeyUses WATER_KEY_USES[] = {
    {"water.overlay", USES_MODELLED | USE_TABLETOP},
    {"water.gauges", USES_MODELLED | USE_REPORT},
    {"water. ground.fill", USES_MODELLED | USE_REPORT | USE_VOXELS | USE_TABLETOP},
    {},
};

void water_list_omissions(void *state, Omissions *omissions) {
    const Water *water = ((const SceneWater *)state)->water;
    const Use use = omissions->exporter->use;
    if (use != USE_CELLS && use != USE_VOXELS) {
        return;
    }
    if (use == USE_CELLS && water->flow) {
        omissions_add(omissions, "flowing water");
    }
    if (!water->store && arrlen(water->taps) > 0) {
        omissions_add(omissions, "springs and drains");
    }
    if (row_count(water->settings->gauges) > 0) {
        omissions_add(omissions, "gauges");
    }
    if (has_blocks(water, BLOCK_BUILT_IN_COUNT, (uint8_t)(material_count() - 1))) {
        omissions_add(omissions, "what plugins' blocks do");
    }
}
