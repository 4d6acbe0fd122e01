// The materials that block worlds are made of. Air and water come from the block store.
#pragma once

#include "grid/block_store.h"

enum {
    BLOCK_SPRING = BLOCK_FIRST_SOLID,
    BLOCK_DRAIN,
    BLOCK_STONE,
    BLOCK_SOIL,
    BLOCK_GRASS,
    BLOCK_SAND,
    BLOCK_SHALE,
    BLOCK_CLAY,
    BLOCK_WOOD,
    BLOCK_LEAVES,
    BLOCK_LAMP,
    BLOCK_GLASS,
    BLOCK_BUILT_IN_COUNT,
};

// In the order of their numbers.
#define BLOCK_NAMES                                                                                \
    "air", "water", "spring", "drain", "stone", "soil", "grass", "sand", "shale", "clay", "wood",  \
        "leaves", "lamp", "glass"
