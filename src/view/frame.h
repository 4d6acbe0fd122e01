// The description of a picture: what there is to draw, and how it is seen.
#pragma once

#include "view/camera.h"
#include "view/look.h"
#include "view/material.h"
#include "view/mesh.h"
#include "view/mood.h"

typedef struct Piece {
    Mesh *mesh;
    int palette;
    const char *part; // what an exported model calls it
} Piece;

typedef struct StageLight {
    Light light;
    float height;
} StageLight;

// Everything there is to draw at one tick. It holds references to its meshes, and outlives the
// scene that made it.
typedef struct Stage {
    Piece *pieces; // stb_ds arrays
    Palette *palettes;
    StageLight *lights; // only for a model; a picture has them baked in
    Box bounds;
    bool is_indoors;     // seen from under a ceiling: dark, misty, and lit by a lantern
    bool is_underground; // seen from above, but with no sun
    Mood mood;           // for either of those
    bool is_submerged;   // seen from under water
    uint64_t signature;  // differs whenever the pieces do
} Stage;

void stage_init(Stage *stage);
void stage_free(Stage *stage);

// Returns the index for `stage_add`.
int stage_add_palette(Stage *stage, const Palette *palette);

// Takes a reference of its own. A null mesh adds nothing.
void stage_add(Stage *stage, Mesh *mesh, int palette);
void stage_add_all(Stage *stage, const Stage *from, int palette);

// How many passes a picture gets. Each shifts the view by part of a pixel and the sun by part of
// its disc; their mean has smooth edges and soft shadows.
typedef enum Quality { QUALITY_DRAFT, QUALITY_GOOD, QUALITY_BEST } Quality;
extern const char *const QUALITY_NAMES[];
int quality_passes(Quality quality);

typedef enum Purpose {
    PURPOSE_PICTURE,
    PURPOSE_MODEL,    // all of the scene, in full detail
    PURPOSE_TABLETOP, // one storey as the players may see it, with nothing on it that moves about
} Purpose;

enum { SHOT_MAX_SIDE = 16384 }; // in pixels

typedef struct Viewpoint {
    Camera camera;
    Look look;
    int32_t width, height;
    Quality quality; // also decides how soon far ground is coarsened
    Purpose purpose;
} Viewpoint;

// How many pixels high a cell in the box can appear. Boxes out of sight count as small, the more
// so the farther out they are.
double viewpoint_cell_pixels(const Viewpoint *viewpoint, Box box);

// The same for many boxes, with what they share worked out once.
typedef struct Sightline {
    const Viewpoint *viewpoint;
    Axes axes;
    Point eye;
} Sightline;
Sightline viewpoint_sightline(const Viewpoint *viewpoint);
double sightline_cell_pixels(const Sightline *sightline, Box box);

// Differs whenever the viewpoint does.
uint64_t viewpoint_stamp(const Viewpoint *viewpoint);

static inline bool viewpoint_equal(const Viewpoint *a, const Viewpoint *b) {
    return viewpoint_stamp(a) == viewpoint_stamp(b);
}

// In pixels from the top left.
typedef struct Region {
    int32_t left, top, width, height;
} Region;

typedef struct Frame {
    const Stage *stage;
    Viewpoint viewpoint;
    double shift;     // pixels to move the picture to the right, clear of a panel
    double blend;     // from 0, the tick before, to 1, the stage's own
    double seconds;   // simulated time, for ripples
    bool transparent; // no backdrop
    Region region;    // the part of the picture to draw; with no width, all of it
} Frame;

static inline Region frame_region(const Frame *frame) {
    return frame->region.width ? frame->region
                               : (Region){0, 0, frame->viewpoint.width, frame->viewpoint.height};
}
