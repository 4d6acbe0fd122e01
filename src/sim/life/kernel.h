// One generation of one tile, 64 cells at a time.
#pragma once

#include "sim/life/life.h"

// `around` holds the rows of the nine tiles about this one, row by row.
void life_kernel(const LifeRule *rule, const uint64_t *const around[9], uint64_t next[LIFE_TILE]);
