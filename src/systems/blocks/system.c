// The ground of hex and cube worlds.
#include "grid/block_spans.h"
#include "systems/blocks/state.h"

// Below this many faces a world is cheap enough to draw in full from any distance.
enum { FACES_ALWAYS_DRAWN = 200000, OUTLINE_MOST_CHUNKS = 4096 };

static void destroy(void *state) {
    Blocks *blocks = state;
    spans_destroy(blocks->ground.spans);
    block_world_free(&blocks->world);
    free(blocks);
}

static void *create(Scene *scene, Progress *progress, Error *error) {
    Blocks *blocks = NEW(Blocks);
    blocks->scene = scene;
    if (!blocks_load(&blocks->world, scene, progress, error)) {
        destroy(blocks);
        return nullptr;
    }
    SpanMap *spans = block_spans_create(blocks->world.store);
    blocks->ground = (Ground){&BLOCKS_CALLS, blocks, spans, &blocks->world, .shown_spans = spans};
    scene->ground = &blocks->ground;
    return blocks;
}

static bool uses_seed(const void *state) {
    const Settings *settings = &((const Blocks *)state)->scene->settings;
    if (settings_are_generated(settings)) {
        return blocks_options(settings)->terrain.kind != TERRAIN_EMPTY;
    }
    return !blocks_are_a_model(settings);
}

static void write_state(const void *state, Sink sink) {
    store_write(((const Blocks *)state)->world.store, sink);
}

static bool read_state(void *state, Reader *reader, Error *error) {
    return store_read(((Blocks *)state)->world.store, reader, error);
}

static BlockCensus census_of(Blocks *blocks) {
    const BlockStore *store = blocks->world.store;
    if (blocks->census_revision != store->solid_revision) {
        blocks->census_revision = store->solid_revision;
        blocks->census = store_census(store, BLOCK_FIRST_SOLID, UINT8_MAX);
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

// A box for each chunk hugs a tower or a statue far better than one box for all.
static void outline(void *state, Box **boxes) {
    const BlockWorld *world = &((const Blocks *)state)->world;
    const BlockStore *store = world->store;
    const bool is_small = store_chunk_count(store) <= OUTLINE_MOST_CHUNKS;
    for (size_t i = 0; is_small && i < store_chunk_count(store); i++) {
        const BlockCensus census = store_chunk_census(store, i, BLOCK_WATER, UINT8_MAX);
        if (census.count > 0) {
            arrput(*boxes, block_world_box(world, census.low, census.high));
        }
    }
    if (arrlen(*boxes) == 0) {
        const Cell size = store->size;
        arrput(*boxes,
               block_world_box(world, (Cell){}, (Cell){size.x - 1, size.y - 1, size.z - 1}));
    }
}

// About two layers of faces cross each chunk that is not all of one material.
static bool is_large(Blocks *blocks) {
    const BlockStore *store = blocks->world.store;
    int64_t faces = 0;
    for (size_t i = 0; i < store_chunk_count(store); i++) {
        if (store->chunks[i].materials) {
            faces += 2 * CHUNK_SIZE * CHUNK_SIZE;
        } else if (store->chunks[i].uniform != BLOCK_AIR) {
            faces += CHUNK_SIZE * CHUNK_SIZE / 2;
        }
    }
    return faces > FACES_ALWAYS_DRAWN && 4 * census_of(blocks).count > FACES_ALWAYS_DRAWN;
}

static void draw(void *state, const Drawing *drawing) {
    Blocks *blocks = state;
    BlockWorld *world = &blocks->world;
    if (!world->surfaces) {
        world->surfaces = block_surfaces(world->store);
        world->is_large = is_large(blocks);
    }
    block_world_draw(world, drawing->viewpoint, &blocks->scene->workers, drawing->progress,
                     drawing->stage);
}

// Flowing water fills the blocks that it stands at least halfway up.
static void add_flowing_water(const Ground *ground, BlockStore *store, Cell column, int32_t cut) {
    for (Cell span = column; spans_exists(ground->spans, span); span.z++) {
        const int32_t floor = (int32_t)spans_floor(ground->spans, span);
        const int32_t depth = (int32_t)lround(ground->water.depth(ground->water.state, span));
        const int32_t top = MIN(floor + depth, cut);
        if (top > floor) {
            store_fill(store, (Cell){span.x, span.y, floor}, (Cell){span.x, span.y, top - 1},
                       BLOCK_WATER);
        }
    }
}

static BlockStore *voxelise(void *state, BlockLooks *looks, Error *) {
    const Blocks *blocks = state;
    const Look *look = &blocks->scene->settings.look;
    const GroundWater *water = &blocks->ground.water;
    BlockStore *store = block_world_sliced_copy(&blocks->world, look);
    *looks = blocks->world.looks;
    for (int32_t y = 0; water->flows && y < store->size.y; y++) {
        for (int32_t x = 0; x < store->size.x; x++) {
            if (water->is_near(water->state, (Cell){x, y, 0})) {
                add_flowing_water(&blocks->ground, store, (Cell){x, y, 0},
                                  block_world_cut(&blocks->world, look));
            }
        }
    }
    return store;
}

static void inspect(void *state, const Point *pointer, Status *status) {
    const Pick pick = pointer ? ground_pick(&((const Blocks *)state)->ground, *pointer) : (Pick){};
    if (pick.has_floor) {
        snprintf(status->place, sizeof status->place, "cell %d, %d   height %.1f", pick.cell.x,
                 pick.cell.y, fmax(pick.point.z, 0));
    }
}

const System BLOCKS_SYSTEM = {
    .name = "blocks",
    .title = "Blocks",
    .part = "blocks",
    .worlds = BLOCKS_WORLDS,
    .can_be_sliced = true,
    .settings_size = sizeof(BlocksOptions),
    .groups = BLOCKS_GROUPS,
    .idle_keys = BLOCKS_IDLE_KEYS,
    .uses_seed = uses_seed,
    .formats = BLOCKS_FORMATS,
    .create = create,
    .destroy = destroy,
    .version = 1,
    .write = write_state,
    .read = read_state,
    .report = report,
    .outline = outline,
    .draw = draw,
    .voxelise = voxelise,
    .inspect = inspect,
};
