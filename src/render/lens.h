// From a camera to clip space, and back. The world is left-handed (y runs down the map), which
// the camera's axes take care of, so nothing is mirrored.
#pragma once

#include <cglm/cglm.h>

#include "view/frame.h"

typedef struct Lens {
    Camera camera;
    Axes axes;
    Point eye;
    bool is_parallel;
    double near, far; // from the eye; an orthographic near plane may lie behind it
    double width, height;
    double shift[2]; // pixels right and up
    Region region;
} Lens;

// The planes hug the stage, which gives the depth buffer its best precision.
Lens lens_for(const Frame *frame, const double jitter[2]);

// For positions counted from the camera's target.
void lens_matrix(const Lens *lens, mat4 matrix);

bool lens_sees(const Lens *lens, Box box);

// `x` and `y` are pixels from the top left, and `depth` is from the depth buffer.
Point lens_unproject(const Lens *lens, double x, double y, double depth);

// A matrix whose rows take a position along three axes, then add `offset`.
void matrix_from_axes(mat4 matrix, Axes axes, Point offset);
