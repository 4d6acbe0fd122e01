#include "base/memory.h"

#include <stdio.h>

void *memory_checked(void *block) {
    if (!block) {
        fputs("diorama: out of memory\n", stderr);
        _Exit(1);
    }
    return block;
}

void *memory_zeroed(size_t count, size_t size) {
    return memory_checked(calloc(MAX(count, 1), size));
}

void *memory_resize(void *block, size_t size) {
    return memory_checked(realloc(block, MAX(size, 1)));
}
