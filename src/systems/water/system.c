// Water on any ground, under either model.
#include "systems/water/system.h"

#include "scene/plugins.h"
#include "sim/water/brush.h"

enum { TICKS_A_PLOT_POINT = 3 };

static void destroy(void *state) {
    SceneWater *system = state;
    tile_cache_free(&system->tiles);
    tile_cache_free(&system->marks);
    water_destroy(system->water);
    arrfree(system->doors);
    free(system);
}

static void announce_column(void *scene, int32_t x, int32_t y) {
    scene_announce_edit(scene, x, y);
}

static bool wants_flow(const Scene *scene) {
    const Settings *settings = &scene->settings;
    const bool is_fed = settings->fill || settings->water.springs || settings->water.rain > 0 ||
                        settings->flood.cistern > 0;
    return settings->water.model == WATER_FLOW ||
           (settings->water.model == WATER_AUTO && scene->ground.dungeon && is_fed);
}

static void note_model(SceneWater *system) {
    system->era++;
    system->scene->ground.flow = system->water->flow;
}

static bool start_flowing(SceneWater *system, bool with_settings, Error *error) {
    const bool is_good =
        water_start_flowing(system->water, error) &&
        (!system->scene->ground.dungeon || flood_begin(system, with_settings, error)) &&
        flow_check_limit(system->water->flow, error);
    note_model(system);
    return is_good;
}

static bool check_places(const Scene *scene, const char *name, const int32_t *rows, Error *error) {
    const Cell size = scene->ground.blocks
                          ? scene->ground.blocks->size
                          : cell_raised(spans_size(scene->ground.spans), STORE_MAX_SIDE);
    for (ptrdiff_t i = 0; i < arrlen(rows) / 3; i++) {
        const Cell cell = row_cell(rows, i);
        if (!cell_within(cell, size) ||
            spans_find(spans_at(scene->ground.spans, cell.x, cell.y), cell.z * SPAN_UNIT) < 0) {
            return FAIL(error, "%s: %d,%d,%d is outside the ground%s", name, cell.x, cell.y, cell.z,
                        scene->ground.dungeon ? ", or in rock" : "");
        }
    }
    return true;
}

static void place_taps(SceneWater *system, const int32_t *rows, WaterTool tool) {
    for (ptrdiff_t i = 0; i < arrlen(rows) / 3; i++) {
        const Cell cell = row_cell(rows, i);
        const Lattice lattice = spans_lattice(system->water->spans);
        const Dab dab = {
            tool, {lattice_centre_x(lattice, cell), lattice_centre_y(lattice, cell), cell.z}, 0, 0};
        brush_dab(system->water, &dab, announce_column, system->scene);
    }
}

static bool run_water(SceneWater *system, int64_t tick, Error *error) {
    Water *water = system->water;
    water_tick_blocks(water, tick);
    for (ptrdiff_t i = 0; i < arrlen(water->reshaped); i++) {
        scene_announce_edit(system->scene, water->reshaped[i].x, water->reshaped[i].y);
    }
    if (system->scene->ground.dungeon) {
        flood_tick(system);
    }
    return water_tick_flow(water, error);
}

static void plot_gauges(SceneWater *system) {
    const int32_t *gauges = system->water->settings->gauges;
    const int count = (int)MIN(arrlen(gauges) / 3, PLOT_MAX_SERIES);
    double levels[PLOT_MAX_SERIES];
    for (int i = 0; i < count; i++) {
        levels[i] = water_gauge(system->water, row_cell(gauges, i));
    }
    plot_add(&system->plot, levels, count);
}

static void *create(Scene *scene, Progress *progress, Error *error) {
    (void)progress;
    const WaterSettings *settings = &scene->settings.water;
    const GroundView *ground = &scene->ground;
    if (!check_places(scene, "water.gauges", settings->gauges, error) ||
        !check_places(scene, "water.springs", settings->springs, error) ||
        !check_places(scene, "water.drains", settings->drains, error)) {
        return NULL;
    }
    SceneWater *system = NEW(SceneWater);
    system->scene = scene;
    system->water = water_create(settings, ground->spans, ground->blocks, ground->material_limit,
                                 scene->settings.seed);
    for (int number = BLOCK_BUILT_IN_COUNT;
         ground->blocks && number < MIN(material_count(), ground->material_limit); number++) {
        logic_host_register(system->water->host, (uint8_t)number,
                            (Logic){plugin_material(number)->logic,
                                    plugin_material(number)->settings, .is_foreign = true});
    }
    water_take_stock(system->water);
    scene->ground.water = system->water;
    return system;
}

static bool check(const Scene *scene, const char *key, Error *error) {
    return strcmp(key, "water.model") != 0 || !scene->ground.dungeon ||
           scene->settings.water.model != WATER_BLOCKS ||
           FAIL(error, "%s: a dungeon is not made of blocks, so its water can only flow", key);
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
    if (wants_flow(system->scene) && !start_flowing(system, true, error)) {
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
    plot_gauges(system);
    return true;
}

static bool tick(void *state, Error *error) {
    SceneWater *system = state;
    if (!run_water(system, system->scene->tick, error)) {
        return false;
    }
    if (system->scene->tick % TICKS_A_PLOT_POINT == 0) {
        plot_gauges(system);
    }
    return true;
}

// A dungeon's water, once it flows, flows on.
static void follow_settings(SceneWater *system) {
    Scene *scene = system->scene;
    Water *water = system->water;
    Error error;
    if (wants_flow(scene) && !water->flow && !start_flowing(system, false, &error)) {
        notice_add(&scene->notice, "%s", error.message);
    } else if (!wants_flow(scene) && water->flow && water->store) {
        water_stop_flowing(water);
        note_model(system);
    }
    if (wants_flow(scene) != (water->flow != NULL)) {
        scene->settings.water.model = water->flow ? WATER_FLOW : WATER_AUTO;
    }
    // What was at rest may not be so under the new rule.
    if (water->flow) {
        flow_stir_all(water->flow);
    }
    if (water->host) { // sand too
        logic_host_wake_all(water->host);
    }
}

static void obey(void *state, const Command *command) {
    SceneWater *system = state;
    Water *water = system->water;
    const bool is_a_rule =
        strncmp(command->key, "water.", 6) == 0 && strcmp(command->key, "water.overlay") != 0;
    if (command->kind == COMMAND_SET && is_a_rule) {
        follow_settings(system);
    } else if (command->kind == COMMAND_SET_BLOCK && water->store &&
               cell_within(command->cell, water->store->size)) {
        water_set_block(water, command->cell, command->material, command->material == BLOCK_AIR);
        scene_announce_edit(system->scene, command->cell.x, command->cell.y);
    } else if (command->kind == COMMAND_BRUSH && command->tool < WATER_TOOL_COUNT) {
        Point point = command->point;
        if (!water->store) {
            system->scene->settings.water.model = WATER_FLOW;
            follow_settings(system);
            point = scene_dungeon_unlift(system->scene, point);
        }
        brush_dab(water,
                  &(Dab){(WaterTool)command->tool,
                         {point.x, point.y, point.z},
                         command->radius,
                         command->material},
                  announce_column, system->scene);
    }
}

static void follow_edit(void *state, const ColumnEdit *edit) {
    water_follow_edit(((SceneWater *)state)->water, edit->x, edit->y);
}

static void write_state(const void *state, Sink sink) {
    water_write(((const SceneWater *)state)->water, sink);
}

static bool read_state(void *state, Reader *reader, Error *error) {
    SceneWater *system = state;
    const bool is_good = water_read(system->water, reader, error);
    note_model(system);
    if (wants_flow(system->scene) != (system->water->flow != NULL)) {
        system->scene->settings.water.model = system->water->flow    ? WATER_FLOW
                                              : system->water->store ? WATER_BLOCKS
                                                                     : WATER_AUTO;
    }
    system->plot.point_count = 0;
    return is_good;
}

static void report(void *state, json_object *whole) {
    const SceneWater *system = state;
    const Water *water = system->water;
    const int32_t *gauges = water->settings->gauges;
    const bool is_landscape = water->store && !system->scene->settings.file[0];
    if (!is_landscape && !water->flow && !water_volume(water) && !water->added && !water->removed &&
        !gauges) {
        return; // a dry model or dungeon has no water to speak of
    }
    json_object *section = json_put_object(whole, "water");
    json_put_exact(section, "volume", (double)water_volume(water) / FLOW_UNIT);
    json_put_exact(section, "added", (double)water->added / FLOW_UNIT);
    json_put_exact(section, "removed", (double)water->removed / FLOW_UNIT);
    json_put_integer(section, "moving", water_count_moving(water));
    json_object *levels = json_put_array(section, "gauges");
    for (ptrdiff_t i = 0; i < arrlen(gauges) / 3; i++) {
        json_object_array_add(levels, json_from_number(water_gauge(water, row_cell(gauges, i))));
    }
}

static void inspect(void *state, const Point *pointer, Status *status) {
    (void)pointer;
    const SceneWater *system = state;
    const Water *water = system->water;
    const int32_t overlay = water->settings->overlay;
    status->plot = system->plot;
    if (arrlen(water->settings->gauges) / 3 > PLOT_MAX_SERIES) {
        snprintf(status->plot.title, sizeof status->plot.title,
                 "Levels at %d of %td gauges, last 30 s", PLOT_MAX_SERIES,
                 arrlen(water->settings->gauges) / 3);
    } else {
        snprintf(status->plot.title, sizeof status->plot.title, "Levels at the gauges, last 30 s");
    }
    if (overlay == OVERLAY_SPEED && water->flow) {
        status->legend = (Legend){"Speed, cells a second", OVERLAY_MOST_SPEED};
    } else if (overlay != OVERLAY_NONE && (water->flow || water->store)) {
        status->legend = (Legend){
            overlay == OVERLAY_DEPTH && water->flow ? "Depth, blocks" : "Pressure, blocks of water",
            overlay_most_depth(!water->store)};
    }
}

const System WATER_SYSTEM = {
    .worlds = WORLDS_WITH_GROUND,
    .part = "water",
    .create = create,
    .check = check,
    .begin = begin,
    .destroy = destroy,
    .tick = tick,
    .obey = obey,
    .follow_edit = follow_edit,
    .write = write_state,
    .read = read_state,
    .report = report,
    .draw = water_system_draw,
    .inspect = inspect,
};
