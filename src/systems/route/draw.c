// The route as a ribbon, which is wider from afar.
#include "mesh/trail.h"
#include "systems/route/state.h"

enum { SHADES = 64 };
constexpr double USUAL_WIDTH = 0.25;

void route_palette_init(Palette *palette) {
    const Material start = material_plain(0x4DF0FF);
    const Material end = material_plain(0xFF2D95);
    for (int i = 0; i < SHADES; i++) {
        for (int channel = 0; channel < 3; channel++) {
            palette->materials[i].colour[channel] =
                start.colour[channel] +
                (end.colour[channel] - start.colour[channel]) * sqrtf((float)i / (SHADES - 1));
        }
    }
}

void route_forget_meshes(Route *route) {
    for (ptrdiff_t i = 0; i < arrlen(route->meshes); i++) {
        mesh_release(route->meshes[i]);
    }
    arrfree(route->meshes);
}

static Point point_over(const Ground *ground, Cell span, double clearance) {
    SpanMap *spans = ground->shown_spans;
    const Lattice lattice = spans_lattice(spans);
    const double lift = ground_lift(ground, spans_get(spans, span)->floor);
    return (Point){isnan(lift) ? NAN : lattice_centre_x(lattice, span),
                   lattice_centre_y(lattice, span), spans_floor(spans, span) + lift + clearance};
}

static void mesh_route(Route *route, const Cell *path, double width, double clearance) {
    Point *points = nullptr;
    for (ptrdiff_t i = 0; i < arrlen(path); i++) {
        const Point point = point_over(route->ground, path[i], clearance);
        if (i > 0 && arrlast(points).z != point.z) { // over the edge of a step, not through it
            Point edge = point_scale(point_add(arrlast(points), point), 0.5);
            edge.z = fmax(arrlast(points).z, point.z);
            arrput(points, edge);
        }
        arrput(points, point);
    }
    if (arrlen(points) == 1) { // a dash marks the start until an end is picked
        const Point end = point_add(points[0], (Point){width, 0, 0});
        points[0].x -= width;
        arrput(points, end);
    }
    route_forget_meshes(route);
    mesh_trail(&mesh_workers_bench(&route->scene->workers)->builder, points, arrlenu(points), width,
               SHADES, &route->meshes);
    arrfree(points);
}

// It floats high enough to show over walls from above, but not on foot.
static double clearance_of(const Route *route, double width) {
    if (route->scene->viewer) {
        return 0.04;
    }
    if (!route->ground->has_rooms) {
        return 0.15;
    }
    return width > USUAL_WIDTH ? 1.5 : 0.7;
}

void route_draw(void *state, const Drawing *drawing) {
    Route *route = state;
    const Scene *scene = route->scene;
    if (!route->options->show || scene->purpose == PURPOSE_TABLETOP) {
        return;
    }
    const Way *way = route_way_shown(route);
    const double pixels = viewpoint_cell_pixels(drawing->viewpoint, drawing->stage->bounds);
    const double width = scene->viewer ? 0.0625 : fmax(exp2(ceil(log2(2.5 / pixels))), USUAL_WIDTH);
    const uint64_t stamp = stamp_with(stamp_with(way->found_for, (uint64_t)(width * 16)),
                                      ground_view_stamp(route->ground));
    if (stamp != route->drawn_for) {
        route->drawn_for = stamp;
        mesh_route(route, way->path, width, clearance_of(route, width));
    }
    const int palette = stage_add_palette(drawing->stage, &route->palette);
    for (ptrdiff_t i = 0; i < arrlen(route->meshes); i++) {
        stage_add(drawing->stage, route->meshes[i], palette);
    }
}
