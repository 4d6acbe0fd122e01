// Turns a row of up to 64 bytes into one bit a byte, 16 bytes at a time. `length` is rounded up
// to a multiple of 16, and that many bytes must be readable.
#pragma once

#include <string.h>

#include "base/common.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef uint8_t ByteLanes __attribute__((vector_size(16)));

static inline ByteLanes lanes_load(const uint8_t *bytes) {
    ByteLanes lanes;
    memcpy(&lanes, bytes, sizeof lanes);
    return lanes;
}

// Each lane is 0 or 255.
static inline uint64_t lanes_to_bits(ByteLanes lanes) {
#ifdef __SSE2__
    return (uint64_t)_mm_movemask_epi8((__m128i)lanes);
#else
    uint64_t bits = 0;
    for (int i = 0; i < 16; i++) {
        bits |= (uint64_t)(lanes[i] & 1) << i;
    }
    return bits;
#endif
}

static inline uint64_t row_mask_in_range(const uint8_t *row, int length, uint8_t first,
                                         uint8_t last) {
    const uint8_t span = (uint8_t)(last - first);
    uint64_t mask = 0;
    for (int i = 0; i < length; i += 16) {
        mask |= lanes_to_bits((ByteLanes)(lanes_load(row + i) - first <= span)) << i;
    }
    return mask;
}

static inline uint64_t row_mask_equal(const uint8_t *a, const uint8_t *b, int length) {
    uint64_t mask = 0;
    for (int i = 0; i < length; i += 16) {
        mask |= lanes_to_bits((ByteLanes)(lanes_load(a + i) == lanes_load(b + i))) << i;
    }
    return mask;
}

// The lowest `count` bits, for a count from 1 to 64.
static inline uint64_t row_mask_first(int count) {
    assert(count >= 1 && count <= 64);
    return UINT64_MAX >> (64 - count);
}
