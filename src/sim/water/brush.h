// The brushes that pour, remove, dig and build.
#pragma once

#include "sim/water/water.h"

typedef enum WaterTool {
    BRUSH_POUR,
    BRUSH_REMOVE,
    BRUSH_DIG,
    BRUSH_BUILD,
    BRUSH_SPRING,
    BRUSH_DRAIN,

} WaterTool;

enum { BRUSH_MAX_RADIUS = 12 };

typedef struct Dab {
    WaterTool tool;
    double point[3]; // on the surface under the pointer, or just off it
    double radius;   // a cell is touched if its centre lies within this
    uint8_t material;
} Dab;

// Called after each column whose solids changed, for the ground to follow.
typedef void ColumnEdited(void *context, int32_t x, int32_t y);

// Digging and building do nothing in a dungeon.
void brush_dab(Water *water, const Dab *dab, ColumnEdited *edited, void *context);
