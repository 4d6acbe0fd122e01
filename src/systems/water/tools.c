// The brushes that pour, remove, dig and build.
#include "scene/plugins.h"
#include "systems/water/state.h"

static_assert((int)BRUSH_MAX_RADIUS >= (int)TOOL_MAX_RADIUS, "no stroke is narrower than its ring");

// A ground with rooms has only pools for scenery until water is first put on it.
static void use(SceneWater *system, const Command *command, WaterTool tool) {
    WaterToolOptions options;
    command_read(command, &options, sizeof options);
    if (!system->water->store) {
        system->options->rules.model = WATER_FLOW;
        water_follow_rules(system);
    }
    const Point point = command->pick.point;
    water_dab(system, &(Dab){tool,
                             {point.x, point.y, point.z},
                             command->radius,
                             (uint8_t)(BLOCK_STONE + options.block)});
}

static void pour(void *state, const Command *command) {
    use(state, command, BRUSH_POUR);
}

static void take_away(void *state, const Command *command) {
    use(state, command, BRUSH_REMOVE);
}

static void dig(void *state, const Command *command) {
    use(state, command, BRUSH_DIG);
}

static void build(void *state, const Command *command) {
    use(state, command, BRUSH_BUILD);
}

static void place_spring(void *state, const Command *command) {
    use(state, command, BRUSH_SPRING);
}

static void place_drain(void *state, const Command *command) {
    use(state, command, BRUSH_DRAIN);
}

const Verb WATER_VERBS[] = {
    {"pour", pour},           {"remove", take_away},  {"dig", dig}, {"build", build},
    {"spring", place_spring}, {"drain", place_drain}, {},
};

static const Param OPTIONS[] = {
    {"block", PARAM_CHOICE, offsetof(WaterToolOptions, block), "stone", "What to build with",
     .choices = MATERIAL_NAMES + BLOCK_STONE},
};
const ParamTable WATER_TOOL_OPTIONS = PARAM_TABLE(OPTIONS);

static bool is_of_blocks(const Settings *settings) {
    return settings_world(settings)->is_of_blocks;
}

const Tool WATER_TOOLS[] = {
    {"Pour",
     "Hold the button to pour water.",
     {'w'},
     "pour",
     TOOL_SPRAYS,
     AIM_OVER_SURFACE,
     0x7FD4FF,
     .has_radius = true},
    {"Remove",
     "Hold the button to remove water.",
     {'e'},
     "remove",
     TOOL_SPRAYS,
     AIM_OVER_SURFACE,
     0xFFFFFF,
     .has_radius = true},
    {"Dig",
     "Drag to dig blocks out. Through water, it bites the bed.",
     {'g'},
     "dig",
     TOOL_DRAWS,
     AIM_UNDER_SURFACE,
     0xFF8A5C,
     is_of_blocks,
     .has_radius = true,
     .is_slow = true},
    {"Build",
     "Drag to build from the ground up to the height where you began.",
     {'b'},
     "build",
     TOOL_DRAWS,
     AIM_AT_FIRST_HEIGHT,
     0xFFE066,
     is_of_blocks,
     .has_radius = true,
     .options = "block"},
    {"Spring",
     "Click to place a spring, which gives water for ever.",
     {'i'},
     "spring",
     TOOL_STAMPS,
     AIM_OVER_SURFACE,
     0x6FE8C8,
     .parameters = "water.spring_rate"},
    {"Drain",
     "Click to place a drain, which swallows water.",
     {'o'},
     "drain",
     TOOL_STAMPS,
     AIM_OVER_SURFACE,
     0xB8A6E8},
    {},
};
