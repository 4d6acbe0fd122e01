#define LANES 2
#define KERNEL life_kernel_2
#include "sim/life/kernel_lanes.h"
