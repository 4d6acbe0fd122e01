#include "sim/terrain/terrain.h"

#include "base/memory.h"
#include "sim/terrain/landform.h"

static_assert(COUNT_OF(((const char *[]){BLOCK_NAMES})) == BLOCK_BUILT_IN_COUNT,
              "every material has a name");

static const char *const KINDS[] = {"empty", "hills",  "island", "canyon",
                                    "caves", "valley", "river",  nullptr};

#define FIELD(name) offsetof(TerrainSettings, name)
static const Param PARAMS[] = {
    {"ground.terrain", PARAM_CHOICE, FIELD(kind), "hills", "The landscape to start from",
     .choices = KINDS},
    {"ground.size", PARAM_INT, FIELD(size), "56,56,24", "Width, depth and height in blocks", 1,
     STORE_MAX_SIDE, .usual_max = 256, .count = 3},
    {"ground.roughness", PARAM_NUMBER, FIELD(roughness), "0.5", "How bumpy the hills are", 0, 1},
    {"ground.trees", PARAM_NUMBER, FIELD(trees), "0.5", "How thickly trees grow", 0, 1},
};
const ParamTable TERRAIN_PARAMS = PARAM_TABLE(PARAMS);

static const Param MAP_PARAMS[] = {
    {"ground.height", PARAM_INT, offsetof(Heightmap, height), "24",
     "How many blocks high a heightmap's white is; black is 1", 1, 1000, .usual_max = 256},
    {"ground.sea_level", PARAM_INT, offsetof(Heightmap, sea_level), "0",
     "The height up to which a heightmap is under water", 0, 1000, .usual_max = 256},
};
const ParamTable HEIGHTMAP_PARAMS = PARAM_TABLE(MAP_PARAMS);

enum { HEADROOM = 8 }; // over a heightmap, to build and pour in

static uint8_t material_at(const Column *column, int32_t z) {
    static const uint8_t STRATA[] = {BLOCK_SHALE, BLOCK_SHALE, BLOCK_STONE, BLOCK_STONE,
                                     BLOCK_CLAY,  BLOCK_STONE, BLOCK_STONE, BLOCK_STONE};
    if (z >= column->height || (z >= column->hollow_from && z < column->hollow_to)) {
        return z < (z >= column->height ? column->water_level : column->hollow_water_level)
                   ? BLOCK_WATER
                   : BLOCK_AIR;
    }
    const int32_t depth = column->height - 1 - z;
    if (depth == 0) {
        return column->cover;
    }
    if (depth <= 2 && column->cover == BLOCK_GRASS) {
        return BLOCK_SOIL;
    }
    // Sand under a step would slide out from the start.
    return depth == 1 && column->cover != BLOCK_SAND
               ? column->cover
               : STRATA[(uint32_t)(z + column->fold) % COUNT_OF(STRATA)];
}

// Fills the stack of chunks that starts with chunk `first`.
static void fill_stack(const Landform *landform, BlockStore *store, size_t first) {
    const Cell origin = store_chunk_origin(store, first);
    const int32_t width = MIN(CHUNK_SIZE, store->size.x - origin.x);
    const int32_t depth = MIN(CHUNK_SIZE, store->size.y - origin.y);
    Column columns[CHUNK_SIZE][CHUNK_SIZE];
    int32_t top = 0;
    for (int32_t y = 0; y < depth; y++) {
        for (int32_t x = 0; x < width; x++) {
            columns[y][x] = landform_column(landform, origin.x + x, origin.y + y);
            top = MAX(top, MAX(columns[y][x].height, columns[y][x].water_level));
        }
    }
    for (int32_t base = 0; base < top; base += CHUNK_SIZE) {
        const size_t index = store_chunk_index(store, chunk_of(cell_raised(origin, base)));
        uint8_t *materials = store_open_chunk(store, index);
        for (int32_t z = base; z < MIN(base + CHUNK_SIZE, top); z++) {
            for (int32_t y = 0; y < depth; y++) {
                for (int32_t x = 0; x < width; x++) {
                    materials[index_in_chunk((Cell){x, y, z})] = material_at(&columns[y][x], z);
                }
            }
        }
        store_close_chunk(store, index);
    }
}

static void grow_into_air(BlockStore *store, Cell cell, uint8_t material) {
    if (cell_within(cell, store->size) && store_material(store, cell) == BLOCK_AIR) {
        store_set(store, cell, (Block){material, 0});
    }
}

static void grow_tree(BlockStore *store, Cell foot, Random *random) {
    const int32_t trunk = random_between(random, 1, 2);
    const int32_t crown = random_between(random, 1, 2);
    if (foot.z + trunk + crown >= store->size.z) {
        return;
    }
    for (int32_t z = 0; z <= trunk + crown; z++) {
        const Cell cell = cell_raised(foot, z);
        grow_into_air(store, cell, z < trunk ? BLOCK_WOOD : BLOCK_LEAVES);
        for (int side = 0; z >= trunk && z < trunk + crown && side < lattice_sides(store->lattice);
             side++) {
            if (z == trunk || random_chance(random, 0.6F)) {
                grow_into_air(store, lattice_neighbour(store->lattice, cell, side), BLOCK_LEAVES);
            }
        }
    }
}

static void plant_trees(const Landform *landform, BlockStore *store) {
    enum { PITCH = 6 };
    for (int32_t y = 1; y + PITCH - 2 < store->size.y; y += PITCH) {
        for (int32_t x = 1; x + PITCH - 2 < store->size.x; x += PITCH) {
            Random random = random_at(landform->random, x, y);
            Cell foot = {x, y, 0};
            foot.x += random_below(&random, PITCH - 2);
            foot.y += random_below(&random, PITCH - 2);
            const Column column = landform_column(landform, foot.x, foot.y);
            if (column.may_have_tree && random_chance(&random, (float)landform->settings->trees)) {
                grow_tree(store, cell_raised(foot, column.height), &random);
            }
        }
    }
}

BlockStore *terrain_generate(const TerrainSettings *settings, const Heightmap *heightmap,
                             Lattice lattice, uint64_t seed, Progress *progress, Error *error) {
    const Cell size = heightmap ? (Cell){heightmap->width, heightmap->depth,
                                         MAX(heightmap->height, heightmap->sea_level) + HEADROOM}
                                : (Cell){settings->size[0], settings->size[1], settings->size[2]};
    if ((int64_t)size.x * size.y * MAX(size.z, CHUNK_SIZE) > TERRAIN_MAX_BLOCKS) {
        error_set(error, "a ground of size %d,%d,%d is past the limit of %d blocks", size.x, size.y,
                  size.z, TERRAIN_MAX_BLOCKS);
        return nullptr;
    }
    BlockStore *store = store_create(lattice, size);
    if (!heightmap && settings->kind == TERRAIN_EMPTY) {
        return store;
    }
    const Landform landform = {settings, heightmap, lattice, size, {seed}};
    const size_t stacks = (size_t)store->chunk_counts.x * (size_t)store->chunk_counts.y;
#pragma omp parallel for schedule(dynamic)
    for (size_t i = 0; i < stacks; i++) {
        if (progress_report(progress, i, stacks)) {
            fill_stack(&landform, store, i);
        }
    }
    if (!progress_check(progress, stacks, stacks, error)) {
        store_destroy(store);
        return nullptr;
    }
    if (!heightmap) {
        plant_trees(&landform, store);
    }
    landform_plumb(&landform, store);
    return store;
}
