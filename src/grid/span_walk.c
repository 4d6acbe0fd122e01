#include "grid/span_walk.h"

#include <math.h>

static double squared_distance(Lattice lattice, Cell cell, double x, double y) {
    const double dx = x - lattice_centre_x(lattice, cell);
    const double dy = y - lattice_centre_y(lattice, cell);
    return dx * dx + dy * dy;
}

Cell lattice_cell_at(Lattice lattice, double x, double y) {
    if (lattice == LATTICE_SQUARE) {
        return (Cell){(int32_t)floor(x), (int32_t)floor(y), 0};
    }
    Cell near[2];
    for (int i = 0; i < 2; i++) {
        const int32_t row = (int32_t)floor(y / HEX_ROW_PITCH - 0.5) + i;
        near[i] = (Cell){(int32_t)floor(x - 0.5 * (row & 1)), row, 0};
    }
    return near[squared_distance(lattice, near[1], x, y) <
                squared_distance(lattice, near[0], x, y)];
}

Cell spans_at_point(SpanMap *map, const double point[3]) {
    Cell span = lattice_cell_at(spans_lattice(map), point[0], point[1]);
    span.z = spans_find(spans_at(map, span.x, span.y), (int32_t)(point[2] * SPAN_UNIT));
    return span;
}

static inline int leaving_side(Lattice lattice, Cell cell, const SpanRay *ray, double *share) {
    const double x = ray->from[0] - lattice_centre_x(lattice, cell);
    const double y = ray->from[1] - lattice_centre_y(lattice, cell);
    int leaves_by = -1;
    *share = 1;
    for (int side = 0; side < lattice_sides(lattice); side++) {
        double normal[2];
        lattice_side_normal(lattice, side, normal);
        const double speed = normal[0] * ray->along[0] + normal[1] * ray->along[1];
        const double gap = 0.5 - normal[0] * x - normal[1] * y;
        if (speed > 0 && gap < *share * speed) {
            *share = gap / speed;
            leaves_by = side;
        }
    }
    return leaves_by;
}

// A copy for each lattice, whose sides are then constants.
int ray_leaving_side(Lattice lattice, Cell cell, const SpanRay *ray, double *share) {
    return lattice == LATTICE_HEX ? leaving_side(LATTICE_HEX, cell, ray, share)
                                  : leaving_side(LATTICE_SQUARE, cell, ray, share);
}

double spans_cast(SpanMap *map, const SpanRay *ray) {
    const Lattice lattice = spans_lattice(map);
    for (Cell cell = ray->span;;) {
        if (ray->visit) {
            ray->visit(ray->context, cell);
        }
        const Span *span = spans_get(map, cell);
        double share;
        const int side = ray_leaving_side(lattice, cell, ray, &share);
        const double height = (ray->from[2] + share * ray->along[2]) * SPAN_UNIT;
        if (height < span->floor || height > span->ceiling) {
            const double limit =
                (height < span->floor ? span->floor : span->ceiling) / (double)SPAN_UNIT;
            return ray->along[2] != 0 ? fmax((limit - ray->from[2]) / ray->along[2], 0) : 0;
        }
        if (side < 0) {
            return 1;
        }
        cell = lattice_neighbour(lattice, cell, side);
        const SpanList next = spans_at(map, cell.x, cell.y);
        cell.z = spans_find(next, (int32_t)height);
        const Span *to = cell.z >= 0 ? &next.spans[cell.z] : nullptr;
        if (!to || to->floor > height ||
            (((span->walls | span->doors) >> side |
              (to->walls | to->doors) >> lattice_opposite(lattice, side)) &
             1)) {
            return fmax(share, 0);
        }
    }
}

static bool passes_post(SpanMap *map, Cell span, const SpanRay *line, double radius) {
    if (!spans_get(map, span)->has_post) {
        return false;
    }
    const double *along = line->along;
    const double aside = (span.x - line->from[0]) * along[1] - (span.y - line->from[1]) * along[0];
    return aside * aside < radius * radius * (along[0] * along[0] + along[1] * along[1]);
}

// Follows the line, moved sideways by `offset`.
static bool edge_is_walkable(SpanMap *map, const Gait *gait, const SpanRay *line, Cell to,
                             const double offset[2], double radius) {
    const SpanRay edge = {.from = {line->from[0] + offset[0], line->from[1] + offset[1]},
                          .along = {line->along[0], line->along[1]}};
    for (Cell span = line->span;;) {
        double share;
        const int side = ray_leaving_side(spans_lattice(map), span, &edge, &share);
        if (gait->minds_furniture && passes_post(map, span, line, radius)) {
            return false;
        }
        if (side < 0) {
            return cell_equal(span, to);
        }
        if (!spans_step(map, span, spans_get(map, span)->floor, side, gait, &span)) {
            return false;
        }
    }
}

bool spans_line_is_walkable(SpanMap *map, const Gait *gait, Cell from, Cell to, double radius) {
    const Lattice lattice = spans_lattice(map);
    SpanRay line = {from, {lattice_centre_x(lattice, from), lattice_centre_y(lattice, from)}};
    line.along[0] = lattice_centre_x(lattice, to) - line.from[0];
    line.along[1] = lattice_centre_y(lattice, to) - line.from[1];
    const double reach =
        radius / fmax(sqrt(line.along[0] * line.along[0] + line.along[1] * line.along[1]), 1);
    // No cell is narrow enough to lie between the body's two sides.
    return edge_is_walkable(map, gait, &line, to,
                            (double[]){-line.along[1] * reach, line.along[0] * reach}, radius) &&
           edge_is_walkable(map, gait, &line, to,
                            (double[]){line.along[1] * reach, -line.along[0] * reach}, radius);
}
