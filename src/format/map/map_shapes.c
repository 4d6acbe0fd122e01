#include "format/map/map_shapes.h"

#include "base/memory.h"

constexpr int64_t MOST_WORK = 4 * (int64_t)DUNGEON_MAX_CELLS;

// Lines are often drawn exactly through the middles of cells. This moves them off, all the same
// way.
static const Point NUDGE = {1.414e-4, 1.732e-4, 0};

bool snapper_may_work(Snapper *snapper, int64_t cells) {
    snapper->work += cells;
    return snapper->work <= MOST_WORK;
}

// The first cell whose middle is at or past this place, of `count`.
static int32_t first_middle_from(double place, int32_t count) {
    return (int32_t)CLAMP(ceil(place - 0.5), 0, count);
}

static double x_at(Point from, Point to, double y) {
    return from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
}

static Point transposed(Point point) {
    return (Point){point.y, point.x, 0};
}

// For SIDE_UP, the points are transposed.
static int64_t cross_rows(Snapper *snapper, Point from, Point to, int side, Edge edge) {
    const Cell size = snapper->dungeon->size;
    const int32_t rows = side == SIDE_LEFT ? size.y : size.x;
    const int32_t columns = side == SIDE_LEFT ? size.x : size.y;
    const int32_t first = first_middle_from(fmin(from.y, to.y), rows);
    const int32_t end = first_middle_from(fmax(from.y, to.y), rows);
    int64_t count = 0;
    for (int32_t row = first; row < end && snapper_may_work(snapper, 1); row++) {
        const double line = floor(x_at(from, to, row + 0.5) + 0.5);
        if (line >= 0 && line <= columns) {
            const Cell cell =
                side == SIDE_LEFT ? (Cell){(int32_t)line, row, 0} : (Cell){row, (int32_t)line, 0};
            dungeon_set_edge(snapper->dungeon, cell, side, edge);
            count++;
        }
    }
    return count;
}

int64_t snap_line(Snapper *snapper, Point from, Point to, Edge edge) {
    from = point_add(from, NUDGE);
    to = point_add(to, NUDGE);
    return cross_rows(snapper, from, to, SIDE_LEFT, edge) +
           cross_rows(snapper, transposed(from), transposed(to), SIDE_UP, edge);
}

void snap_door(Snapper *snapper, Point from, Point to, Edge edge) {
    const Point along = point_sub(to, from);
    const double reach = fmax(fabs(along.x), fabs(along.y));
    if (snap_line(snapper, from, to, edge) == 0 && reach > 0) {
        const Point middle = point_along(from, along, 0.5);
        snap_line(snapper, point_along(middle, along, -0.5 / reach),
                  point_along(middle, along, 0.5 / reach), edge);
    }
}

static int by_size(const void *a, const void *b) {
    const double *p = a;
    const double *q = b;
    return (*p > *q) - (*p < *q);
}

void snap_solid(Snapper *snapper, const Point *corners, size_t count) {
    Dungeon *dungeon = snapper->dungeon;
    const Box bounds = polygon_bounds(corners, count);
    const int32_t end = first_middle_from(bounds.high.y + NUDGE.y, dungeon->size.y);
    double *crossings = nullptr;
    for (int32_t y = first_middle_from(bounds.low.y + NUDGE.y, dungeon->size.y);
         y < end && snapper_may_work(snapper, (int64_t)count); y++) {
        const double middle = y + 0.5 - NUDGE.y;
        arrclear(crossings);
        for (size_t i = 0; i < count; i++) {
            const Point from = corners[i];
            const Point to = corners[(i + 1) % count];
            if ((from.y <= middle) != (to.y <= middle)) {
                arrput(crossings, x_at(from, to, middle) + NUDGE.x);
            }
        }
        arrsort(crossings, by_size);
        for (ptrdiff_t i = 0; i + 1 < arrlen(crossings); i += 2) {
            const int32_t right = first_middle_from(crossings[i + 1], dungeon->size.x);
            for (int32_t x = first_middle_from(crossings[i], dungeon->size.x); x < right; x++) {
                map_set_ground(dungeon, (Cell){x, y, 0}, GROUND_ROCK);
                snapper->work++;
            }
        }
    }
    arrfree(crossings);
}

void map_enclose(Dungeon *dungeon) {
    FOR_EACH_STORED_CELL(dungeon, cell) {
        for (int side = SIDE_UP; side <= SIDE_LEFT; side += SIDE_LEFT) {
            if (!dungeon_is_floor(dungeon, cell) &&
                !dungeon_is_floor(dungeon, cell_beside(cell, side))) {
                dungeon_set_edge(dungeon, cell, side, 0);
            }
        }
    }
    dungeon_enclose(dungeon);
}

uint32_t *map_number_regions(const Dungeon *dungeon, uint32_t *count) {
    uint32_t *numbers = NEW_ARRAY(uint32_t, dungeon_cell_count(dungeon));
    Cell *due = nullptr;
    *count = 1;
    FOR_EACH_STORED_CELL(dungeon, start) {
        if (!dungeon_is_floor(dungeon, start) || numbers[dungeon_index(dungeon, start)]) {
            continue;
        }
        numbers[dungeon_index(dungeon, start)] = *count;
        arrput(due, start);
        while (arrlen(due) > 0) {
            const Cell cell = arrpop(due);
            for (int side = 0; side < SQUARE_SIDES; side++) {
                const Cell next = cell_beside(cell, side);
                if (!dungeon_edge(dungeon, cell, side) && dungeon_is_floor(dungeon, next) &&
                    !numbers[dungeon_index(dungeon, next)]) {
                    numbers[dungeon_index(dungeon, next)] = *count;
                    arrput(due, next);
                }
            }
        }
        ++*count;
    }
    arrfree(due);
    return numbers;
}

bool snapper_check(const Snapper *snapper, Error *error) {
    return snapper->work <= MOST_WORK ||
           FAIL(error, "the shapes are past the limit of %lld cells in all", (long long)MOST_WORK);
}

double polygon_area(const Point *corners, size_t count) {
    double twice = 0;
    for (size_t i = 0; i < count; i++) {
        twice += point_cross(corners[i], corners[(i + 1) % count]).z;
    }
    return fabs(twice) / 2;
}

Box polygon_bounds(const Point *corners, size_t count) {
    Box bounds = BOX_EMPTY;
    for (size_t i = 0; i < count; i++) {
        bounds = box_union(bounds, (Box){corners[i], corners[i]});
    }
    return bounds;
}
