// The sun's shadow maps: one of the whole stage, and beside it a finer one around the camera's
// target when that is close. What stands still is drawn only when the sun or the stage changes;
// what moves is added to a copy each frame.
#pragma once

#include "render/buffers.h"
#include "render/lens.h"
#include "render/target.h"

// A rectangle as seen from the sun, in cells from the stage's middle.
typedef struct ShadowWindow {
    double left, bottom, width, height;
} ShadowWindow;

typedef struct ShadowPlan {
    Point middle;
    Axes axes;
    double nearest, depth;   // along the light
    ShadowWindow windows[2]; // the second has no width when it is not used
} ShadowPlan;

typedef struct Shadows {
    Target still, moving;
    uint64_t drawn_for[3]; // the two still maps, and both with what moves
} Shadows;

// What the shaders need to look a shadow up.
typedef struct ShadowLookup {
    mat4 to_shadow;
    vec4 near_shadow, shadow_texel, shadow_wander;
} ShadowLookup;

void shadows_free(Shadows *shadows);
// Each pass has the sun at another point of its disc, unless drawing the maps again is too dear.
ShadowPlan shadows_plan(const Frame *frame, double sun_yaw, double sun_pitch, int pass,
                        ShadowLookup *lookup);

// Brings the maps up to date and binds them.
void shadows_draw(Shadows *shadows, const ShadowPlan *plan, const Frame *frame, Programs *programs,
                  Buffers *buffers);
