// The settings that change how a scene is shown and nothing in it.
#pragma once

#include "base/param.h"

typedef enum Backdrop { BACKDROP_SKY, BACKDROP_PAPER, BACKDROP_BLACK } Backdrop;

typedef struct Look {
    double time;
    double slice; // NAN for no cut
    int32_t backdrop;
    bool wireframe;
} Look;

extern const ParamTable LOOK_PARAMS;
