#include "mesh/trail.h"

#include "mesh/shapes.h"

static Point in_mesh(Point point, const MeshPlace *place) {
    const Point offset = point_sub(point, place->origin);
    return (Point){offset.x / place->cell.x, offset.y / place->cell.y, offset.z / place->cell.z};
}

static void flush(MeshBuilder *builder, const MeshPlace *place, Mesh ***meshes) {
    Mesh *mesh = builder_finish(builder, *place);
    if (mesh) {
        arrput(*meshes, mesh);
    }
}

void mesh_trail(MeshBuilder *builder, const Point *points, size_t count, double width,
                int materials, Mesh ***meshes) {
    const double scale = fmax(width, 1);
    MeshPlace place = {SURFACE_UNLIT, {0}, {scale, scale, scale}, false};
    Point from = {NAN, 0, 0};
    for (size_t i = 0; i < count; i++) {
        const Point to = points[i];
        const double length = point_length(point_sub(to, from));
        if (length < width && i + 1 < count) { // too short to see
            continue;
        }
        if (length > 0) {
            if (point_length(in_mesh(from, &place)) + length / scale > 200) {
                flush(builder, &place, meshes);
                place.origin = from;
            }
            const Point start = in_mesh(from, &place);
            const Point end = in_mesh(to, &place);
            const Point overlap = point_scale(point_sub(end, start), 0.3 * width / length);
            shape_beam(
                (Brush){builder, (uint8_t)(i * (size_t)materials / count), .skip = SKIP_BOTTOM},
                point_sub(start, overlap), point_add(end, overlap), width / scale,
                width / scale / 3);
        }
        from = to;
    }
    flush(builder, &place, meshes);
}
