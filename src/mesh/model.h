// A stage as other programs want it: indexed triangles, grouped by part and colour, with no faces
// that lie back to back and no T junctions. Coordinates are right-handed with y up, so the world's
// y and z change places; triangles go anticlockwise.
#pragma once

#include "base/progress.h"
#include "view/frame.h"

enum { MODEL_MAX_QUADS = 4000000, MODEL_MAX_SIDE = 16384 };

// Colours are linear.
typedef struct Paint {
    float colour[3];
    float opacity, glow, roughness;
} Paint;

typedef struct ModelVertex {
    float position[3], normal[3];
} ModelVertex;

typedef struct Primitive {
    const char *part;
    int paint;
    bool is_lines;
    ModelVertex *vertices; // stb_ds arrays
    uint32_t *indices;
} Primitive;

typedef struct ModelLight {
    float position[3], colour[3];
    float range;
} ModelLight;

typedef struct Model {
    Primitive *primitives; // stb_ds arrays; those of one part are together
    Paint *paints;
    ModelLight *lights;
} Model;

// The caller frees the model, on failure too.
bool model_from_stage(Model *model, const Stage *stage, Progress *progress, Error *error);
void model_free(Model *model);

// Fails with the message for too many faces.
bool model_refuse_size(Error *error);
