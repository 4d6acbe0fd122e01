// Getting about on spans: single steps, and straight lines.
#pragma once

#include "grid/spans.h"

// What a body can do, in span units.
typedef struct Gait {
    int32_t height;
    int32_t climb;
    int32_t drop;
    bool opens_doors;
    bool minds_furniture;                          // goes round posts, chests and barrels
    bool (*shuns)(const void *context, Cell span); // may be null
    const void *context;
} Gait;

// The index of the span that a body with its feet at `feet` reaches by leaving `from` on one side,
// or -1. `next` is the column of `cell`, which lies on that side.
static inline int span_step_into(const Span *from, int32_t feet, int side, int back, Cell cell,
                                 SpanList next, const Gait *gait) {
    for (int i = next.count - 1; i >= 0; i--) {
        const Span *to = &next.spans[i];
        if (to->floor - feet > gait->climb) {
            continue;
        }
        const unsigned shut =
            gait->opens_doors ? 0U : (unsigned)(from->doors >> side | to->doors >> back);
        const bool fits = MIN(from->ceiling, to->ceiling) - MAX(feet, to->floor) >= gait->height;
        const bool is_barred = (shut | (unsigned)(from->walls >> side | to->walls >> back)) & 1;
        if (fits || to->floor <= feet) { // one too high to squeeze into may have a way under it
            const bool can_enter = fits && !is_barred && feet - to->floor <= gait->drop &&
                                   !to->is_blocked && !(gait->minds_furniture && to->is_cluttered);
            return can_enter &&
                           !(gait->shuns && gait->shuns(gait->context, (Cell){cell.x, cell.y, i}))
                       ? i
                       : -1;
        }
    }
    return -1;
}

// The same by names. False if the way is barred.
static inline bool spans_step(SpanMap *map, Cell from, int32_t feet, int side, const Gait *gait,
                              Cell *to) {
    const Lattice lattice = spans_lattice(map);
    *to = lattice_neighbour(lattice, from, side);
    to->z = span_step_into(spans_get(map, from), feet, side, lattice_opposite(lattice, side), *to,
                           spans_at(map, to->x, to->y), gait);
    return to->z >= 0;
}

// The unit vector across a side.
static inline void lattice_side_normal(Lattice lattice, int side, double normal[2]) {
    const Cell next = lattice_neighbour(lattice, (Cell){}, side);
    normal[0] = lattice_centre_x(lattice, next) - 0.5;
    normal[1] = next.y * lattice_row_pitch(lattice);
}

// The cell that holds a point on the ground.
Cell lattice_cell_at(Lattice lattice, double x, double y);

// The span that holds a point, else the next one above. Its z is -1 if there is none.
Cell spans_at_point(SpanMap *map, const double point[3]);

typedef struct SpanRay {
    Cell span;                               // the one that it starts in
    double from[3];                          // in cells and blocks
    double along[3];                         // its whole length
    void (*visit)(void *context, Cell span); // may be null
    void *context;
} SpanRay;

// The side by which a ray leaves a cell, and how far along it is then; -1 if it ends first.
int ray_leaving_side(Lattice lattice, Cell cell, const SpanRay *ray, double *share);

// How much of the ray, from 0 to 1, lies before the first floor, ceiling, wall or shut door. It
// goes from cell to cell through their sides, so it never slips between diagonal walls.
double spans_cast(SpanMap *map, const SpanRay *ray);

// Whether a body can walk straight from the middle of one span to that of another. Its radius is
// less than half a cell.
bool spans_line_is_walkable(SpanMap *map, const Gait *gait, Cell from, Cell to, double radius);
