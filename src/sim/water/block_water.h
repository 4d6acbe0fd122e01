// The block-water rule, and its springs and drains, as block logics. Their settings are a
// WaterSettings.
#pragma once

#include "sim/water/block_logic.h"

void block_water_logic(BlockWorld *world, Cell cell, const void *settings);

// Puts water on top of itself or, where that is blocked, on a free side.
void block_spring_logic(BlockWorld *world, Cell cell, const void *settings);

// Swallows the water on top of it.
void block_drain_logic(BlockWorld *world, Cell cell, const void *settings);
