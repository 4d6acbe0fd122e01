// Block water, on hex and cube worlds.
#include "scene/system.h"

typedef struct BlockWater {
    Scene *scene;
    Water *water;
    TileCache cache;
    BlockView view;
    Palette pressure_palette;
} BlockWater;

static Cell gauge_at(const WaterSettings *settings, ptrdiff_t index) {
    const int32_t *row = settings->gauges + 3 * index;
    return (Cell){row[0], row[1], row[2]};
}

static void *create(Scene *scene, Progress *progress, Error *error) {
    (void)progress;
    const WaterSettings *settings = &scene->settings.water;
    const Cell size = scene->ground.blocks->size;
    for (ptrdiff_t i = 0; i < arrlen(settings->gauges) / 3; i++) {
        const Cell gauge = gauge_at(settings, i);
        if (!cell_within(gauge, size)) {
            error_set(error, "water.gauges: %d,%d,%d is outside a ground of size %d,%d,%d", gauge.x,
                      gauge.y, gauge.z, size.x, size.y, size.z);
            return NULL;
        }
    }
    BlockWater *system = NEW(BlockWater);
    system->scene = scene;
    system->water = water_create(scene->ground.blocks, settings, scene->ground.material_limit,
                                 scene->settings.seed);
    pressure_palette_init(&system->pressure_palette);
    return system;
}

static void destroy(void *state) {
    BlockWater *system = state;
    tile_cache_free(&system->cache);
    water_destroy(system->water);
    free(system);
}

static bool tick(void *state, Error *error) {
    (void)error;
    BlockWater *system = state;
    water_tick(system->water, system->scene->tick);
    return true;
}

static void obey(void *state, const Command *command) {
    if (command->kind == COMMAND_SET) { // blocks at rest may not be so under the new rule
        logic_host_wake_all(((BlockWater *)state)->water->host);
    }
}

static void follow_edit(void *state, const GroundEdit *edit) {
    water_note_edit(((BlockWater *)state)->water, edit->cell, edit->old_material);
}

static void write_state(const void *state, Sink sink) {
    water_write(((const BlockWater *)state)->water, sink);
}

static bool read_state(void *state, Reader *reader, Error *error) {
    return water_read(((BlockWater *)state)->water, reader, error);
}

static void report(void *state, json_object *whole) {
    const BlockWater *system = state;
    const Water *water = system->water;
    const WaterSettings *settings = water->settings;
    if (system->scene->settings.file[0] && !water->volume && !water->added && !water->removed &&
        !settings->gauges) {
        return; // a dry model has no water to speak of
    }
    json_object *section = json_put_object(whole, "water");
    json_put_integer(section, "volume", water->volume);
    json_put_integer(section, "added", water->added);
    json_put_integer(section, "removed", water->removed);
    json_put_integer(section, "moving", logic_host_count_awake(water->host, BLOCK_WATER));
    json_object *gauges = json_put_array(section, "gauges");
    for (ptrdiff_t i = 0; i < arrlen(settings->gauges) / 3; i++) {
        json_object_array_add(gauges,
                              json_from_number(water_gauge(water, system->scene->ground.spans,
                                                           gauge_at(settings, i))));
    }
}

static void want(void *state, Tile tile, double cell_pixels) {
    (void)cell_pixels;
    BlockWater *system = state;
    const BlockStore *store = system->view.store;
    const bool slides =
        tile.level == 0 &&
        logic_host_arrivals(system->water->host, store_chunk_index(store, tile.place));
    const uint64_t manner = 2U * slides + system->water->settings->show_pressure;
    tile_cache_want(&system->cache, tile,
                    stamp_with(4 * block_view_stamp(&system->view, tile) + manner,
                               block_tile_revision(store, tile, false)));
}

static TileMeshes build(const void *state, Workbench *bench, Tile tile, uint64_t stamp) {
    (void)stamp;
    const BlockWater *system = state;
    return (TileMeshes){{mesh_water_blocks(bench, &system->view, tile, system->water->host,
                                           system->water->settings->show_pressure)}};
}

static void draw(void *state, const Drawing *drawing) {
    BlockWater *system = state;
    Scene *scene = system->scene;
    system->view = scene_block_view(scene, drawing->viewpoint);
    if (system->water->volume > 0) {
        const TileLayer layer = scene_block_layer(scene, drawing->viewpoint);
        tile_layer_select(&layer, drawing->viewpoint, want, system);
    }
    const Palette *palette = system->water->settings->show_pressure ? &system->pressure_palette
                                                                    : &scene->ground.looks->palette;
    tile_cache_stage(&system->cache, &(TileJob){build, system, &scene->workshop, drawing->progress},
                     drawing->stage, stage_add_palette(drawing->stage, palette));
}

const System WATER_SYSTEM = {
    .worlds = 1 << WORLD_HEX | 1 << WORLD_CUBE,
    .create = create,
    .destroy = destroy,
    .tick = tick,
    .obey = obey,
    .follow_edit = follow_edit,
    .write = write_state,
    .read = read_state,
    .report = report,
    .draw = draw,
};
