// The ground of hex and cube worlds.
#include "scene/system.h"
#include "format/model/vox.h"
#include "format/terrain/heightmap.h"
#include "grid/block_spans.h"
#include "scene/plugins.h"

// Below this many faces a world is cheap enough to draw in full from any distance.
enum { FACES_ALWAYS_DRAWN = 200000, OUTLINE_MOST_CHUNKS = 4096 };

typedef struct Blocks {
    Scene *scene;
    BlockStore *store;
    BlockLooks looks;
    TileCache cache;
    BlockCensus census;
    uint64_t census_revision;
} Blocks;

static void destroy(void *state) {
    Blocks *blocks = state;
    tile_cache_free(&blocks->cache);
    free(blocks->scene->ground.surfaces);
    spans_destroy(blocks->scene->ground.spans);
    store_destroy(blocks->store);
    free(blocks);
}

static bool fill_boxes(BlockStore *store, const int32_t *fill, int material_limit, Error *error) {
    for (ptrdiff_t i = 0; i < arrlen(fill) / FILL_WIDTH; i++) {
        const int32_t *row = fill + i * FILL_WIDTH;
        const Cell from = {row[0], row[1], row[2]};
        const Cell to = {row[3], row[4], row[5]};
        const Cell high = cell_max(from, to);
        if (!cell_within(high, store->size)) {
            return FAIL(
                error, "ground.fill: entry %td reaches %d,%d,%d, outside a ground of size %d,%d,%d",
                i + 1, high.x, high.y, high.z, store->size.x, store->size.y, store->size.z);
        }
        if (row[6] >= material_limit) {
            return FAIL(error,
                        "ground.fill: entry %td: the model has so many colours that no material is "
                        "left for %s",
                        i + 1, MATERIAL_NAMES[row[6]]);
        }
        store_fill(store, cell_min(from, to), high, (uint8_t)row[6]);
    }
    return true;
}

static BlockStore *load(Blocks *blocks, Progress *progress, Error *error) {
    Scene *scene = blocks->scene;
    const Settings *settings = &scene->settings;
    const Lattice lattice = settings->world == WORLD_HEX ? LATTICE_HEX : LATTICE_SQUARE;
    if (!settings->file[0]) {
        return terrain_generate(&settings->terrain, NULL, lattice, settings->seed, progress, error);
    }

    BlockStore *store = NULL;
    Heightmap map = settings->heightmap;
    blocks->looks.is_smooth = strcmp(settings->format, "vox") == 0;
    if (blocks->looks.is_smooth) {
        store = vox_read(scene->ground_file, settings->model, &blocks->looks,
                         &scene->ground.material_limit, progress, &scene->reading, error);
        notice_join(&scene->notice, &scene->reading);
    } else if (heightmap_read(scene->ground_file, &map, error)) {
        store =
            terrain_generate(&settings->terrain, &map, lattice, settings->seed, progress, error);
    }
    free(map.samples);

    return store;
}

static void *create(Scene *scene, Progress *progress, Error *error) {
    const Settings *settings = &scene->settings;
    GroundView *ground = &scene->ground;
    Blocks *blocks = NEW(Blocks);
    blocks->scene = scene;
    block_looks_init(&blocks->looks);
    ground->material_limit = material_count();
    for (int number = BLOCK_BUILT_IN_COUNT; number < material_count(); number++) {
        Material *look = &blocks->looks.palette.materials[number];
        *look = material_block(plugin_material(number)->colour);
        look->glow = plugin_material(number)->glow;
        look->grain = 0.2F;
    }
    blocks->store = load(blocks, progress, error);
    if (!blocks->store ||
        !fill_boxes(blocks->store, settings->fill, ground->material_limit, error)) {
        destroy(blocks);
        return NULL;
    }
    for (ptrdiff_t i = FILL_WIDTH - 1; i < arrlen(settings->fill); i += FILL_WIDTH) {
        blocks->looks.is_smooth &= settings->fill[i] < BLOCK_FIRST_SOLID;
    }
    blocks->looks.first_own = ground->material_limit;
    ground->blocks = blocks->store;
    ground->looks = &blocks->looks;
    ground->spans = block_spans_create(blocks->store);
    return blocks;
}

static void write_state(const void *state, Sink sink) {
    store_write(((const Blocks *)state)->store, sink);
}

static bool read_state(void *state, Reader *reader, Error *error) {
    return store_read(((Blocks *)state)->store, reader, error);
}

static BlockCensus census_of(Blocks *blocks) {
    if (blocks->census_revision != blocks->store->solid_revision) {
        blocks->census_revision = blocks->store->solid_revision;
        blocks->census = store_census(blocks->store, BLOCK_FIRST_SOLID, UINT8_MAX);
    }
    return blocks->census;
}

static void report(void *state, json_object *whole) {
    const BlockCensus census = census_of(state);
    const int64_t any = census.count > 0;
    json_object *section = json_put_object(whole, "blocks");
    json_put_integer(section, "count", census.count);
    json_put_integers(section, "size",
                      (int64_t[]){census.high.x - census.low.x + any,
                                  census.high.y - census.low.y + any,
                                  census.high.z - census.low.z + any},
                      3);
}

static Box box_of(const BlockStore *store, Cell low, Cell high) {
    const double pitch = lattice_row_pitch(store->lattice);
    const double shift = store->lattice == LATTICE_HEX ? 0.5 : 0;
    return (Box){{low.x, low.y * pitch, low.z},
                 {high.x + 1 + shift, (high.y + 1) * pitch, high.z + 1}};
}

// A box for each chunk hugs a tower or a statue far better than one box for all.
static void outline(void *state, Box **boxes) {
    const BlockStore *store = ((const Blocks *)state)->store;
    const bool is_small = store_chunk_count(store) <= OUTLINE_MOST_CHUNKS;
    for (size_t i = 0; is_small && i < store_chunk_count(store); i++) {
        const BlockCensus census = store_chunk_census(store, i, BLOCK_WATER, UINT8_MAX);
        if (census.count > 0) {
            arrput(*boxes, box_of(store, census.low, census.high));
        }
    }
    if (arrlen(*boxes) == 0) {
        const Cell size = store->size;
        arrput(*boxes, box_of(store, (Cell){0}, (Cell){size.x - 1, size.y - 1, size.z - 1}));
    }
}

BlockView scene_block_view(const Scene *scene, const Viewpoint *viewpoint) {
    const bool is_cut =
        !isnan(viewpoint->look.slice) && viewpoint->camera.projection != PROJECTION_WALK;
    const int32_t height = scene->ground.blocks->size.z;
    return (BlockView){scene->ground.blocks, scene->ground.looks,
                       is_cut ? MIN((int32_t)ceil(viewpoint->look.slice), height) : height,
                       scene->ground.surfaces};
}

TileLayer scene_block_layer(const Scene *scene, const Viewpoint *viewpoint) {
    static const double COARSE_PIXELS[] = {
        [QUALITY_DRAFT] = 4.5, [QUALITY_GOOD] = 3, [QUALITY_BEST] = 1.5};
    const BlockStore *store = scene->ground.blocks;
    const Cell size = store->size;
    const Cell last = {size.x - 1, size.y - 1, size.z - 1};
    return (TileLayer){box_of(store, (Cell){0}, last),
                       {1, lattice_row_pitch(store->lattice), 1},
                       size,
                       scene->ground.is_large ? COARSE_PIXELS[viewpoint->quality] : 0,
                       0};
}

uint64_t block_view_stamp(const BlockView *view, Tile tile) {
    const int32_t bottom = tile_origin(tile).z;
    return (uint64_t)CLAMP(view->cut - bottom, 0, tile_side(tile) + 1);
}

typedef struct Solids {
    TileCache *cache;
    BlockView view;
} Solids;

static void want(void *context, Tile tile, double cell_pixels) {
    (void)cell_pixels;
    const Solids *solids = context;
    tile_cache_want(solids->cache, tile,
                    stamp_with(block_view_stamp(&solids->view, tile),
                               block_tile_revision(solids->view.store, tile, true)));
}

static TileMeshes build(const void *view, Workbench *bench, Tile tile, uint64_t stamp) {
    (void)stamp;
    return mesh_solid_blocks(bench, view, tile);
}

// In a picture, none of a model's colours is so black that its shape cannot be seen.
static void lift_blacks(Palette *palette, int first) {
    for (int number = first; number < PALETTE_SIZE; number++) {
        float *colour = palette->materials[number].colour;
        for (int channel = 0; channel < 3; channel++) {
            colour[channel] = fmaxf(colour[channel], 0.012F);
        }
    }
}

void scene_draw_solids(Scene *scene, TileCache *cache, const Drawing *drawing) {
    Solids solids = {cache, scene_block_view(scene, drawing->viewpoint)};
    const TileLayer layer = scene_block_layer(scene, drawing->viewpoint);
    tile_layer_select(&layer, drawing->viewpoint, want, &solids);
    Palette palette = scene->ground.looks->palette;
    if (scene->ground_file.size > 0 && scene->purpose != PURPOSE_MODEL) {
        lift_blacks(&palette, scene->ground.material_limit);
    }
    tile_cache_stage(cache, &(TileJob){build, &solids.view, &scene->workshop, drawing->progress},
                     drawing->stage, stage_add_palette(drawing->stage, &palette));
}

// About two layers of faces cross each chunk that is not all of one material.
static bool is_large(Blocks *blocks) {
    const BlockStore *store = blocks->store;
    int64_t faces = 0;
    for (size_t i = 0; i < store_chunk_count(store); i++) {
        faces += store->chunks[i].materials ? 2 * CHUNK_SIZE * CHUNK_SIZE
                 : store->chunks[i].uniform ? CHUNK_SIZE * CHUNK_SIZE / 2
                                            : 0;
    }
    return faces > FACES_ALWAYS_DRAWN && 4 * census_of(blocks).count > FACES_ALWAYS_DRAWN;
}

static void draw(void *state, const Drawing *drawing) {
    Blocks *blocks = state;
    Scene *scene = blocks->scene;
    if (!scene->ground.surfaces) {
        scene->ground.surfaces = block_surfaces(blocks->store);
        scene->ground.is_large = is_large(blocks);
    }
    scene_draw_solids(scene, &blocks->cache, drawing);
}

static int32_t sliced_height(const Scene *scene) {
    return scene_block_view(scene, &(Viewpoint){.look = scene->settings.look}).cut;
}

BlockStore *scene_copy_sliced_blocks(const Scene *scene) {
    BlockStore *store = store_copy(scene->ground.blocks);
    const Cell size = store->size;
    if (sliced_height(scene) < size.z) {
        store_fill(store, (Cell){0, 0, sliced_height(scene)},
                   (Cell){size.x - 1, size.y - 1, size.z - 1}, BLOCK_AIR);
    }
    return store;
}

// Flowing water fills the blocks that it stands at least halfway up.
static BlockStore *voxelise(void *state, BlockLooks *looks, Error *error) {
    (void)error;
    const Blocks *blocks = state;
    const GroundView *ground = &blocks->scene->ground;
    BlockStore *store = scene_copy_sliced_blocks(blocks->scene);
    const int32_t height = sliced_height(blocks->scene);
    *looks = blocks->looks;
    for (int32_t i = 0; ground->flow && i < store->size.x * store->size.y; i++) {
        Cell span = {i % store->size.x, i / store->size.x, 0};
        for (; flow_tile_revision(ground->flow, span.x / FLOW_TILE, span.y / FLOW_TILE) &&
               span.z < spans_at(ground->spans, span.x, span.y).count;
             span.z++) {
            const int32_t floor = (int32_t)spans_floor(ground->spans, span);
            const int32_t top =
                MIN(floor + (int32_t)lround(water_depth(ground->water, span)), height);
            if (top > floor) {
                store_fill(store, (Cell){span.x, span.y, floor}, (Cell){span.x, span.y, top - 1},
                           BLOCK_WATER);
            }
        }
    }
    return store;
}

static void inspect(void *state, const Point *pointer, Status *status) {
    const Blocks *blocks = state;
    if (pointer) {
        Cell cell = lattice_cell_at(blocks->store->lattice, pointer->x, pointer->y);
        cell.z = (int32_t)lround(pointer->z);
        status->has_hovered_cell = cell_within((Cell){cell.x, cell.y, 0}, blocks->store->size);
        status->hovered_cell = cell;
    }
}

const System BLOCKS_SYSTEM = {
    .worlds = WORLDS_OF_BLOCKS,
    .part = "blocks",
    .create = create,
    .destroy = destroy,
    .write = write_state,
    .read = read_state,
    .report = report,
    .outline = outline,
    .draw = draw,
    .voxelise = voxelise,
    .inspect = inspect,
};
