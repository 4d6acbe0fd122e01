// The stb libraries are compiled here, not linked, so that they use our allocator and our
// floating-point flags.
#pragma weak stbds_hash_bytes // memory.c has ours
#define STB_DS_IMPLEMENTATION
#include "base/memory.h"

#define STB_PERLIN_IMPLEMENTATION
#include <stb_perlin.h>
