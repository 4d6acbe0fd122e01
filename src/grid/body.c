#include "grid/body.h"

#include <math.h>
#include <stdlib.h>

#include "grid/cell_stream.h"

constexpr double GRAVITY = 9.81;
constexpr double LONGEST_STEP = 0.1;

Body body_standing_in(SpanMap *map, Cell span) {
    const Lattice lattice = spans_lattice(map);
    return (Body){
        span,
        {lattice_centre_x(lattice, span), lattice_centre_y(lattice, span), spans_floor(map, span)},
        0};
}

static double radius_on(Lattice lattice) {
    return lattice == LATTICE_HEX ? BODY_RADIUS_ON_HEXAGONS : BODY_RADIUS;
}

static void keep_clear_of(double at[2], double x, double y, double radius) {
    const double dx = at[0] - x;
    const double dy = at[1] - y;
    const double distance = sqrt(dx * dx + dy * dy);
    if (distance < radius && distance > 1e-9) {
        at[0] = x + dx * radius / distance;
        at[1] = y + dy * radius / distance;
    }
}

static void keep_clear_of_side(double at[2], Lattice lattice, Cell cell, int side) {
    const double half = lattice == LATTICE_HEX ? HEX_ROW_PITCH / 3 : 0.5;
    double normal[2];
    lattice_side_normal(lattice, side, normal);
    const double x = lattice_centre_x(lattice, cell) + normal[0] / 2;
    const double y = lattice_centre_y(lattice, cell) + normal[1] / 2;
    const double along = CLAMP((at[1] - y) * normal[0] - (at[0] - x) * normal[1], -half, half);
    keep_clear_of(at, x - along * normal[1], y + along * normal[0], radius_on(lattice));
}

static void keep_clear_of_posts(double at[2], SpanMap *map, int32_t feet) {
    const Cell corner = {(int32_t)floor(at[0] + 0.5), (int32_t)floor(at[1] + 0.5), 0};
    const SpanList column = spans_at(map, corner.x, corner.y);
    const int index = spans_find(column, feet);
    if (index >= 0 && column.spans[index].has_post &&
        column.spans[index].floor < feet + SPAN_UNIT) {
        keep_clear_of(at, corner.x, corner.y, BODY_RADIUS);
    }
}

static bool reaches_side(const double at[2], Lattice lattice, Cell cell, int side) {
    double normal[2];
    lattice_side_normal(lattice, side, normal);
    return (at[0] - lattice_centre_x(lattice, cell)) * normal[0] +
               (at[1] - lattice_centre_y(lattice, cell)) * normal[1] >
           0.5 - radius_on(lattice);
}

// First against the barred sides of its own cell, so that it does not catch on the seams of a long
// wall; then against the ends of those of the open cells around it.
static void slide(const Body *body, SpanMap *map, const Gait *gait, double at[2]) {
    const Lattice lattice = spans_lattice(map);
    const int sides = lattice_sides(lattice);
    const int32_t feet = (int32_t)(body->position[2] * SPAN_UNIT);
    Cell beside[MAX_SIDES];
    for (int side = 0; side < sides; side++) {
        beside[side].z = -1;
        if (reaches_side(at, lattice, body->span, side) &&
            !spans_step(map, body->span, feet, side, gait, &beside[side])) {
            keep_clear_of_side(at, lattice, body->span, side);
        }
    }
    for (int side = 0; side < sides; side++) {
        for (int turn = 1; beside[side].z >= 0 && turn < sides; turn += sides - 2) {
            const int flank = (lattice_opposite(lattice, side) + turn) % sides;
            Cell beyond;
            if (!spans_step(map, beside[side], MAX(feet, spans_get(map, beside[side])->floor),
                            flank, gait, &beyond)) {
                keep_clear_of_side(at, lattice, beside[side], flank);
            }
        }
    }
    keep_clear_of_posts(at, map, feet);
}

// Follows the line to `to` from cell to cell. False if a side on the way is barred.
static bool cross_to(Body *body, SpanMap *map, const Gait *gait, const double to[2]) {
    const Lattice lattice = spans_lattice(map);
    const SpanRay line = {.from = {body->position[0], body->position[1]},
                          .along = {to[0] - body->position[0], to[1] - body->position[1]}};
    for (;;) {
        double share;
        const int side = ray_leaving_side(lattice, body->span, &line, &share);
        if (side < 0) {
            body->position[0] = to[0];
            body->position[1] = to[1];
            return true;
        }
        if (!spans_step(map, body->span, (int32_t)(body->position[2] * SPAN_UNIT), side, gait,
                        &body->span)) {
            return false;
        }
        body->position[2] = fmax(body->position[2], spans_floor(map, body->span));
    }
}

void body_move(Body *body, SpanMap *map, const Gait *gait, double dx, double dy) {
    const int steps = (int)(sqrt(dx * dx + dy * dy) / LONGEST_STEP) + 1;
    for (int i = 0; i < steps; i++) {
        double to[2] = {body->position[0] + dx / steps, body->position[1] + dy / steps};
        slide(body, map, gait, to);
        Body moved = *body;
        if (cross_to(&moved, map, gait, to)) {
            *body = moved;
        }
    }
}

void body_fall(Body *body, SpanMap *map, double seconds) {
    const double floor = spans_floor(map, body->span);
    body->fall_speed += GRAVITY * seconds;
    body->position[2] -= body->fall_speed * seconds;
    if (body->position[2] <= floor) {
        body->position[2] = floor;
        body->fall_speed = 0;
    }
}

// The span of a column whose floor is nearest to a height; its z is -1 if there is none.
static Cell nearest_in_column(SpanMap *map, int32_t x, int32_t y, double height) {
    Cell nearest = {x, y, -1};
    double least = INFINITY;
    for (Cell span = {x, y, 0}; spans_exists(map, span); span.z++) {
        const double gap = fabs(spans_floor(map, span) - height);
        if (gap < least) {
            least = gap;
            nearest = span;
        }
    }
    return nearest;
}

// Searches outward in squares, and counts a block of height as two cells.
static Cell nearest_span(SpanMap *map, const Body *body) {
    const Cell size = spans_size(map);
    const Cell from = body->span;
    Cell nearest = {0, 0, -1};
    double least = INFINITY;
    for (int32_t ring = 0; ring < MAX(size.x, size.y) && ring < least; ring++) {
        for (int32_t dy = -ring; dy <= ring; dy++) {
            const int32_t stride = abs(dy) == ring ? 1 : 2 * ring;
            for (int32_t dx = -ring; dx <= ring; dx += stride) {
                const Cell span =
                    nearest_in_column(map, from.x + dx, from.y + dy, body->position[2]);
                if (span.z < 0) {
                    continue;
                }
                const double distance = sqrt((double)dx * dx + (double)dy * dy) +
                                        2 * fabs(spans_floor(map, span) - body->position[2]);
                if (distance < least) {
                    least = distance;
                    nearest = span;
                }
            }
        }
    }
    assert(nearest.z >= 0); // no ground is without a floor
    return nearest;
}

void body_follow_edit(Body *body, SpanMap *map, const ColumnEdit *edit) {
    if (body->span.x != edit->x || body->span.y != edit->y) {
        return;
    }
    if (edit->successors[body->span.z] < 0) {
        *body = body_standing_in(map, nearest_span(map, body));
        return;
    }
    body->span.z = edit->successors[body->span.z];
    const Span *span = spans_get(map, body->span);
    const double highest = (double)(span->ceiling - SPAN_UNIT) / SPAN_UNIT;
    body->position[2] = fmax(fmin(body->position[2], highest), spans_floor(map, body->span));
}

void body_write(const Body *body, Sink sink) {
    sink_cell(sink, body->span);
    for (int i = 0; i < 3; i++) {
        sink_f64(sink, body->position[i]);
    }
    sink_f64(sink, body->fall_speed);
}

Body body_read(SpanMap *map, Reader *reader) {
    Body body = {.span = reader_cell(reader)};
    for (int i = 0; i < 3; i++) {
        body.position[i] = reader_f64_within(reader, 1e4);
    }
    body.fall_speed = reader_f64_within(reader, 1e4);
    reader->failed |= !spans_exists(map, body.span) || fabs(body.position[0] - body.span.x) > 2 ||
                      fabs(body.position[1] - lattice_centre_y(spans_lattice(map), body.span)) > 1;
    return body;
}
