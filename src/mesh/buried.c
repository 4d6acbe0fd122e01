#include "mesh/buried.h"

constexpr double NUDGE = 0.02;  // how far in front of a face the solid must reach
constexpr double SLACK = 0.006; // for the rounding of vertices

enum { MARGIN = 2, SIDE = TILE_SIDE + 2 * MARGIN };

typedef struct Quarry {
    const ConvexSolid *solids;
    uint32_t *by_cell[SIDE][SIDE]; // stb_ds arrays of the solids over each
} Quarry;

static int cell_of(double along) {
    return CLAMP((int)floor(along) + MARGIN, 0, SIDE - 1);
}

static bool is_behind(Point point, Point a, Point b, Point c, Point d) {
    const Point area = point_cross(point_sub(c, a), point_sub(d, b));
    return point_dot(point_sub(point, a), area) <= SLACK * point_length(area);
}

static bool holds(const ConvexSolid *solid, Point point) {
    const Point *top = solid->top;
    const Point *bottom = solid->bottom;
    const int last = solid->sides - 1;
    bool is_inside = is_behind(point, top[0], top[1], top[2], top[last]) &&
                     is_behind(point, bottom[0], bottom[last], bottom[2], bottom[1]) &&
                     point.z >= solid->bounds.low.z - SLACK &&
                     point.z <= solid->bounds.high.z + SLACK;
    for (int i = 0; is_inside && i <= last; i++) {
        const int next = i < last ? i + 1 : 0;
        is_inside = is_behind(point, bottom[i], bottom[next], top[next], top[i]);
    }
    return is_inside;
}

// Solids are convex, so one that holds the corners holds the face.
static bool is_in_the_open(const void *context, const Quad *quad) {
    const Quarry *quarry = context;
    Point corners[4];
    for (int i = 0; i < 4; i++) {
        const Vertex *vertex = &quad->corners[i];
        corners[i] = point_along(
            point_scale((Point){vertex->position[0], vertex->position[1], vertex->position[2]},
                        1.0 / VERTEX_STEPS),
            (Point){vertex->normal[0], vertex->normal[1], vertex->normal[2]}, NUDGE / 127);
    }
    const uint32_t *near = quarry->by_cell[cell_of(corners[0].y)][cell_of(corners[0].x)];
    for (ptrdiff_t i = 0; i < arrlen(near); i++) {
        const ConvexSolid *solid = &quarry->solids[near[i]];
        if (holds(solid, corners[0]) && holds(solid, corners[2]) && holds(solid, corners[1]) &&
            holds(solid, corners[3])) {
            return false;
        }
    }
    return true;
}

void drop_buried_faces(MeshBuilder *builder, TileMeshes *tile) {
    Quarry quarry = {builder->solids};
    for (uint32_t i = 0; i < arrlenu(builder->solids); i++) {
        const Box bounds = builder->solids[i].bounds;
        for (int y = cell_of(bounds.low.y - SLACK); y <= cell_of(bounds.high.y + SLACK); y++) {
            for (int x = cell_of(bounds.low.x - SLACK); x <= cell_of(bounds.high.x + SLACK); x++) {
                arrput(quarry.by_cell[y][x], i);
            }
        }
    }
    for (int i = 0; i < TILE_MESHES; i++) {
        Mesh *whole = tile->meshes[i];
        tile->meshes[i] = builder_filter(builder, whole, is_in_the_open, &quarry);
        mesh_release(whole);
    }
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            arrfree(quarry.by_cell[y][x]);
        }
    }
    arrfree(builder->solids);
}
