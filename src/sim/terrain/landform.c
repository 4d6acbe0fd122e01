#include "sim/terrain/landform.h"

#include <math.h>
#include <stb_perlin.h>

float landform_noise(const Landform *landform, int layer, float x, float y, float size) {
    const uint64_t bits = random_branch(landform->random, (uint64_t)layer).counter;
    return 1.5F * stb_perlin_noise3_seed(x / size + (float)(bits & 0xFFF) / 16,
                                         y / size + (float)(bits >> 12 & 0xFFF) / 16, 0.5F, 0, 0, 0,
                                         (int)(bits >> 24 & 0xFF));
}

int16_t landform_blocks(const Landform *landform, float fraction) {
    return (int16_t)CLAMP((int32_t)(fraction * (float)landform->size.z + 0.5F), 1,
                          landform->size.z);
}

// Large features with smaller ones on them, as far as the roughness says.
static float rolling(const Landform *landform, Place place, float size) {
    const float detail = (float)landform->settings->roughness;
    return landform_noise(landform, 0, place.x, place.y, size) +
           0.67F * detail * landform_noise(landform, 1, place.x, place.y, size / 2.7F) +
           0.2F * detail * landform_noise(landform, 2, place.x, place.y, size / 7);
}

// Sand by the water, bare rock on the heights, and woods in patches between.
static Column countryside(const Landform *landform, Place place, float height,
                          int16_t water_level) {
    Column column = {.height = landform_blocks(landform, height), .water_level = water_level};
    column.cover = column.height <= water_level ? BLOCK_SAND
                   : height > 0.7F              ? BLOCK_STONE
                                                : BLOCK_GRASS;
    column.may_have_tree =
        column.cover == BLOCK_GRASS &&
        landform_noise(landform, 6, place.x, place.y, 1.1F * (float)landform->size.z) > -0.1F;
    return column;
}

static Column hills_column(const Landform *landform, Place place) {
    const float height = 0.38F + 0.3F * rolling(landform, place, 2.2F * (float)landform->size.z);
    return countryside(landform, place, MIN(height, 0.9F), landform_blocks(landform, 0.24F));
}

static Column island_column(const Landform *landform, Place place) {
    const float from_middle =
        sqrtf((place.u - 0.5F) * (place.u - 0.5F) + (place.v - 0.5F) * (place.v - 0.5F));
    const float land = smooth(0.52F, 0.0F, from_middle);
    const float height =
        0.07F + land * (0.4F + 0.3F * land) +
        (0.05F + 0.17F * land) * rolling(landform, place, 0.35F * (float)landform->size.x);
    return countryside(landform, place, MIN(height, 0.92F), landform_blocks(landform, 0.22F));
}

static float canyon_at(const Landform *landform, float v) {
    return 0.5F + 0.2F * landform_noise(landform, 5, v, 0, 0.45F);
}

// Terraced walls, and a bed that falls toward the front.
static Column canyon_column(const Landform *landform, Place place) {
    const float bumps = rolling(landform, place, 0.3F * (float)landform->size.x);
    const float aside = fabsf(place.u - canyon_at(landform, place.v));
    const float worn = aside + 0.035F * bumps * smooth(0.05F, 0.12F, aside);
    const float bed = mix(0.34F, 0.1F, place.v);
    const float rise = 0.15F * smooth(0.05F, 0.07F, worn) + 0.4F * smooth(0.12F, 0.14F, worn) +
                       0.45F * smooth(0.21F, 0.23F, worn);
    return (Column){.height = landform_blocks(landform, mix(bed, 0.76F + 0.04F * bumps, rise)),
                    .cover = rise > 0.99F  ? BLOCK_GRASS
                             : rise > 0.1F ? BLOCK_CLAY
                                           : BLOCK_STONE,
                    .may_have_tree = rise > 0.99F};
}

// Tunnels follow the lines where a noise is 0, and open to the sky where the hills dip.
static Column caves_column(const Landform *landform, Place place) {
    const float size = (float)landform->size.z;
    Column column = countryside(
        landform, place, MIN(0.52F + 0.17F * rolling(landform, place, 1.5F * size), 0.7F), 0);
    const float inside =
        1 - fabsf(landform_noise(landform, 7, place.x, place.y, 1.1F * size)) / 0.24F;
    if (inside > 0) {
        const float middle = 0.26F + 0.07F * landform_noise(landform, 8, place.x, place.y, size);
        column.hollow_from = landform_blocks(landform, middle - 0.04F - 0.07F * sqrtf(inside));
        column.hollow_to = landform_blocks(landform, middle + 0.04F + 0.17F * sqrtf(inside));
        column.hollow_water_level = landform_blocks(landform, 0.2F);
        column.may_have_tree &= column.hollow_to + 1 < column.height;
    }
    return column;
}

static Column mapped_column(const Landform *landform, Place place, int32_t x, int32_t y) {
    const Heightmap *map = landform->heightmap;
    const int64_t sample = map->samples[(size_t)y * (size_t)map->width + (size_t)x];
    Column column =
        countryside(landform, place, (float)sample / UINT16_MAX, (int16_t)map->sea_level);
    column.height = (int16_t)(1 + (sample * (map->height - 1) + UINT16_MAX / 2) / UINT16_MAX);
    column.cover = column.height <= column.water_level ? BLOCK_SAND
                   : column.cover == BLOCK_SAND        ? BLOCK_GRASS
                                                       : column.cover;
    column.may_have_tree = false;
    return column;
}

Column landform_column(const Landform *landform, int32_t x, int32_t y) {
    static Column (*const SHAPES[])(const Landform *, Place) = {
        [TERRAIN_HILLS] = hills_column,   [TERRAIN_ISLAND] = island_column,
        [TERRAIN_CANYON] = canyon_column, [TERRAIN_CAVES] = caves_column,
        [TERRAIN_VALLEY] = valley_column, [TERRAIN_RIVER] = valley_column};
    const Cell cell = {x, y, 0};
    const float centre_x = (float)lattice_centre_x(landform->lattice, cell);
    const Place place = {centre_x / (float)landform->size.x,
                         ((float)y + 0.5F) / (float)landform->size.y, centre_x,
                         (float)lattice_centre_y(landform->lattice, cell)};
    Column column = landform->heightmap ? mapped_column(landform, place, x, y)
                                        : SHAPES[landform->settings->kind](landform, place);
    column.fold = (int16_t)(4.5F + 2.5F * landform_noise(landform, 3, place.x, place.y, 22));
    return column;
}

void landform_put(const Landform *landform, BlockStore *store, float u, float v, int32_t z,
                  uint8_t material) {
    Cell cell = {(int32_t)(u * (float)store->size.x), (int32_t)(v * (float)store->size.y), 0};
    if (cell_within(cell, store->size)) {
        const int32_t ground = landform_column(landform, cell.x, cell.y).height;
        cell.z = z < 0 ? ground - 1 : z;
        store_fill(store, (Cell){cell.x, cell.y, MIN(ground, cell.z)}, cell, BLOCK_STONE);
        store_set(store, cell, (Block){material, 0});
    }
}

void landform_plumb(const Landform *landform, BlockStore *store) {
    const int32_t kind = landform->heightmap ? TERRAIN_EMPTY : landform->settings->kind;
    if (kind == TERRAIN_VALLEY || kind == TERRAIN_RIVER) {
        valley_plumb(landform, store);
    } else if (kind == TERRAIN_CANYON) {
        landform_put(landform, store, canyon_at(landform, 0.03F), 0.03F, -1, BLOCK_SPRING);
        landform_put(landform, store, canyon_at(landform, 0.98F), 0.98F, -1, BLOCK_DRAIN);
    }
}
