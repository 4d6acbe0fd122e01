// The trolls' parameters, where they have no effect, and their tool.
#include "systems/walker/state.h"

#define FIELD(name) offsetof(WalkerOptions, name)
static const Param PARAMS[] = {
    {"walkers.count", PARAM_INT, FIELD(rules.count), "0", "How many trolls there are", 0,
     WALKERS_MAX, .usual_max = 1000},
    {"walkers.brain", PARAM_CHOICE, FIELD(rules.brain), "navigate",
     "How they find their way; both gives every other one each", .choices = BRAIN_NAMES},
    {"walkers.debug", PARAM_BOOL, FIELD(debug), "false",
     "Draws what the nearest trolls are thinking", .effect = PARAM_SHOWN},
    {"walkers.selected", PARAM_INT, FIELD(selected), "0",
     "The troll whose thoughts and range are drawn, from 1; 0 for none", 0, WALKERS_MAX,
     .effect = PARAM_SHOWN},
    {"walkers.follow", PARAM_BOOL, FIELD(follows), "true", "The camera follows the selected troll",
     .effect = PARAM_SHOWN},
    {"walkers.lure", PARAM_NUMBER, FIELD(lure), "auto",
     "Where a lure stands, as X,Y or X,Y,Z; auto is nowhere", 0, STORE_MAX_SIDE, .count = 3,
     .last_is_optional = true, .effect = PARAM_LIVE},
};
static const ParamTable TABLE = PARAM_TABLE(PARAMS);

static bool is_about_trolls(const Settings *settings) {
    return !settings_world(settings)->has_rooms && walker_options(settings)->rules.count > 0;
}

static double slider_end(const Settings *settings, const Param *param) {
    return param->offset == FIELD(selected) ? (double)walker_options(settings)->rules.count : NAN;
}

const SettingsGroup WALKER_GROUPS[] = {
    {&TABLE, .title = "Trolls", .starts_open = is_about_trolls, .slider_end = slider_end},
    {&WALKER_PARAMS, FIELD(rules), .title = "Trolls' rules"},
    {},
};

static bool has_lure(const Settings *settings) {
    return !isnan(walker_options(settings)->lure[0]);
}

static const Action LURE_ACTIONS[] = {
    {"Remove the lure", "takes the lure away", .suits = has_lure, .parameter = "walkers.lure",
     .value = "auto"},
    {},
};

const Tool WALKER_TOOLS[] = {
    {"Lure",
     "Click the ground to put a lure there. Trolls that see it give chase.",
     {'l'},
     "lure",
     TOOL_CLICKS,
     AIM_AT_SURFACE,
     0xF08A8A,
     .key_uses_it = true,
     .actions = LURE_ACTIONS},
    {},
};

static bool has_selection(const Settings *settings) {
    return walker_options(settings)->selected > 0;
}

const Action WALKER_ACTIONS[] = {
    {nullptr,
     "let go of the troll",
     {{KEY_ESCAPE}},
     .suits = has_selection,
     .parameter = "walkers.selected",
     .value = "0"},
    {},
};

static bool has_no_trolls(const Scene *scene) {
    return walker_options(&scene->settings)->rules.count == 0;
}

static bool has_no_feelers(const Scene *scene) {
    return walker_options(&scene->settings)->rules.brain == BRAIN_NAVIGATE;
}

static bool has_only_feelers(const Scene *scene) {
    return walker_options(&scene->settings)->rules.brain == BRAIN_FEELERS;
}

static bool is_for_players(const Scene *scene) {
    return scene->ground->is_for_players;
}

const IdleKeys WALKER_IDLE_KEYS[] = {
    {"walkers.brain walkers.debug walkers.follow walkers.arrival walkers.climb walkers.patience "
     "walkers.range walkers.ray_angle walkers.ray_height walkers.ray_length walkers.ray_pause "
     "walkers.reach walkers.search_budget walkers.sight walkers.speed walkers.turn walkers.wade "
     "walkers.wait",
     has_no_trolls, "while walkers.count is 0"},
    {"walkers.ray_angle walkers.ray_height walkers.ray_length walkers.ray_pause", has_no_feelers,
     "on trolls that navigate"},
    {"walkers.patience walkers.search_budget", has_only_feelers, "on trolls with feelers"},
    {"walkers.debug", is_for_players, "in the players' view"},
    {},
};

const KeyUses WALKER_KEY_USES[] = {
    {"walkers.follow", USES_DRAWN},
    {"walkers.debug walkers.selected", USES_MODELLED},
    {"walkers.", USES_MODELLED | USE_REPORT},
    {},
};
