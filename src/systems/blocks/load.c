// Where blocks come from: a seed, a heightmap, a model or a save; and then `ground.fill`.
#include "format/model/vox.h"
#include "format/terrain/heightmap.h"
#include "grid/cell_stream.h"
#include "scene/fill.h"
#include "scene/plugins.h"
#include "systems/blocks/state.h"

static void init_looks(BlockWorld *world) {
    block_looks_init(&world->looks);
    world->material_limit = material_count();
    for (int number = BLOCK_BUILT_IN_COUNT; number < material_count(); number++) {
        Material *look = &world->looks.palette.materials[number];
        *look = material_block(plugin_material(number)->colour);
        look->glow = plugin_material(number)->glow;
        look->grain = 0.2F;
    }
}

static BlockStore *create_as_stored(Bytes state, Lattice lattice, Error *error) {
    Reader reader = {state, false};
    reader_u32(&reader); // the lattice, which is checked when the blocks are read
    const Cell size = reader_cell(&reader);
    const bool is_possible = MIN(size.x, MIN(size.y, size.z)) > 0 &&
                             MAX(size.x, MAX(size.y, size.z)) <= STORE_MAX_SIDE &&
                             (int64_t)size.x * size.y * size.z <= TERRAIN_MAX_BLOCKS;
    if (!is_possible) {
        error_set(error, "the stored blocks are damaged");
        return nullptr;
    }
    return store_create(lattice, size);
}

// A model is read for a save too, since its colours are no part of the state.
static BlockStore *read_model(BlockWorld *world, Scene *scene, Progress *progress, Error *error) {
    world->looks.is_smooth = true;
    BlockStore *store =
        vox_read(scene->ground_file, blocks_options(&scene->settings)->model, &world->looks,
                 &world->material_limit, progress, &scene->reading, error);
    notice_join(&scene->notice, &scene->reading);
    return store;
}

static BlockStore *make_store(BlockWorld *world, Scene *scene, Progress *progress, Error *error) {
    const Settings *settings = &scene->settings;
    const BlocksOptions *options = blocks_options(settings);
    const Lattice lattice = blocks_lattice(settings);
    if (blocks_are_a_model(settings)) {
        return read_model(world, scene, progress, error);
    }
    if (settings->resumes) {
        return create_as_stored(scene->stored_state, lattice, error);
    }
    if (settings_are_generated(settings)) {
        return terrain_generate(&options->terrain, nullptr, lattice, settings->seed, progress,
                                error);
    }
    BlockStore *store = nullptr;
    Heightmap map = options->heightmap;
    if (heightmap_read(scene->ground_file, &map, error)) {
        store = terrain_generate(&options->terrain, &map, lattice, settings->seed, progress, error);
    }
    free(map.samples);
    return store;
}

static bool check_box(const BlockWorld *world, FillBox box, ptrdiff_t number, Error *error) {
    const Cell size = world->store->size;
    if (!cell_within(box.high, size)) {
        return FAIL(error,
                    "ground.fill: entry %td reaches %d,%d,%d, outside a ground of size %d,%d,%d",
                    number, box.high.x, box.high.y, box.high.z, size.x, size.y, size.z);
    }
    return box.material < world->material_limit ||
           FAIL(error,
                "ground.fill: entry %td: the model has so many colours that no material is left "
                "for %s",
                number, MATERIAL_NAMES[box.material]);
}

bool blocks_load(BlockWorld *world, Scene *scene, Progress *progress, Error *error) {
    const Settings *settings = &scene->settings;
    init_looks(world);
    world->is_from_file = !settings_are_generated(settings);
    world->store = make_store(world, scene, progress, error);
    if (!world->store) {
        return false;
    }
    world->looks.first_own = world->material_limit;
    for (ptrdiff_t i = 0; i < fill_count(settings); i++) {
        const FillBox box = fill_box(settings, i);
        if (!check_box(world, box, i + 1, error)) {
            return false;
        }
        if (!settings->resumes) {
            store_fill(world->store, box.low, box.high, (uint8_t)box.material);
        }
        world->looks.is_smooth &= box.material < BLOCK_FIRST_SOLID;
    }
    return true;
}
