#include "systems/water/mesh/basin.h"

#include "grid/span_walk.h"

bool basin_shows(const Basin *basin, Cell cell, const Span *span) {
    return !ground_hides(basin->view->ground, (Cell){cell.x, cell.y, span->floor});
}

Pool pool_in(const Basin *basin, Cell cell, const Span *span) {
    const FlowSample sample = flow_sample(basin->view->flow, cell);
    const float floor = (float)span->floor / SPAN_UNIT;
    Pool pool = {span,
                 cell,
                 floor,
                 (float)span->ceiling / SPAN_UNIT,
                 floor + sample.depth,
                 floor + sample.earlier_depth,
                 sample.pressure,
                 .is_wet = sample.depth > 0};
    if (pool.is_wet) {
        flow_outflows(basin->view->flow, cell, pool.outflows);
        const float to_speed =
            2 / ((float)basin->sides * flow_link_width(basin->lattice) * MAX(sample.depth, 0.08F));
        for (int side = 0; side < basin->sides; side++) {
            pool.velocity[0] += pool.outflows[side] * (float)basin->normals[side][0] * to_speed;
            pool.velocity[1] += pool.outflows[side] * (float)basin->normals[side][1] * to_speed;
        }
        pool.foam = CLAMP(0.3F * hypotf(pool.velocity[0], pool.velocity[1]) - 0.2F, 0.0F,
                          pool.surface < pool.ceiling - 0.1F ? 0.62F : 0.0F);
    }
    return pool;
}

static bool gather(Basin *basin) {
    bool is_wet = false;
    for (int32_t y = 0; y < BASIN_SIDE; y++) {
        for (int32_t x = 0; x < BASIN_SIDE; x++) {
            const Cell cell = {basin->origin.x + x - 1, basin->origin.y + y - 1, 0};
            const SpanList column = spans_at(basin->view->spans, cell.x, cell.y);
            for (int k = 0; k < column.count; k++) {
                if (basin_shows(basin, cell, &column.spans[k])) {
                    const Pool pool = pool_in(basin, cell_raised(cell, k), &column.spans[k]);
                    arrput(basin->pools, pool);
                    is_wet |= pool.is_wet;
                }
            }
            basin->first[y * BASIN_SIDE + x + 1] = (int32_t)arrlen(basin->pools);
        }
    }
    return is_wet;
}

Pool *pools_beside(const Basin *basin, const Pool *pool, int side, Pool **end) {
    const Cell next = lattice_neighbour(basin->lattice, pool->cell, side);
    const Cell in_ring = {next.x - basin->origin.x + 1, next.y - basin->origin.y + 1, 0};
    const bool is_known = cell_within(in_ring, (Cell){BASIN_SIDE, BASIN_SIDE, 1});
    *end = basin->pools + (is_known ? basin->first[in_ring.y * BASIN_SIDE + in_ring.x + 1] : 0);
    return basin->pools + (is_known ? basin->first[in_ring.y * BASIN_SIDE + in_ring.x] : 0);
}

bool pool_is_open_to(const Basin *basin, const Pool *pool, int side, const Pool *other) {
    const int back = lattice_opposite(basin->lattice, side);
    return !(((pool->span->walls | pool->span->doors) >> side |
              (other->span->walls | other->span->doors) >> back) &
             1) &&
           MAX(pool->floor, other->floor) < MIN(pool->ceiling, other->ceiling);
}

static void join(const Basin *basin, Pool *pool) {
    for (int side = 0; side < basin->sides; side++) {
        Pool *end;
        for (Pool *other = pools_beside(basin, pool, side, &end); other < end; other++) {
            if (!(pool->is_wet || other->is_wet) || !pool_is_open_to(basin, pool, side, other)) {
                continue;
            }
            if (MIN(pool->surface, other->surface) >= MAX(pool->floor, other->floor) &&
                MAX(pool->surface, other->surface) < MIN(pool->ceiling, other->ceiling)) {
                pool->joined[side] = other;
            } else if (other->floor > pool->surface) {
                pool->splash = CLAMP(-1.5F * pool->outflows[side], pool->splash, 1.0F);
            }
        }
    }
}

// A fall is drawn arching outward, so its foam reaches two cells past where it lands.
static void spread_splash(const Basin *basin, const Pool *pool) {
    for (int side = 0; pool->splash > 0 && side < basin->sides; side++) {
        Pool *near = pool->joined[side];
        for (int onward = 0; near && onward < basin->sides; onward++) {
            Pool *far = near->joined[onward];
            if (far) {
                near->foam = MAX(near->foam, 0.9F * pool->splash);
                far->foam = MAX(far->foam, 0.45F * pool->splash);
            }
        }
    }
}

bool basin_survey(Basin *basin) {
    if (!gather(basin)) {
        return false;
    }
    for (Pool *pool = basin->pools; pool < arrend(basin->pools); pool++) {
        join(basin, pool);
        pool->foam = MAX(pool->foam, pool->splash);
    }
    for (const Pool *pool = basin->pools; pool < arrend(basin->pools); pool++) {
        spread_splash(basin, pool);
    }
    return true;
}
