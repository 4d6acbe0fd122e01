#include "base/memory.h"

#include <malloc.h>
#include <stdio.h>
#include <xxhash.h>

void *memory_checked(void *block) {
    if (!block) {
        fputs("diorama: out of memory\n", stderr);
        _Exit(1);
    }
    return block;
}

// stb_ds's own hash ignores the upper half of any eight bytes whose lower half is a negative
// number, which makes its maps quadratic.
size_t stbds_hash_bytes(void *p, size_t len, size_t seed) {
    return XXH3_64bits_withSeed(p, len, seed);
}

void *memory_zeroed(size_t count, size_t size) {
    return memory_checked(calloc(MAX(count, 1), size));
}

void *memory_resize(void *block, size_t size) {
    return memory_checked(realloc(block, MAX(size, 1)));
}

void memory_keep_for_reuse(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 32 << 20); // the most that it takes
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}

void memory_give_back(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
