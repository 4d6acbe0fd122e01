#include "mesh/trail.h"

#include "mesh/shapes.h"

constexpr double MESH_REACH = 240.0; // in its cells, as far as a vertex can lie from the origin

Trail trail_begin(MeshBuilder *builder, double width, Mesh ***meshes) {
    const double scale = fmax(width, 1);
    return (Trail){builder, width, {SURFACE_UNLIT, {}, {scale, scale, scale}, false}, meshes};
}

void trail_end(Trail *trail) {
    Mesh *mesh = builder_finish(trail->builder, trail->place);
    if (mesh) {
        arrput(*trail->meshes, mesh);
    }
}

void trail_add(Trail *trail, Point from, Point to, uint8_t material) {
    const double scale = trail->place.cell.x;
    const double length = point_length(point_sub(to, from));
    if (!(length > 0)) {
        return;
    }
    if (length / scale > MESH_REACH / 2) {
        const Point middle = point_scale(point_add(from, to), 0.5);
        trail_add(trail, from, middle, material);
        trail_add(trail, middle, to, material);
        return;
    }
    if ((point_length(point_sub(from, trail->place.origin)) + length) / scale > MESH_REACH) {
        trail_end(trail);
        trail->place.origin = from;
    }
    const Point start = point_scale(point_sub(from, trail->place.origin), 1 / scale);
    const Point end = point_scale(point_sub(to, trail->place.origin), 1 / scale);
    const Point overlap = point_scale(point_sub(end, start), 0.3 * trail->width / length);
    shape_beam((Brush){trail->builder, material, .skip = SKIP_BOTTOM}, point_sub(start, overlap),
               point_add(end, overlap), trail->width / scale, trail->width / scale / 3);
}

void mesh_trail(MeshBuilder *builder, const Point *points, size_t count, double width,
                int materials, Mesh ***meshes) {
    Trail trail = trail_begin(builder, width, meshes);
    Point from = {NAN, 0, 0};
    for (size_t i = 0; i < count; i++) {
        const bool is_too_short = point_length(point_sub(points[i], from)) < width && i + 1 < count;
        if (!is_too_short) {
            trail_add(&trail, from, points[i], (uint8_t)(i * (size_t)materials / count));
            from = points[i];
        }
    }
    trail_end(&trail);
}
