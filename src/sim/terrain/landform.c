#include "sim/terrain/landform.h"

#include <math.h>
#include <stb_perlin.h>

// A place as fractions of the world's width and depth, and in cells.
typedef struct Place {
    float u, v;
    float x, y;
} Place;

// The valley, in fractions of the world: a tarn on a plateau spills over an overhanging cliff and
// runs down to a lake.
static const float TARN[2] = {0.33F, 0.19F};
static const float LAKE[2] = {0.58F, 0.92F};
static const float PLATEAU_HEIGHT = 0.7F;
static const float LAKE_LEVEL = 0.25F;

static Place place_of(const Landform *landform, int32_t x, int32_t y) {
    const Cell cell = {x, y, 0};
    const float centre_x = (float)lattice_centre_x(landform->lattice, cell);
    return (Place){centre_x / (float)landform->settings->size[0],
                   ((float)y + 0.5F) / (float)landform->settings->size[1], centre_x,
                   (float)lattice_centre_y(landform->lattice, cell)};
}

// From about -1 to 1, with features `size` apart. Each `layer` is independent.
static float noise(const Landform *landform, int layer, float x, float y, float size) {
    const uint64_t bits = random_branch(landform->random, (uint64_t)layer).counter;
    return 1.5F * stb_perlin_noise3_seed(x / size + (float)(bits & 0xFFF) / 16,
                                         y / size + (float)(bits >> 12 & 0xFFF) / 16, 0.5F, 0, 0, 0,
                                         (int)(bits >> 24 & 0xFF));
}

static float smooth(float from, float to, float value) {
    const float t = CLAMP((value - from) / (to - from), 0.0F, 1.0F);
    return t * t * (3 - 2 * t);
}

static float mix(float a, float b, float share) {
    return a + (b - a) * share;
}

static int16_t blocks(const Landform *landform, float fraction) {
    const int32_t height = landform->settings->size[2];
    return (int16_t)CLAMP((int32_t)(fraction * (float)height + 0.5F), 1, height);
}

static float distance_to(Place place, const float centre[2], float stretch) {
    const float du = (place.u - centre[0]) / stretch;
    const float dv = place.v - centre[1];
    return sqrtf(du * du + dv * dv);
}

static float river_at(const Landform *landform, float v) {
    return mix(TARN[0], LAKE[0], smooth(0.42F, LAKE[1] + 0.05F, v)) +
           0.025F * noise(landform, 5, v, 0, 0.2F) * smooth(TARN[1], 0.35F, v);
}

static float cliff_at(const Landform *landform, float u) {
    const float aside = u - TARN[0];
    return 0.42F - 0.55F * aside * aside + 0.05F * noise(landform, 4, u, 0, 0.17F);
}

static Column plateau_column(const Landform *landform, Place place, float hills, float off_river) {
    const float tarn = distance_to(place, TARN, 1.25F) + 0.02F * hills;
    const float wild = smooth(0.13F, 0.3F, tarn) * smooth(0.03F, 0.14F, off_river);
    const int16_t rim = blocks(landform, PLATEAU_HEIGHT);
    Column column = {.height =
                         blocks(landform, PLATEAU_HEIGHT + wild * MAX(0.07F + 0.13F * hills, 0.0F)),
                     .cover = BLOCK_GRASS,
                     .may_have_tree = wild > 0.25F};
    if (tarn < 0.135F || (off_river < 0.036F && place.v > TARN[1])) {
        // The tarn starts brim-full, and empties down to the bed of its gorge.
        const float depth = 0.115F + 0.1F * smooth(0.11F, 0.03F, tarn);
        column.height = (int16_t)MAX(MIN(blocks(landform, PLATEAU_HEIGHT - depth), rim - 1), 1);
        column.water_level = rim;
        column.cover = tarn < 0.135F ? BLOCK_SAND : BLOCK_STONE;
    }
    const float undercut = 0.11F * smooth(0.3F, 0.05F, off_river);
    const float inside = (cliff_at(landform, place.u) - place.v) / MAX(undercut, 1e-3F);
    if (inside < 1) {
        column.hollow_from = blocks(landform, LAKE_LEVEL + 0.02F);
        column.hollow_to = blocks(landform, PLATEAU_HEIGHT - 0.16F - 0.14F * inside * inside);
    }
    return column;
}

static Column lowland_column(const Landform *landform, Place place, float hills, float off_river) {
    const float lake = distance_to(place, LAKE, 1.3F) + 0.05F * hills;
    const float wild = smooth(0.24F, 0.44F, lake) * smooth(0.06F, 0.2F, off_river);
    float height = LAKE_LEVEL + 0.085F + wild * MAX(0.03F + 0.13F * hills, 0.0F);
    height = mix(0.05F, height, smooth(0.08F, 0.33F, lake));
    // A plunge pool under the fall narrows into the river.
    const float river_width = 0.045F + 0.07F * smooth(0.6F, 0.45F, place.v);
    height = MIN(height, LAKE_LEVEL - 0.09F +
                             0.5F * smooth(river_width - 0.03F, river_width + 0.1F, off_river));
    Column column = {.height = blocks(landform, height),
                     .water_level = (int16_t)(blocks(landform, LAKE_LEVEL) - 1)};
    column.cover = column.height <= column.water_level + 2 ? BLOCK_SAND : BLOCK_GRASS;
    column.may_have_tree = column.cover == BLOCK_GRASS && wild > 0.1F;
    return column;
}

static Column valley_column(const Landform *landform, Place place) {
    const float hills = 2 * (float)landform->settings->roughness *
                        (noise(landform, 0, place.u, place.v, 0.33F) +
                         0.35F * noise(landform, 1, place.u, place.v, 0.13F));
    const float off_river =
        fabsf(place.u - river_at(landform, place.v)) + MAX(place.v - LAKE[1], 0.0F);
    return place.v < cliff_at(landform, place.u)
               ? plateau_column(landform, place, hills, off_river)
               : lowland_column(landform, place, hills, off_river);
}

static Column hills_column(const Landform *landform, Place place) {
    const float size = 2.2F * (float)landform->settings->size[2];
    const float detail = (float)landform->settings->roughness;
    const float height = 0.38F + 0.3F * noise(landform, 0, place.x, place.y, size) +
                         0.2F * detail * noise(landform, 1, place.x, place.y, size / 2.7F) +
                         0.06F * detail * noise(landform, 2, place.x, place.y, size / 7);
    Column column = {.height = blocks(landform, MIN(height, 0.9F)),
                     .water_level = blocks(landform, 0.24F)};
    column.cover = column.height <= column.water_level ? BLOCK_SAND
                   : height > 0.66F                    ? BLOCK_STONE
                                                       : BLOCK_GRASS;
    column.may_have_tree =
        column.cover == BLOCK_GRASS && noise(landform, 6, place.x, place.y, size / 2) > 0;
    return column;
}

Column landform_column(const Landform *landform, int32_t x, int32_t y) {
    const Place place = place_of(landform, x, y);
    Column column = landform->settings->kind == TERRAIN_VALLEY ? valley_column(landform, place)
                                                               : hills_column(landform, place);
    column.fold = (int16_t)(4.5F + 2.5F * noise(landform, 3, place.x, place.y, 22));
    return column;
}

static void put_on_ground(const Landform *landform, BlockStore *store, Cell cell, int32_t z,
                          uint8_t material) {
    cell.z = z;
    if (cell_within(cell, store->size)) {
        const int32_t ground = landform_column(landform, cell.x, cell.y).height;
        store_fill(store, (Cell){cell.x, cell.y, MIN(ground, z)}, cell, BLOCK_STONE);
        store_set(store, cell, (Block){material, 0});
    }
}

void landform_plumb(const Landform *landform, BlockStore *store) {
    if (landform->settings->kind != TERRAIN_VALLEY) {
        return;
    }
    const Cell size = store->size;
    for (int i = 0; i < 3; i++) {
        const Cell tarn = {(int32_t)((TARN[0] + 0.05F * (float)(i - 1)) * (float)size.x),
                           (int32_t)((TARN[1] + (i == 1 ? -0.03F : 0.02F)) * (float)size.y), 0};
        put_on_ground(landform, store, tarn, blocks(landform, PLATEAU_HEIGHT) - 2, BLOCK_SPRING);
    }
    // Drains stand in the lake like stepping stones, and take whatever rises above them.
    for (int i = 0; i < 7; i++) {
        const float along = (float)(i - 3);
        const Cell stone = {
            (int32_t)((LAKE[0] - 0.05F + 0.055F * along) * (float)size.x),
            (int32_t)((LAKE[1] - 0.16F - 0.02F * along + 0.004F * along * along) * (float)size.y),
            0};
        put_on_ground(landform, store, stone, blocks(landform, LAKE_LEVEL) - 1, BLOCK_DRAIN);
    }
}
