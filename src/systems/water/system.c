// Water on any ground, under either model.
#include <string.h>

#include "scene/plugins.h"
#include "systems/water/state.h"

enum { TICKS_A_PLOT_POINT = 3 };

static void destroy(void *state) {
    SceneWater *system = state;
    tile_cache_free(&system->tiles);
    tile_cache_free(&system->marks);
    water_destroy(system->water);
    free(system);
}

static void announce_column(void *scene, int32_t x, int32_t y) {
    scene_ground_changed(scene, x, y, GROUND_RESHAPED);
}

void water_dab(SceneWater *system, const Dab *dab) {
    brush_dab(system->water, dab, announce_column, system->scene);
}

static bool wants_flow(const SceneWater *system) {
    const WaterSettings *rules = &system->options->rules;
    const bool is_fed = system->scene->settings.fill || rules->springs || rules->rain > 0 ||
                        system->options->cistern > 0;
    return rules->model == WATER_FLOW ||
           (rules->model == WATER_AUTO && !system->water->store && is_fed);
}

static void note_model(SceneWater *system) {
    system->era++;
    system->ground->water.flows = system->water->flow != nullptr;
}

static bool start_flowing(SceneWater *system, bool with_settings, Error *error) {
    const bool is_good =
        water_start_flowing(system->water, error) &&
        (!system->ground->has_rooms || flood_begin(system, with_settings, error)) &&
        flow_check_limit(system->water->flow, error);
    note_model(system);
    return is_good;
}

static bool check_places(const Ground *ground, const char *name, const int32_t *rows,
                         Error *error) {
    const Cell size = ground->blocks ? ground->blocks->store->size
                                     : cell_raised(spans_size(ground->spans), STORE_MAX_SIDE);
    for (ptrdiff_t i = 0; i < row_count(rows); i++) {
        const Cell cell = row_cell(rows, i);
        if (!cell_within(cell, size) ||
            spans_find(spans_at(ground->spans, cell.x, cell.y), cell.z * SPAN_UNIT) < 0) {
            return FAIL(error, "%s: %d,%d,%d is outside the ground%s", name, cell.x, cell.y, cell.z,
                        ground->blocks ? "" : ", or in rock");
        }
    }
    return true;
}

static void place_taps(SceneWater *system, const int32_t *rows, WaterTool tool) {
    const Lattice lattice = spans_lattice(system->water->spans);
    for (ptrdiff_t i = 0; i < row_count(rows); i++) {
        const Cell cell = row_cell(rows, i);
        water_dab(system, &(Dab){tool,
                                 {lattice_centre_x(lattice, cell), lattice_centre_y(lattice, cell),
                                  cell.z}});
    }
}

static bool run_water(SceneWater *system, int64_t tick, Error *error) {
    Water *water = system->water;
    water_tick_blocks(water, tick);
    for (ptrdiff_t i = 0; i < arrlen(water->reshaped); i++) {
        announce_column(system->scene, water->reshaped[i].x, water->reshaped[i].y);
    }
    if (system->ground->has_rooms) {
        flood_tick(system);
    }
    return water_tick_flow(water, error);
}

static bool is_near(const void *state, Cell column) {
    const Flow *flow = ((const Water *)state)->flow;
    return flow && flow_tile_revision(flow, column.x / FLOW_TILE, column.y / FLOW_TILE) > 0;
}

static double depth_in(const void *water, Cell span) {
    return water_depth(water, span);
}

static void register_plugins(Water *water) {
    for (int number = BLOCK_BUILT_IN_COUNT; number < MIN(material_count(), water->material_limit);
         number++) {
        const DioramaMaterial *material = plugin_material(number);
        logic_host_register(water->host, (uint8_t)number,
                            (Logic){material->logic, material->settings, .is_foreign = true});
    }
}

static void *create(Scene *scene, Progress *, Error *error) {
    WaterOptions *options = water_options(&scene->settings);
    const WaterSettings *rules = &options->rules;
    Ground *ground = scene->ground;
    if (!check_places(ground, "water.gauges", rules->gauges, error) ||
        !check_places(ground, "water.springs", rules->springs, error) ||
        !check_places(ground, "water.drains", rules->drains, error)) {
        return nullptr;
    }
    const BlockWorld *blocks = ground->blocks;
    Water *water = water_create(rules, ground->spans, blocks ? blocks->store : nullptr,
                                blocks ? blocks->material_limit : 0, scene->settings.seed);
    if (blocks) {
        register_plugins(water);
    }
    water_take_stock(water);
    ground->water = (GroundWater){false, is_near, depth_in, water};
    SceneWater *system = NEW(SceneWater);
    *system = (SceneWater){scene, ground, options, water};
    return system;
}

static bool check(const Scene *scene, const char *key, Error *error) {
    return strcmp(key, "water.model") != 0 || scene->ground->blocks ||
           water_options(&scene->settings)->rules.model != WATER_BLOCKS ||
           FAIL(error, "%s: this ground is not made of blocks, so its water can only flow", key);
}

// The other systems must be there to follow what this does to the ground.
static bool begin(void *state, Progress *progress, Error *error) {
    SceneWater *system = state;
    Water *water = system->water;
    if (system->scene->settings.resumes) {
        return true;
    }
    place_taps(system, water->settings->springs, BRUSH_SPRING);
    place_taps(system, water->settings->drains, BRUSH_DRAIN);
    if (wants_flow(system) && !start_flowing(system, true, error)) {
        return false;
    }
    const int64_t ticks = (int64_t)(water->settings->head_start * TICKS_PER_SECOND);
    for (int64_t done = 0; done < ticks; done++) {
        if (!progress_check(progress, (size_t)done, (size_t)ticks, error) ||
            !run_water(system, done - ticks, error)) {
            return false;
        }
    }
    water->added = water->removed = 0;
    water_plot_gauges(system, 0);
    return true;
}

static bool tick(void *state, Error *error) {
    SceneWater *system = state;
    const int64_t done = system->scene->tick + 1;
    if (!run_water(system, system->scene->tick, error)) {
        return false;
    }
    if (done % TICKS_A_PLOT_POINT == 0) {
        water_plot_gauges(system, done);
    }
    return true;
}

// Water that is not on blocks, once it flows, flows on.
void water_follow_rules(SceneWater *system) {
    Water *water = system->water;
    Error error;
    if (wants_flow(system) && !water->flow && !start_flowing(system, false, &error)) {
        notice_add(&system->scene->notice, "%s", error.message);
    } else if (!wants_flow(system) && water->flow && water->store) {
        water_stop_flowing(water);
        note_model(system);
    }
    if (wants_flow(system) != (water->flow != nullptr)) {
        system->options->rules.model = water->flow ? WATER_FLOW : WATER_AUTO;
    }
    // What was at rest may not be so under the new rule.
    if (water->flow) {
        flow_stir_all(water->flow);
    }
    if (water->host) { // sand too
        logic_host_wake_all(water->host);
    }
}

static void follow_setting(void *state, const char *key) {
    const SettingsGroup *group;
    if (settings_find(key, &group)->effect == PARAM_LIVE && group->system == &WATER_SYSTEM) {
        water_follow_rules(state);
    }
}

static void follow_edit(void *state, const ColumnEdit *edit) {
    water_follow_edit(((SceneWater *)state)->water, edit->x, edit->y);
}

static void write_state(const void *state, Sink sink) {
    water_write(((const SceneWater *)state)->water, sink);
}

static WaterModel model_of(const Water *water) {
    if (water->flow) {
        return WATER_FLOW;
    }
    return water->store ? WATER_BLOCKS : WATER_AUTO;
}

static bool read_state(void *state, Reader *reader, Error *error) {
    SceneWater *system = state;
    const bool is_good = water_read(system->water, reader, error);
    note_model(system);
    if (wants_flow(system) != (system->water->flow != nullptr)) {
        system->options->rules.model = (int32_t)model_of(system->water);
    }
    system->scene->plot.point_count = 0;
    return is_good;
}

const System WATER_SYSTEM = {
    .name = "water",
    .title = "Water",
    .part = "water",
    .settings_size = sizeof(WaterOptions),
    .groups = WATER_GROUPS,
    .idle_keys = WATER_IDLE_KEYS,
    .key_uses = WATER_KEY_USES,
    .uses_seed = water_uses_seed,
    .check = check,
    .list_omissions = water_list_omissions,
    .verbs = WATER_VERBS,
    .tools = WATER_TOOLS,
    .tool_options = &WATER_TOOL_OPTIONS,
    .create = create,
    .begin = begin,
    .destroy = destroy,
    .tick = tick,
    .follow_setting = follow_setting,
    .follow_edit = follow_edit,
    .version = 1,
    .write = write_state,
    .read = read_state,
    .report = water_report,
    .draw = water_system_draw,
    .inspect = water_inspect,
};
