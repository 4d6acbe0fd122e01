// Points and boxes in the world: x to the right, y down the map, z up. They are doubles, so a
// scene far from the origin is as exact as one beside it.
#pragma once

#include <math.h>

#include "base/common.h"

typedef struct Point {
    double x, y, z;
} Point;

static inline Point point_add(Point a, Point b) {
    return (Point){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Point point_sub(Point a, Point b) {
    return (Point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Point point_scale(Point a, double factor) {
    return (Point){a.x * factor, a.y * factor, a.z * factor};
}

// `from`, moved `distance` times `direction`.
static inline Point point_along(Point from, Point direction, double distance) {
    return point_add(from, point_scale(direction, distance));
}

static inline double point_dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Point point_cross(Point a, Point b) {
    return (Point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double point_length(Point a) {
    return sqrt(point_dot(a, a));
}

typedef struct Box {
    Point low, high;
} Box;

constexpr Box BOX_EMPTY = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static inline bool box_is_empty(Box box) {
    return box.low.x > box.high.x;
}

static inline Box box_union(Box a, Box b) {
    return (Box){{MIN(a.low.x, b.low.x), MIN(a.low.y, b.low.y), MIN(a.low.z, b.low.z)},
                 {MAX(a.high.x, b.high.x), MAX(a.high.y, b.high.y), MAX(a.high.z, b.high.z)}};
}

static inline Point box_centre(Box box) {
    return point_scale(point_add(box.low, box.high), 0.5);
}

static inline double box_diagonal(Box box) {
    return point_length(point_sub(box.high, box.low));
}

// `index` is from 0 to 7.
static inline Point box_corner(Box box, int index) {
    return (Point){index & 1 ? box.high.x : box.low.x, index & 2 ? box.high.y : box.low.y,
                   index & 4 ? box.high.z : box.low.z};
}

static inline Point box_nearest(Box box, Point to) {
    return (Point){CLAMP(to.x, box.low.x, box.high.x), CLAMP(to.y, box.low.y, box.high.y),
                   CLAMP(to.z, box.low.z, box.high.z)};
}

// The least value of (p - from) · direction over the box's points p.
static inline double box_least_along(Box box, Point from, Point direction) {
    const Point corner =
        box_corner(box, (direction.x < 0) | (direction.y < 0) << 1 | (direction.z < 0) << 2);
    return point_dot(point_sub(corner, from), direction);
}

static inline double box_most_along(Box box, Point from, Point direction) {
    return -box_least_along(box, from, point_scale(direction, -1));
}
