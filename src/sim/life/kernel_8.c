#define LANES 8
#define KERNEL life_kernel_8
#include "sim/life/kernel_lanes.h"
