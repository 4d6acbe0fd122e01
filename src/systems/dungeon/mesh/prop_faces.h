// A prop's parts as faces in the dungeon, with as much detail as can be seen.
#pragma once

#include "sim/dungeon/things.h"

// Its corners go as those of `shape_face` do.
typedef struct PropFace {
    Point corners[4];
    Point normals[4];
    Point area;  // out of the face, and as long as it is large
    double foot; // the height of its part's origin
    uint8_t material;
} PropFace;

typedef void FaceVisitor(void *context, const PropFace *face);

// `cell_pixels` is how large a cell appears.
void thing_visit_faces(const Thing *thing, double cell_pixels, FaceVisitor *visit, void *context);
