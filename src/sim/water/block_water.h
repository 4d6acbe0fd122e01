// The built-in block logics. All but sand's take a WaterSettings.
#pragma once

#include "base/diorama_plugin.h"

// Falls through air and water, and slides off anything steeper than a block a step.
void block_sand_logic(DioramaWorld *world, DioramaCell cell, const void *settings);

void block_water_logic(DioramaWorld *world, DioramaCell cell, const void *settings);

// Puts water on top of itself or, where that is blocked, on a free side.
void block_spring_logic(DioramaWorld *world, DioramaCell cell, const void *settings);

// Swallows the water on top of it.
void block_drain_logic(DioramaWorld *world, DioramaCell cell, const void *settings);
