#include "grid/span_walk.h"

#include <math.h>

bool spans_step(SpanMap *map, Cell from, int32_t feet, int side, const Gait *gait, Cell *to) {
    const Lattice lattice = spans_lattice(map);
    *to = lattice_neighbour(lattice, from, side);
    to->z = span_step_into(spans_get(map, from), feet, side, lattice_opposite(lattice, side),
                           spans_at(map, to->x, to->y), gait);
    return to->z >= 0;
}

void lattice_side_normal(Lattice lattice, int side, double normal[2]) {
    const Cell next = lattice_neighbour(lattice, (Cell){0}, side);
    normal[0] = lattice_centre_x(lattice, next) - 0.5;
    normal[1] = next.y * lattice_row_pitch(lattice);
}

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

int ray_leaving_side(Lattice lattice, Cell cell, const SpanRay *ray, double *share) {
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
        const Span *to = cell.z >= 0 ? &next.spans[cell.z] : NULL;
        if (!to || to->floor > height ||
            (((span->walls | span->doors) >> side |
              (to->walls | to->doors) >> lattice_opposite(lattice, side)) &
             1)) {
            return fmax(share, 0);
        }
    }
}
