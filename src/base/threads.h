// The OpenMP workers that ticks and meshing share.
#pragma once

#include "base/common.h"

enum { THREADS_MAX = 256 };

// Sets how many workers the calling thread's parallel loops use; 0 means every core.
void threads_use(int count);

// The calling thread and its workers yield the cores to the window, which software GL draws on
// them.
void threads_give_way(void);
