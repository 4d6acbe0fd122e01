// Gathers the copies of a model into one mesh, which is drawn in one call.
#pragma once

#include "mesh/builder.h"
#include "view/frame.h"

typedef struct Figures {
    Mesh *model;
    Instance *instances; // stb_ds array
} Figures;

// Standing still, at its own size.
static inline Instance instance_at(Point place, int first_material) {
    const Pose pose = {{(float)place.x, (float)place.y, (float)place.z}, .width = 1, .height = 1};
    return (Instance){pose, pose, .first_material = (float)first_material};
}

void figures_free(Figures *figures);

// Adds them to a stage, and empties the list.
void figures_stage(Figures *figures, Stage *stage, int palette);
