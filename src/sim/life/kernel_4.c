#define LANES 4
#define KERNEL life_kernel_4
#include "sim/life/kernel_lanes.h"
