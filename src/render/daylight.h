// The light at an hour of the day. All colours are linear.
#pragma once

#include <cglm/cglm.h>

#include "view/frame.h"

typedef struct Daylight {
    double yaw, pitch; // where the sun or the moon stands, as a camera's angles
    vec3 sun, sky, earth;
    vec3 backdrop_top, backdrop_bottom;
    float table_shade; // how light the model's shadow on the backdrop is
    float torches;
} Daylight;

Daylight daylight_at(const Look *look, const Stage *stage);
