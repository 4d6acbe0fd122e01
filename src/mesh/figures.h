// Gathers the copies of a model into one mesh, which is drawn in one call.
#pragma once

#include "mesh/builder.h"
#include "view/frame.h"

typedef struct Figures {
    Mesh *model;
    Instance *instances; // stb_ds array
} Figures;

static inline Pose pose_at(Point place, double size) {
    return (Pose){{(float)place.x, (float)place.y, (float)place.z},
                  .width = (float)size,
                  .height = (float)size};
}

// Standing still.
static inline Instance instance_at(Point place, double size, int first_material) {
    const Pose pose = pose_at(place, size);
    return (Instance){pose, pose, .first_material = (float)first_material};
}

void figures_free(Figures *figures);

// Adds them to a stage, and empties the list.
void figures_stage(Figures *figures, Stage *stage, int palette);
