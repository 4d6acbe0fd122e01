// Faces, boxes and prisms, for everything that is not a block. Positions are in the mesh's cells.
#pragma once

#include "mesh/builder.h"

// Faces to leave out.
enum {
    SKIP_TOP = 1 << FACING_TOP,
    SKIP_BOTTOM = 1 << FACING_BOTTOM,
    SKIP_PLUS_X = 1 << FACING_PLUS_X,
    SKIP_MINUS_X = 1 << FACING_MINUS_X,
    SKIP_PLUS_Y = 1 << FACING_PLUS_Y,
    SKIP_MINUS_Y = 1 << FACING_MINUS_Y,
};

typedef struct Brush {
    MeshBuilder *builder;
    uint8_t material;
    uint8_t top_material; // if not 0, for faces that look straight up
    uint8_t foot_shadow;  // the occlusion at the bottom of a solid's sides
    bool unlit_top;       // torchlight does not reach the top
    bool is_unshaded;     // nor any other face
    bool is_ungrouped;    // its vertices move, so the way that it faces is not known
    bool notes_solids;    // in the builder
    unsigned skip;
    double cut; // if not 0, solids are cut off at this height
} Brush;

static inline Brush brush_of(Brush brush, uint8_t material) {
    brush.material = material;
    brush.top_material = 0;
    return brush;
}

// Corners go clockwise as seen from outside; a triangle repeats its last. Null if it is skipped
// or has no area.
Quad *shape_face(Brush brush, const Point corners[4]);

// A level rectangle at the height of `low`, facing up or down.
void shape_plate(Brush brush, Point low, Point high, Facing facing);

void shape_box(Brush brush, Point low, Point high);

// A box of this width and height along the line between two points on its bottom.
void shape_beam(Brush brush, Point from, Point to, double width, double height);

// A prism, cone or barrel standing on `foot`. Radii go to the middle of a side; `turn` is in turns.
typedef struct Post {
    Point foot;
    double height;
    double foot_radius, top_radius;
    int sides;
    double turn;
} Post;

void shape_post(Brush brush, Post post);
