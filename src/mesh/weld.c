#include "mesh/weld.h"

enum { STEP_BITS = 10, STEPS = 1 << STEP_BITS };
enum { CUBE_SHIFT = 300 };         // so that grid lines miss the cubes' faces
constexpr double TOLERANCE = 0.25; // in steps from a line, for a point that is on it
constexpr uint32_t UNFILED = WELD_NONE - 1;

Weld weld_create(size_t expected) {
    return (Weld){nullptr, key_table_create(expected / 2), key_table_create(expected / 2)};
}

void weld_free(Weld *weld) {
    arrfree(weld->points);
    key_table_free(&weld->numbers);
    key_table_free(&weld->cubes);
}

// For three numbers that count cells from their bit `shift` up.
static uint64_t key_of(int32_t x, int32_t y, int32_t z, uint32_t body, int shift) {
    const int32_t rest = ~(3 << shift);
    return key_in_group(
        random_scramble((uint64_t)(uint32_t)(x & rest) << 32 | (uint32_t)(y & rest)) +
            ((uint64_t)body << 32 | (uint32_t)(z & rest)),
        (uint32_t)((x >> shift & 3) | (y >> shift & 3) << 2 | (z >> shift & 3) << 4));
}

static int32_t steps_of(double cells) {
    return (int32_t)(cells * STEPS + (cells < 0 ? -0.5 : 0.5));
}

uint32_t weld_add(Weld *weld, Point point, uint32_t body) {
    const WeldPoint rounded = {
        {steps_of(point.x), steps_of(point.y), steps_of(point.z)}, body, UNFILED};
    const uint32_t count = (uint32_t)arrlen(weld->points);
    const uint32_t number =
        key_table_add(&weld->numbers,
                      key_of(rounded.at[0], rounded.at[1], rounded.at[2], body, STEP_BITS), count);
    weld->has_fractions |= (rounded.at[0] | rounded.at[1] | rounded.at[2]) & (STEPS - 1);
    if (number == count) {
        arrput(weld->points, rounded);
    }
    return number;
}

static Point steps_point(const Weld *weld, uint32_t number) {
    const int32_t *at = weld->points[number].at;
    return (Point){at[0], at[1], at[2]};
}

Point weld_point(const Weld *weld, uint32_t number) {
    return point_scale(steps_point(weld, number), 1.0 / STEPS);
}

static int32_t cube_of(int32_t steps) {
    return (steps + CUBE_SHIFT) >> STEP_BITS;
}

void weld_file(Weld *weld, uint32_t number) {
    WeldPoint *point = &weld->points[number];
    if (point->next == UNFILED) {
        const uint32_t first = key_table_add(&weld->cubes,
                                             key_of(cube_of(point->at[0]), cube_of(point->at[1]),
                                                    cube_of(point->at[2]), point->body, 0),
                                             number);
        point->next = first == number ? WELD_NONE : weld->points[first].next;
        weld->points[first].next = first == number ? WELD_NONE : number;
    }
}

typedef struct Line {
    Point from, run;
    uint32_t body;
    double squared_length;
} Line;

static uint32_t find_in_cube(const Weld *weld, const Line *line, uint64_t cube) {
    for (uint32_t number = key_table_find(&weld->cubes, cube); number != WELD_NONE;
         number = weld->points[number].next) {
        const Point offset = point_sub(steps_point(weld, number), line->from);
        const double along = point_dot(offset, line->run);
        const Point aside = point_cross(offset, line->run);
        if (along > 0 && along < line->squared_length &&
            point_dot(aside, aside) <= TOLERANCE * TOLERANCE * line->squared_length) {
            return number;
        }
    }
    return WELD_NONE;
}

// Searches the cubes around one stretch of the line.
static uint32_t find_near(const Weld *weld, const Line *line, double start, double end) {
    const Point a = point_along(line->from, line->run, start);
    const Point b = point_along(line->from, line->run, end);
    const Box box = box_union((Box){a, a}, (Box){b, b});
    for (int32_t z = cube_of((int32_t)box.low.z - 2); z <= cube_of((int32_t)box.high.z + 2); z++) {
        for (int32_t y = cube_of((int32_t)box.low.y - 2); y <= cube_of((int32_t)box.high.y + 2);
             y++) {
            for (int32_t x = cube_of((int32_t)box.low.x - 2); x <= cube_of((int32_t)box.high.x + 2);
                 x++) {
                const uint32_t found = find_in_cube(weld, line, key_of(x, y, z, line->body, 0));
                if (found != WELD_NONE) {
                    return found;
                }
            }
        }
    }
    return WELD_NONE;
}

static int32_t common_factor(int32_t a, int32_t b) {
    return b == 0 ? abs(a) : common_factor(b, a % b);
}

// From the middle outward, so that splitting there halves the work.
uint32_t weld_find_between(const Weld *weld, uint32_t from, uint32_t to) {
    Line line = {steps_point(weld, from), point_sub(steps_point(weld, to), steps_point(weld, from)),
                 weld->points[from].body};
    line.squared_length = point_dot(line.run, line.run);
    if (!weld->has_fractions &&
        common_factor(common_factor((int32_t)line.run.x, (int32_t)line.run.y),
                      (int32_t)line.run.z) == STEPS) {
        return WELD_NONE; // it passes through no point of the grid
    }
    const int count = (int)(sqrt(line.squared_length) / (2 * STEPS)) + 1;
    uint32_t found = WELD_NONE;
    for (int i = 0; i < count && found == WELD_NONE; i++) {
        const int stretch = count / 2 + (i % 2 ? -(i + 1) / 2 : i / 2);
        found = find_near(weld, &line, (double)stretch / count, (double)(stretch + 1) / count);
    }
    return found;
}

Point weld_area(const Weld *weld, const uint32_t corners[4]) {
    return point_cross(point_sub(weld_point(weld, corners[2]), weld_point(weld, corners[0])),
                       point_sub(weld_point(weld, corners[3]), weld_point(weld, corners[1])));
}

bool weld_is_sliver(const Weld *weld, const uint32_t corners[3]) {
    const Point a = point_sub(steps_point(weld, corners[1]), steps_point(weld, corners[0]));
    const Point b = point_sub(steps_point(weld, corners[2]), steps_point(weld, corners[0]));
    const Point c = point_sub(a, b);
    const Point area = point_cross(a, b);
    return point_dot(area, area) <=
           TOLERANCE * TOLERANCE * MAX(point_dot(a, a), MAX(point_dot(b, b), point_dot(c, c)));
}
