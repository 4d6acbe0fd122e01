#include "systems/walker/mesh/marks.h"

#include "mesh/trail.h"

constexpr double CLEARANCE = 0.08; // over the ground
enum { RANGE_DASHES = 96 };

static Point shown(const WalkerMarks *marks, const double point[3], double clearance) {
    const double lift = marks->lift(marks->context, point[2]);
    return (Point){isnan(lift) ? NAN : point[0], point[1], point[2] + lift + clearance};
}

static void add_rays(Trail *trail, const WalkerMarks *marks, const Walker *walker) {
    for (int i = 0; i < FEELER_COUNT; i++) {
        const Feeler feeler = walker_feeler(marks->walkers, walker, i);
        const Point from =
            shown(marks, walker->body.position, feeler.from[2] - walker->body.position[2]);
        const Point to = {feeler.to[0], feeler.to[1], from.z};
        const Point middle = point_scale(point_add(from, to), 0.5);
        // The outer half is grey while it is ignored.
        trail_add(trail, from, middle, (uint8_t)(MARK_FIRST_RAY + i));
        trail_add(trail, middle, to,
                  (uint8_t)(walker->numb_ticks > 0 ? MARK_NUMB_RAY : MARK_FIRST_RAY + i));
    }
}

// On the floor nearest to its own height. False off the ground.
static bool drape(SpanMap *spans, double point[3]) {
    const Cell span = spans_at_point(spans, (double[]){point[0], point[1], point[2] + 0.5});
    if (span.z >= 0) {
        point[2] = spans_floor(spans, span);
    }
    return cell_within((Cell){span.x, span.y, 0}, spans_size(spans));
}

// Each point is as high as those beside it, so the line goes over the edge of a step.
static void add_route(Trail *trail, const WalkerMarks *marks, const Walker *walker) {
    double at[3] = {walker->body.position[0], walker->body.position[1], walker->body.position[2]};
    Point *points = nullptr;
    arrput(points, shown(marks, at, CLEARANCE));
    for (ptrdiff_t i = arrlen(walker->route) - 1; i >= 0; i--) {
        double end[3];
        walker_waypoint(marks->walkers, walker->route[i], end);
        for (int left = (int)(4 * hypot(end[0] - at[0], end[1] - at[1])) + 1; left > 0; left--) {
            at[0] += (end[0] - at[0]) / left;
            at[1] += (end[1] - at[1]) / left;
            drape(marks->walkers->ground.spans, at);
            arrput(points, shown(marks, at, CLEARANCE));
        }
    }
    Point from = points[0];
    for (ptrdiff_t i = 1, last = arrlen(points) - 1; i <= last; i++) {
        Point to = points[i];
        to.z = fmax(to.z, fmax(points[i - 1].z, points[MIN(i + 1, last)].z));
        const Point turn =
            point_cross(point_sub(to, from), point_sub(points[MIN(i + 2, last)], to));
        if (i == last || !(point_length(turn) < 1e-6)) {
            trail_add(trail, from, to, MARK_ROUTE);
            from = to;
        }
    }
    arrfree(points);
}

static void add_range(Trail *trail, const WalkerMarks *marks, const Walker *walker) {
    const double range = marks->walkers->settings->range;
    for (int i = 0; i < RANGE_DASHES; i++) {
        const Point out = {cos(2 * M_PI * i / RANGE_DASHES), sin(2 * M_PI * i / RANGE_DASHES), 0};
        double at[3] = {walker->home[0] + range * out.x, walker->home[1] + range * out.y,
                        walker->home[2]};
        if (drape(marks->walkers->ground.spans, at)) {
            const Point middle = shown(marks, at, 0.3);
            const Point along = point_scale((Point){-out.y, out.x, 0}, 2 * range / RANGE_DASHES);
            trail_add(trail, point_sub(middle, along), point_add(middle, along), MARK_RANGE);
        }
    }
    const Point home = shown(marks, walker->home, CLEARANCE);
    for (int slope = -1; slope <= 1; slope += 2) {
        const Point arm = {0.3, 0.3 * slope, 0};
        trail_add(trail, point_sub(home, arm), point_add(home, arm), MARK_RANGE);
    }
}

void mesh_walker_marks(MeshBuilder *builder, const WalkerMarks *marks, const Walker *walker,
                       bool with_range, Mesh ***meshes) {
    Trail trail = trail_begin(builder, marks->width, meshes);
    if (walker->brain == BRAIN_FEELERS) {
        add_rays(&trail, marks, walker);
    }
    add_route(&trail, marks, walker);
    trail_add(&trail, shown(marks, walker->body.position, 0.6),
              shown(marks, walker->destination, 0.3), MARK_DESTINATION);
    if (with_range) {
        add_range(&trail, marks, walker);
    }
    trail_end(&trail);
}
