// Quads in plain arrays. A finished mesh never changes and is shared by counting references, so
// the simulation thread and the window can both hold it.
#pragma once

#include <stdatomic.h>

#include "view/box.h"

enum {
    VERTEX_STEPS = 128, // positions count in 128ths of the mesh's cell
    SLIDE_STEPS = 2,    // and slides in twice that
    SPREAD_NONE = 0x15,
};

typedef struct Vertex {
    int16_t position[3];
    uint8_t material;
    uint8_t occlusion; // 0 in the open
    int8_t normal[3];  // 127 is 1
    uint8_t shade;     // how much of the light map falls here
    int8_t slide[3];   // where it was a tick ago, from where it is
    // Two bits an axis (0, 1, 2 for -, none, +) pointing out of the quad. The renderer moves it a
    // sliver of a pixel that way, which closes the cracks where merged faces meet.
    uint8_t spread;
} Vertex;

// Clockwise as seen from outside. It is split along the diagonal from corner 0 to corner 2.
typedef struct Quad {
    Vertex corners[4];
} Quad;

// Quads are grouped by the way they face, so that whole groups that face away are skipped.
typedef enum Facing {
    FACING_PLUS_X,
    FACING_MINUS_X,
    FACING_PLUS_Y,
    FACING_MINUS_Y,
    FACING_HEX_1, // the slanted sides of a hexagon, numbered as the lattice does
    FACING_HEX_2,
    FACING_HEX_4,
    FACING_HEX_5,
    FACING_TOP, // after the sides, which hide more of it than it does of them
    FACING_BOTTOM,
    FACING_ANY,
    FACING_COUNT,
} Facing;

// Zero for FACING_ANY.
extern const Point FACING_NORMALS[FACING_COUNT];

// Picks the shader.
typedef enum Surface {
    SURFACE_TILED,
    SURFACE_SMOOTH, // one tile a cell, with no grain and no cover, which is much cheaper
    SURFACE_HEXES,
    SURFACE_TORCHLIT, // tiled, with a light map
    SURFACE_BAKED,    // plain colours; each vertex has the lamplight on it in place of a slide
    SURFACE_PAINTED,  // coloured by its map, for what is too far away to model
    SURFACE_FIGURE,   // these four are for instances
    SURFACE_GLOSSY,
    SURFACE_FAR_FIGURE, // from here on, none casts a shadow
    SURFACE_BLOB,       // a round shade on the ground
    SURFACE_UNLIT,      // for overlays
    SURFACE_WATER,
    SURFACE_FLOW, // water whose vertices tell its current and its foam
    SURFACE_GLASS,
    SURFACE_LINES, // each quad's outline, unlit
    SURFACE_COUNT,
} Surface;

// A point light. Meshers bake these into light maps, so their number costs a frame nothing.
typedef struct Light {
    float position[2];
    float colour[3];
    float range;
    float height; // over its floor
} Light;

// A picture over a mesh's ground plan: light and occlusion on a torchlit surface, or the colour of
// a painted one.
typedef struct MeshMap {
    uint8_t (*texels)[4]; // the square roots of red, green and blue; then occlusion
    int32_t width, height;
    float left, top; // from the mesh's origin
    float texel_size;
} MeshMap;

// A model is swung, leant, scaled, turned and moved, in that order.
typedef struct Pose {
    float position[3];
    float yaw;   // in radians, from +x toward +y
    float swing; // how much of each vertex's slide is added to it
    float lean;  // toward +x, for each cell of height
    float width, height;
} Pose;

// One copy of a model.
typedef struct Instance {
    Pose now, before;
    float lamp[3];        // the torchlight on it
    float first_material; // added to those of its vertices
} Instance;

typedef struct Mesh {
    atomic_int references;
    uint64_t id; // never used twice
    Surface surface;
    bool moves; // changes from tick to tick, so its shadow is not kept
    Point origin;
    Point cell; // the size of VERTEX_STEPS along each axis
    Box bounds;
    Quad *quads;
    uint32_t group_start[FACING_COUNT + 1];
    MeshMap map;
    struct Mesh *source; // if not null, the mesh whose quads and map these are
    Instance *instances; // if not null, where the source is drawn
    uint32_t instance_count;
    const char *part; // what an exported model calls it; null for its system's name
} Mesh;

// Has one reference, and room for this many quads.
Mesh *mesh_create(size_t quad_count);
Mesh *mesh_retain(Mesh *mesh);

// The same mesh higher up, with nothing copied or uploaded again. Null gives null.
Mesh *mesh_raised(Mesh *mesh, double height);
// Copies the instances. The caller sets the bounds.
Mesh *mesh_instanced(Mesh *model, const Instance *instances, size_t count);
void mesh_release(Mesh *mesh);

static inline uint32_t mesh_quad_count(const Mesh *mesh) {
    return mesh->group_start[FACING_COUNT];
}

static inline Point mesh_position(const Mesh *mesh, const int16_t steps[3]) {
    return point_along(
        mesh->origin,
        (Point){steps[0] * mesh->cell.x, steps[1] * mesh->cell.y, steps[2] * mesh->cell.z},
        1.0 / VERTEX_STEPS);
}
