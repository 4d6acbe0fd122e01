// One generation of one tile, by bit-sliced adders in vector registers.
#pragma once

#include "sim/life/life.h"

enum { AROUND = 9, SELF = 4, MOST_AGE_PLANES = 8 };

typedef struct KernelRule {
    bool is_conway;
    LifeGrid grid;
    int planes;
    uint64_t last_age[MOST_AGE_PLANES]; // all ones or 0, by bit
    uint64_t if_dead[10], if_alive[10]; // all ones or 0, by the count with the cell itself
} KernelRule;

typedef struct KernelJob {
    const uint64_t *around[AROUND]; // planes of live cells, row by row, with its own in the middle
    const uint64_t *dying;          // its own other planes
    const uint64_t *inside;         // the cells that are on the board, or null for all
    uint64_t *next;                 // its planes of a generation ago, to be replaced
} KernelJob;

// Returns a bit for each tile around that is touched by a cell that differs from two generations
// ago.
typedef unsigned LifeKernel(const KernelRule *rule, const KernelJob *job);

// The same source, for vectors of 2, 4 and 8 rows. On x86-64 the last two need AVX2 and AVX-512.
LifeKernel life_kernel_2, life_kernel_4, life_kernel_8;
