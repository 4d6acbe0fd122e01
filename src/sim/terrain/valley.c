// Two landscapes of one plan, in fractions of the world. A tarn on a plateau runs through a gorge,
// over an overhanging cliff and into a lake. In the valley, drains stand in the lake; the river
// goes on through a cave, which the front of the world cuts open, to a drain beyond.
#include <math.h>

#include "sim/terrain/landform.h"

typedef struct Plan {
    float tarn[2], tarn_radius;
    float gorge_depth;
    float cliff;
    float lake[2], lake_width;
} Plan;

static const Plan VALLEY = {{0.33F, 0.19F}, 0.135F, 0.115F, 0.42F, {0.58F, 0.92F}, 1.3F};
static const Plan RIVER = {{0.52F, 0.09F}, 0.07F, 0.08F, 0.5F, {0.33F, 0.86F}, 0.95F};
static const float PLATEAU_HEIGHT = 0.7F;
static const float LAKE_LEVEL = 0.25F;

static const Plan *plan_of(const Landform *landform) {
    return landform->settings->kind == TERRAIN_RIVER ? &RIVER : &VALLEY;
}

static float distance_to(Place place, const float centre[2], float stretch) {
    const float du = (place.u - centre[0]) / stretch;
    const float dv = place.v - centre[1];
    return sqrtf(du * du + dv * dv);
}

static float river_at(const Landform *landform, float v) {
    const Plan *plan = plan_of(landform);
    const float course =
        plan == &RIVER ? smooth(0.1F, 0.42F, v) : smooth(0.42F, plan->lake[1] + 0.05F, v);
    return mix(plan->tarn[0], plan->lake[0], course) +
           0.025F * landform_noise(landform, 5, v, 0, 0.2F) * smooth(plan->tarn[1], 0.35F, v);
}

static float cliff_at(const Landform *landform, float u) {
    const float aside = u - 0.33F;
    return plan_of(landform)->cliff - 0.55F * aside * aside +
           0.05F * landform_noise(landform, 4, u, 0, 0.17F);
}

static Column plateau_column(const Landform *landform, Place place, float hills, float off_river) {
    const Plan *plan = plan_of(landform);
    const float tarn = distance_to(place, plan->tarn, 1.25F) + 0.02F * hills;
    const float wild = smooth(plan->tarn_radius, 0.3F, tarn) * smooth(0.03F, 0.14F, off_river);
    const int16_t rim = landform_blocks(landform, PLATEAU_HEIGHT);
    Column column = {.height = landform_blocks(
                         landform, PLATEAU_HEIGHT + wild * MAX(0.07F + 0.13F * hills, 0.0F)),
                     .cover = BLOCK_GRASS,
                     .may_have_tree = wild > 0.25F};
    if (tarn < plan->tarn_radius ||
        (off_river < (plan == &RIVER ? 0.048F : 0.036F) && place.v > plan->tarn[1])) {
        // The river's bed has a step of rapids. The valley's tarn starts brim-full.
        const float depth = plan->gorge_depth + 0.1F * smooth(plan->tarn_radius, 0.03F, tarn) +
                            (plan == &RIVER && place.v > 0.27F ? 0.04F : 0);
        column.height =
            (int16_t)MAX(MIN(landform_blocks(landform, PLATEAU_HEIGHT - depth), rim - 1), 1);
        column.water_level =
            (int16_t)(plan == &RIVER
                          ? landform_blocks(landform, PLATEAU_HEIGHT - plan->gorge_depth) *
                                (place.v < 0.2F)
                          : rim);
        column.cover = BLOCK_STONE;
    }
    const float undercut = 0.11F * smooth(0.3F, 0.05F, off_river);
    const float inside = (cliff_at(landform, place.u) - place.v) / MAX(undercut, 1e-3F);
    if (inside < 1) {
        column.hollow_from = landform_blocks(landform, LAKE_LEVEL + 0.02F);
        column.hollow_to =
            landform_blocks(landform, PLATEAU_HEIGHT - 0.18F - 0.13F * inside * inside);
    }
    return column;
}

// The ridge that the lake drains under, and the pit beyond it.
static void add_cave(const Landform *landform, Place place, float hills, Column *column) {
    const float ridge =
        smooth(0.57F, 0.66F, place.u) * smooth(0.9F, 0.83F, place.u) * smooth(0.55F, 0.8F, place.v);
    if (ridge > 0) {
        column->height =
            (int16_t)MAX(column->height,
                         landform_blocks(landform, LAKE_LEVEL + ridge * (0.29F + 0.04F * hills)));
        if (ridge > 0.5F) {
            column->cover = BLOCK_GRASS;
        }
    }
    if (place.v < 0.88F + 0.015F * hills || place.u < 0.5F) {
        return;
    }
    const int16_t floor = landform_blocks(landform, LAKE_LEVEL - (place.u > 0.87F   ? 0.17F
                                                                  : place.u > 0.74F ? 0.085F
                                                                                    : 0.04F));
    column->hollow_from = floor;
    column->hollow_to =
        landform_blocks(landform, LAKE_LEVEL + 0.16F * smooth(0.8F, 0.97F, place.v));
    column->may_have_tree = false;
    if (column->height <= column->hollow_to + 1 || place.u > 0.87F) {
        *column = (Column){.height = (int16_t)MIN(floor, column->height), .cover = BLOCK_STONE};
    }
}

static Column lowland_column(const Landform *landform, Place place, float hills, float off_river) {
    const Plan *plan = plan_of(landform);
    const float lake = distance_to(place, plan->lake, plan->lake_width) + 0.05F * hills;
    const float wild = smooth(0.24F, 0.44F, lake) * smooth(0.06F, 0.2F, off_river);
    float height = LAKE_LEVEL + 0.085F + wild * MAX(0.03F + 0.13F * hills, 0.0F);
    height = mix(0.05F, height, smooth(0.08F, plan == &RIVER ? 0.38F : 0.33F, lake));
    // A plunge pool under the fall narrows into the river.
    const float river_width =
        0.045F + 0.07F * smooth(plan->cliff + 0.18F, plan->cliff + 0.03F, place.v);
    height = MIN(height, LAKE_LEVEL - 0.09F +
                             0.5F * smooth(river_width - 0.03F, river_width + 0.1F, off_river));
    Column column = {.height = landform_blocks(landform, height),
                     .water_level = (int16_t)(landform_blocks(landform, LAKE_LEVEL) - 1)};
    column.cover =
        column.height <= column.water_level + 2 - (plan == &RIVER) ? BLOCK_SAND : BLOCK_GRASS;
    column.may_have_tree = column.cover == BLOCK_GRASS && wild > 0.1F;
    if (plan == &RIVER) {
        add_cave(landform, place, hills, &column);
    }
    return column;
}

Column valley_column(const Landform *landform, Place place) {
    const float hills = 2 * (float)landform->settings->roughness *
                        (landform_noise(landform, 0, place.u, place.v, 0.33F) +
                         0.35F * landform_noise(landform, 1, place.u, place.v, 0.13F));
    const float off_river = fabsf(place.u - river_at(landform, place.v)) +
                            MAX(place.v - plan_of(landform)->lake[1], 0.0F);
    return place.v < cliff_at(landform, place.u)
               ? plateau_column(landform, place, hills, off_river)
               : lowland_column(landform, place, hills, off_river);
}

void valley_plumb(const Landform *landform, BlockStore *store) {
    const Plan *plan = plan_of(landform);
    if (plan == &RIVER) {
        landform_put(landform, store, plan->tarn[0], plan->tarn[1], -1, BLOCK_SPRING);
        landform_put(landform, store, 0.95F, 0.95F, -1, BLOCK_DRAIN);
        return;
    }
    for (int i = 0; i < 3; i++) {
        landform_put(landform, store, plan->tarn[0] + 0.05F * (float)(i - 1),
                     plan->tarn[1] + (i == 1 ? -0.03F : 0.02F),
                     MAX(landform_blocks(landform, PLATEAU_HEIGHT) - 2, 0), BLOCK_SPRING);
    }
    // Drains stand in the lake like stepping stones, and take whatever rises above them.
    for (int i = 0; i < 7; i++) {
        const float along = (float)(i - 3);
        landform_put(landform, store, plan->lake[0] - 0.05F + 0.055F * along,
                     plan->lake[1] - 0.16F - 0.02F * along + 0.004F * along * along,
                     landform_blocks(landform, LAKE_LEVEL) - 1, BLOCK_DRAIN);
    }
}
