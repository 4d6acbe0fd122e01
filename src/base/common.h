// What every file needs: exact types, assertions and a few one-line helpers.
#pragma once

#include <assert.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MEMBER_SIZE(Type, member) sizeof(((Type *)nullptr)->member)
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)
#define ALWAYS_INLINE [[gnu::always_inline]] static inline
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))

// The index of the lowest set bit; `bits` is not 0.
static inline int lowest_bit(uint64_t bits) {
    return __builtin_ctzll(bits);
}

static inline int highest_bit(uint64_t bits) {
    return 63 - __builtin_clzll(bits);
}

static inline int count_bits(uint64_t bits) {
    return __builtin_popcountll(bits);
}
