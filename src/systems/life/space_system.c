// Life in three dimensions. It is drawn as a block world, so only exposed faces are meshed.
#include "systems/life/mesh/pores.h"
#include "systems/life/state.h"

enum { MOST_CELLS_DRAWN_WITH_PORES = 20000 };

static const World WORLDS[] = {{"life3d", .has_voxels = true}, {}};
static const SettingsGroup GROUPS[] = {{&SPACE_PARAMS, .continues_section = true}, {}};

typedef struct SpaceWorld {
    Scene *scene;
    Space *space;
    BlockWorld blocks;
    bool is_store_stale, are_pores_filled;
} SpaceWorld;

static void *create(Scene *scene, Progress *, Error *error) {
    const Settings *settings = &scene->settings;
    SpaceSettings start = *(const SpaceSettings *)settings_part(settings, &SPACE_SYSTEM);
    if (settings->resumes) {
        start.soup_side = 0;
    }
    Space *space = space_start(&start, life_options(settings)->start.rule, settings->seed, error);
    if (!space) {
        return nullptr;
    }
    SpaceWorld *world = NEW(SpaceWorld);
    *world = (SpaceWorld){scene, space, .is_store_stale = true};
    BlockWorld *blocks = &world->blocks;
    blocks->store = store_create(LATTICE_SQUARE, (Cell){space->side, space->side, space->side});
    blocks->is_large = space->side > 96;
    block_looks_init(&blocks->looks);
    life_space_palette_init(&blocks->looks.palette);
    blocks->looks.is_smooth = true;
    return world;
}

static void destroy(void *state) {
    SpaceWorld *world = state;
    block_world_free(&world->blocks);
    space_destroy(world->space);
    free(world);
}

static bool tick(void *state, Error *) {
    SpaceWorld *world = state;
    space_step(world->space);
    plot_add(&world->scene->plot, (double)world->space->generation,
             (double[]){(double)world->space->population}, 1);
    world->is_store_stale = true;
    return true;
}

static void write_state(const void *state, Sink sink) {
    space_write(((const SpaceWorld *)state)->space, sink);
}

static bool read_state(void *state, Reader *reader, Error *error) {
    SpaceWorld *world = state;
    world->is_store_stale = true;
    world->scene->plot.point_count = 0;
    return space_read(world->space, reader, error);
}

static void report(void *state, json_object *whole) {
    const Space *space = ((const SpaceWorld *)state)->space;
    char rule[SPACE_RULE_TEXT_SIZE];
    space_rule_format(&space->rule, rule);
    json_object *section = json_put_object(whole, "life");
    json_put_integer(section, "generation", space->generation);
    json_put_integer(section, "population", space->population);
    json_put_text(section, "rule", rule);
    json_put_integers(section, "size",
                      (int64_t[]){space->end.x - space->low.x, space->end.y - space->low.y,
                                  space->end.z - space->low.z},
                      3);
}

static void outline(void *state, Box **boxes) {
    const double side = ((const SpaceWorld *)state)->space->side;
    arrput(*boxes, ((Box){{0, 0, 0}, {side, side, side}}));
}

// Shades go by the distance from the middle, which shows depth. There are few, so that faces merge.
static void paint_row(const Space *space, uint8_t *shown, Cell first, int32_t length,
                      uint8_t *restrict materials) {
    const uint8_t *cells = space_row(space, shown, first.y, first.z) + first.x;
    const float middle = (float)(space->side - 1) / 2;
    const float aside = ((float)first.y - middle) * ((float)first.y - middle) +
                        ((float)first.z - middle) * ((float)first.z - middle);
    const float scale = 30.0F / (float)space->side;
    for (int32_t x = 0; x < length; x++) {
        const float along = (float)(first.x + x) - middle;
        const int shade =
            MIN(4 * (int)(scale * sqrtf(aside + along * along)), LIFE_LAYER_SHADES - 1);
        materials[x] = cells[x] ? (uint8_t)(LIFE_FIRST_LAYER + shade) : BLOCK_AIR;
    }
}

static void copy_chunk(const SpaceWorld *world, uint8_t *shown, size_t chunk) {
    const Space *space = world->space;
    BlockStore *store = world->blocks.store;
    const Cell origin = store_chunk_origin(store, chunk);
    const Cell extent = store_chunk_extent(store, chunk);
    const Cell last = {origin.x + extent.x - 1, origin.y + extent.y - 1, origin.z + extent.z - 1};
    const Cell from = cell_max(origin, space->low);
    const bool has_cells = cell_within(from, space->end) && cell_equal(cell_min(from, last), from);
    if (!has_cells && !store->chunks[chunk].materials && !store->chunks[chunk].uniform) {
        return;
    }
    uint8_t *materials = store_open_chunk(store, chunk);
    bool has_changed = false;
    for (int32_t z = origin.z; z <= last.z; z++) {
        for (int32_t y = origin.y; y <= last.y; y++) {
            const Cell first = {origin.x, y, z};
            uint8_t row[CHUNK_SIZE];
            paint_row(space, shown, first, extent.x, row);
            has_changed |= memcmp(materials + index_in_chunk(first), row, (size_t)extent.x) != 0;
            memcpy(materials + index_in_chunk(first), row, (size_t)extent.x);
        }
    }
    if (has_changed) {
        store_mark_changed(store, origin, last, true);
    }
}

static void update_store(SpaceWorld *world, bool fills_pores) {
    if (world->is_store_stale || fills_pores != world->are_pores_filled) {
        uint8_t *filled = fills_pores ? space_with_pores_filled(world->space) : nullptr;
        world->are_pores_filled = fills_pores;
        world->is_store_stale = false;
        world->blocks.store->revision++;
#pragma omp parallel for schedule(dynamic)
        for (size_t chunk = 0; chunk < store_chunk_count(world->blocks.store); chunk++) {
            copy_chunk(world, filled ? filled : world->space->cells, chunk);
        }
        free(filled);
    }
}

static BlockStore *voxelise(void *state, BlockLooks *looks, Error *) {
    SpaceWorld *world = state;
    update_store(world, false);
    *looks = world->blocks.looks;
    return block_world_sliced_copy(&world->blocks, &world->scene->settings.look);
}

static void draw(void *state, const Drawing *drawing) {
    SpaceWorld *world = state;
    update_store(world, world->space->population > MOST_CELLS_DRAWN_WITH_PORES &&
                            isnan(drawing->viewpoint->look.slice) &&
                            drawing->viewpoint->purpose == PURPOSE_PICTURE);
    block_world_draw(&world->blocks, drawing->viewpoint, &world->scene->workers, drawing->progress,
                     drawing->stage);
    drawing->stage->bounds = box_union(
        drawing->stage->bounds, block_world_layer(&world->blocks, drawing->viewpoint).bounds);
}

static void inspect(void *state, const Point *pointer, Status *status) {
    if (pointer) {
        snprintf(status->place, sizeof status->place, "cell %.0f, %.0f   height %.1f",
                 floor(fmax(pointer->x, 0)), floor(fmax(pointer->y, 0)), fmax(pointer->z, 0));
    }
    show_population(((const SpaceWorld *)state)->scene, &status->plot);
}

const System SPACE_SYSTEM = {
    .name = "life3d",
    .title = "Life",
    .part = "life",
    .worlds = WORLDS,
    .can_be_sliced = true,
    .settings_size = sizeof(SpaceSettings),
    .groups = GROUPS,
    .uses_seed = system_always,
    .create = create,
    .destroy = destroy,
    .tick = tick,
    .version = 1,
    .write = write_state,
    .read = read_state,
    .report = report,
    .outline = outline,
    .draw = draw,
    .voxelise = voxelise,
    .inspect = inspect,
};
