// Random numbers drawn from a counter. A stream is a value made from what it is for (seed, tick,
// cell), so no result depends on which thread asked first.
#pragma once

#include "base/common.h"

typedef struct Random {
    uint64_t counter;
} Random;

// The SplitMix64 output function.
static inline uint64_t random_scramble(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

static inline uint64_t random_next(Random *random) {
    random->counter += 0x9E3779B97F4A7C15U;
    return random_scramble(random->counter);
}

// An independent stream for one purpose, tick or place.
static inline Random random_branch(Random parent, uint64_t key) {
    return (Random){random_scramble(random_next(&parent) ^ key)};
}

static inline Random random_at(Random parent, int32_t x, int32_t y) {
    return random_branch(parent, (uint64_t)(uint32_t)y << 32 | (uint32_t)x);
}

// 0 to limit - 1.
static inline int32_t random_below(Random *random, int32_t limit) {
    return (int32_t)((random_next(random) >> 32) * (uint64_t)limit >> 32);
}

// low to high, both included.
static inline int32_t random_between(Random *random, int32_t low, int32_t high) {
    return low + random_below(random, high - low + 1);
}

static inline bool random_chance(Random *random, float probability) {
    return (float)(random_next(random) >> 40) < probability * 0x1p24F;
}
