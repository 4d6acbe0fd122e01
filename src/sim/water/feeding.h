// What brings flowing water and takes it away: springs, drains, rain and open edges.
#pragma once

#include "sim/water/water.h"

// Makes a tap of every spring and drain block, or of those in one column.
void feeding_find_taps(Water *water);
void feeding_follow_edit(Water *water, int32_t x, int32_t y);

void feeding_tick(Water *water);

// The block model's rain.
void feeding_rain_blocks(Water *water, int64_t tick);
